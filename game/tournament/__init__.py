"""Tournament formats: who sits with whom, and who stands where. Entrants are numbers, 0 being the top seed."""

from game.tournament.limits import check, most_entrants, most_stages
from game.tournament.model import Format, Table, Tournament
from game.tournament.ranking import Standing, standings, tie_breaks
from game.tournament.refusals import BadField, BadResult, BadSettings, NoSuchEntrant, NoSuchTable, TournamentRefusal
from game.tournament.running import advance, begin, champion, drop, find_table, open_tables, record, reopen, title_of
from game.tournament.titles import Title

__all__ = [
    "BadField",
    "BadResult",
    "BadSettings",
    "Format",
    "NoSuchEntrant",
    "NoSuchTable",
    "Standing",
    "Table",
    "Title",
    "Tournament",
    "TournamentRefusal",
    "advance",
    "begin",
    "champion",
    "check",
    "drop",
    "find_table",
    "most_entrants",
    "most_stages",
    "open_tables",
    "record",
    "reopen",
    "standings",
    "tie_breaks",
    "title_of",
]
