"""What a territory can be told to do. An amount of None means as much as it can."""

from enum import StrEnum

from msgspec import Struct

from game.troops import Troop


class _Order(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    source: int


class Hire(_Order, frozen=True):
    men: int | None = None
    troop: Troop | None = None  # only a capital has the choice


class Train(_Order, frozen=True):
    pass


class Build(_Order, frozen=True):
    gold: int | None = None


class Hold(_Order, frozen=True):
    """Do nothing, and keep the governor from doing anything."""


class Move(_Order, frozen=True):
    """A target beyond the neighbours makes it a march."""

    target: int
    men: int | None = None
    priority: int = 0  # an AI leader's note of how much the task matters; the rules only carry it along


class Attack(_Order, frozen=True):
    target: int
    men: int | None = None


Order = Hire | Train | Build | Hold | Move | Attack


class StandingOrder(StrEnum):
    """What a territory does when it is given no order."""

    AUTO = "auto"
    HIRE = "hire"
    TRAIN = "train"
    BUILD = "build"
    HOLD = "hold"


class Author(StrEnum):
    LEADER = "leader"
    MARCH = "march"
    GOVERNOR = "governor"


class Dispatch(Struct, frozen=True, omit_defaults=True):
    """An order, with who gave it and when."""

    order: Order
    author: Author = Author.LEADER
    given_at: int = 0  # Unix time, for a human's order
