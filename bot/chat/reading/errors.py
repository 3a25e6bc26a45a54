"""What can be wrong with typed input."""

from dataclasses import dataclass

from game.refusals import Refusal


@dataclass
class NotUnderstood(Refusal):
    typed: str
    advice: str


@dataclass
class UnclearName(Refusal):
    typed: str
    kind: str
    candidates: list[str]
    ambiguous: bool  # it fits all the candidates, rather than none
