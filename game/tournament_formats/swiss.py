"""Swiss: each round seats entrants with others on like points, whom they have not met."""

from collections import Counter
from math import ceil

import numpy as np

from game.tournament_formats.bracket import snake
from game.tournament_formats.model import Draw
from game.tournament_formats.pairing import Matrix, groups, pairs
from game.tournament_formats.ranking import standings


def advance(t: Draw) -> None:
    """Seat the next round, once the last has ended."""
    if all_seated(t) or any(table.is_open for table in t.tables):
        return
    stage = _stage(t) + 1
    field = [standing for standing in standings(t) if not standing.dropped]
    entrants = [standing.entrant for standing in field]
    points = np.array([standing.points for standing in field], dtype=np.int64)
    meetings = _meetings(t)[np.ix_(entrants, entrants)]
    if t.table_size == 2:
        byes = Counter(table.entrants[0] for table in t.tables if table.walkover)
        seated = pairs(points, meetings, [byes[entrant] for entrant in entrants], (t.stages or stage) - stage)
    elif stage == 1:
        seated = snake(range(len(field)), ceil(len(field) / t.table_size))
    else:
        seated = groups(points, meetings, ceil(len(field) / t.table_size))
    for group in sorted(seated, key=lambda group: (len(group) == 1, min(group))):
        t.seat(stage, [entrants[rank] for rank in group])


def all_seated(t: Draw) -> bool:
    return _stage(t) == t.stages or len(t.remaining) < 2


def _stage(t: Draw) -> int:
    return t.tables[-1].stage if t.tables else 0


def _meetings(t: Draw) -> Matrix:
    """How often each two entrants have shared a table."""
    meetings = np.zeros((t.entrants, t.entrants), dtype=np.int64)
    for table in t.tables:
        meetings[np.ix_(table.entrants, table.entrants)] += 1
    np.fill_diagonal(meetings, 0)
    return meetings
