"""What a scenario asks of its player."""

from enum import StrEnum

from msgspec import Struct

PLAYER = 0  # the seat that has the goal


class Aim(StrEnum):
    TAKE = "take"  # all of some places
    HOLD = "hold"  # all of some places, until the round limit
    INCOME = "income"
    TERRITORIES = "territories"
    WIN = "win"  # as in any other game
    MEN = "men"
    BY_ROUND = "by_round"


class Goal(Struct, frozen=True, omit_defaults=True):
    """A scenario's goal, or the condition for one of its stars."""

    aim: Aim
    amount: int = 0
    places: tuple[int, ...] = ()
