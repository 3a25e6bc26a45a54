"""Why the rules say no. Each carries what its wording needs, and nothing that the leader cannot see."""

from dataclasses import dataclass

from game.state import Pact


class Refusal(Exception):
    """Something was asked that cannot be done. Nothing has changed."""


class GameOver(Refusal):
    pass


class PactsOff(Refusal):
    pass


class Annihilated(Refusal):
    pass


@dataclass
class NotYourTurn(Refusal):
    acting: int


@dataclass
class NotYours(Refusal):
    territory: int


@dataclass
class AlreadyOrdered(Refusal):
    territory: int


@dataclass
class NothingToCancel(Refusal):
    territory: int


@dataclass
class NotAdjacent(Refusal):
    source: int
    target: int


@dataclass
class NotHostile(Refusal):
    target: int


@dataclass
class NoWay(Refusal):
    source: int
    target: int


@dataclass
class TooFewMen(Refusal):
    territory: int
    free: int


@dataclass
class CannotHire(Refusal):
    territory: int
    most: int


@dataclass
class CannotBuild(Refusal):
    territory: int
    most: int  # gold


@dataclass
class FullyTrained(Refusal):
    territory: int


@dataclass
class NoChoiceOfTroop(Refusal):
    territory: int


@dataclass
class MapTooSmall(Refusal):
    leaders: int


@dataclass
class NoPartner(Refusal):
    """A pact needs a living leader of another team."""

    seat: int


@dataclass
class PactExists(Refusal):
    pact: Pact


@dataclass
class NoPact(Refusal):
    partner: int


class PactLength(Refusal):
    pass


class NoOffer(Refusal):
    pass
