"""Why a ladder says no."""

from game.tournament_formats import TournamentRefusal
from words import lazy

NO_LADDER = lazy("There is no ladder in this channel. An organiser opens one with `/organize ladder`.")


class NoLadder(TournamentRefusal):
    pass


class NotForLadders(TournamentRefusal):
    """It can be done only to a tournament that has a draw."""


class NotOnLadder(TournamentRefusal):
    pass


class OutThisSeason(TournamentRefusal):
    pass


class NoSuchSeason(TournamentRefusal):
    pass


class SeasonOver(TournamentRefusal):
    """Its results are final."""
