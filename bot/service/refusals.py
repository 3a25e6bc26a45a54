"""Why the service says no, beyond the rules of the game."""

from dataclasses import dataclass

from data.campaign import Pause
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


class ReviewTooSoon(Refusal):
    pass


class NothingToReview(Refusal):
    pass


class GoalNotReviewed(Refusal):
    pass


class NoTurnThen(Refusal):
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


@dataclass
class Paused(Refusal):
    pauses: set[Pause]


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


@dataclass
class RulesNameTaken(Refusal):
    name: str


@dataclass
class RulesNameReserved(Refusal):
    name: str


@dataclass
class TooManyRuleSets(Refusal):
    limit: int


class HouseRulesUnrated(Refusal):
    pass


class NoDraft(Refusal):
    pass


class AtTable(Refusal):
    pass


class OwnTable(Refusal):
    pass


class Rated(Refusal):
    pass


class NobodyToRate(Refusal):
    pass


class NobodyAwaited(Refusal):
    pass


class NoDeadline(Refusal):
    pass


class NotAPlayer(Refusal):
    pass


class SeatedTwice(Refusal):
    pass


class Annulled(Refusal):
    pass


class NoSuchAdminAction(Refusal):
    pass


class NoTournament(Refusal):
    pass


class TournamentHere(Refusal):
    pass


class TournamentOver(Refusal):
    pass


class TournamentStarted(Refusal):
    pass


class TournamentNotStarted(Refusal):
    pass


class TournamentPaused(Refusal):
    pass


class NotEntered(Refusal):
    pass


class AlreadyEntered(Refusal):
    pass


class AlreadyOut(Refusal):
    pass


class AiStays(Refusal):
    pass


@dataclass
class ChannelTaken(Refusal):
    channel_id: int


@dataclass
class WrongChannel(Refusal):
    allowed: list[int]


@dataclass
class TooManyGames(Refusal):
    limit: int
    on_server: bool


@dataclass
class TooOften(Refusal):
    limit: int
    on_server: bool
    allowed_at: float


@dataclass
class TooManyTournaments(Refusal):
    limit: int


@dataclass
class TournamentFull(Refusal):
    limit: int
    free: int


@dataclass
class NoCheckIn(Refusal):
    opens_at: float | None


@dataclass
class NotPlayed(Refusal):
    table: int


class AlreadyIn(Refusal):
    pass


class RematchOpen(Refusal):
    pass


class Expelled(Refusal):
    pass


class SeatsRequested(Refusal):
    pass


class TeamMatesUnrated(Refusal):
    pass


class NotBeaten(Refusal):
    """Only the losers of a decided game can concede."""


class Conceded(Refusal):
    pass


class NoVote(Refusal):
    pass


class NobodyLeft(Refusal):
    pass


class Unconfirmed(Refusal):
    """It cannot be undone, so the caller is to be asked first."""


@dataclass
class NotAccepted(Refusal):
    seats: list[int]


class TournamentCancelled(Refusal):
    pass


class PlayedAlone(Refusal):
    pass


class PrivateGame(Refusal):
    pass


class NoAdviceInDaily(Refusal):
    pass


class DailyUnderWay(Refusal):
    pass


class NoScenario(Refusal):
    pass


class ScenarioTitleTaken(Refusal):
    pass


class TooManyScenarios(Refusal):
    pass


class ByInvitation(Refusal):
    pass


class RemovedByHost(Refusal):
    pass


class NoHost(Refusal):
    pass


class GuestSeated(Refusal):
    pass


class GuestExpelled(Refusal):
    pass


class NotAGuest(Refusal):
    pass


class SelfInvited(Refusal):
    pass


class InvitationsOff(Refusal):
    pass


class InvitingAfterErasure(Refusal):
    pass


class SameRegularGame(Refusal):
    pass


class NoRegularGame(Refusal):
    pass


@dataclass
class RatingOutOfRange(Refusal):
    rating: int


@dataclass
class TooManyInvitations(Refusal):
    until: float


@dataclass
class TooManyRegularGames(Refusal):
    limit: int
