"""The AI levels by name."""

from enum import StrEnum

from game.leaders.classic import classic
from game.leaders.play import Leader

LEVELS = {"classic": "Plays by the dice"}  # with a line for menus, weakest first
DEFAULT_LEVEL = "classic"
FIRST_GAME_LEVEL = "classic"
SLOW_LEVELS: frozenset[str] = frozenset()  # these think in a worker of their own


class Temperament(StrEnum):
    STEADY = "steady"
    BOLD = "bold"
    WARY = "wary"
    BUILDER = "builder"


def leader(level: str, temperament: Temperament = Temperament.STEADY) -> Leader:
    return {"classic": classic}[level]
