"""What can be wrong with typed input."""

from dataclasses import dataclass
from enum import Enum, auto

from game.refusals import Refusal


@dataclass
class NotUnderstood(Refusal):
    typed: str
    advice: str


class NameOf(Enum):
    TERRITORY = auto()
    TERRITORY_OR_REGION = auto()
    LEADER = auto()
    ENTRANT = auto()
    TABLE_PLAYER = auto()
    TOURNAMENT = auto()
    SERVER_SCENARIO = auto()
    SERVER_MAP = auto()
    RULES = auto()
    SAVED_RULES = auto()


@dataclass
class UnclearName(Refusal):
    typed: str
    kind: NameOf
    candidates: list[str]
    ambiguous: bool  # it fits all the candidates, rather than none
