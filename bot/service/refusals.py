"""Why the service says no, beyond the rules of the game."""

from dataclasses import dataclass

from game.refusals import Refusal


@dataclass
class NoCampaign(Refusal):
    elsewhere: list[int]  # channels of the caller's own campaigns


class ChannelBusy(Refusal):
    pass


class StaleTurn(Refusal):
    pass


class NotPlaying(Refusal):
    pass


class AlreadySeated(Refusal):
    pass


@dataclass
class NotHost(Refusal):
    host: int


class NotStarted(Refusal):
    pass


class AlreadyStarted(Refusal):
    pass


class NotOver(Refusal):
    pass


class LobbyChanged(Refusal):
    pass


class LobbyFull(Refusal):
    pass


class NoOpponent(Refusal):
    pass


class DailyNeedsSimultaneous(Refusal):
    pass


class Paused(Refusal):
    pass


class NotPaused(Refusal):
    pass


class NoSeatToTake(Refusal):
    pass


class AlreadyApplied(Refusal):
    pass


class NoApplicant(Refusal):
    pass


class NobodyToSkip(Refusal):
    pass


@dataclass
class TooSoonToSkip(Refusal):
    allowed_at: float


@dataclass
class NoSuchRound(Refusal):
    latest: int


@dataclass
class MapNameTaken(Refusal):
    name: str


@dataclass
class TooManyMaps(Refusal):
    limit: int


class NoDraft(Refusal):
    pass
