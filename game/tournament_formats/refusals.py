"""Why a tournament says no. The text of each says why, and what would work."""

from game.refusals import Refusal


class TournamentRefusal(Refusal):
    pass


class BadSettings(TournamentRefusal):
    """The format, table size and number of rounds do not go together."""


class BadField(TournamentRefusal):
    """There are too few or too many entrants for the settings."""


class NoSuchTable(TournamentRefusal):
    pass


class NoSuchEntrant(TournamentRefusal):
    pass


class BadResult(TournamentRefusal):
    pass
