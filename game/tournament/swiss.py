"""Swiss: each round seats entrants with others on like points, whom they have not met."""

from collections import Counter
from math import ceil

import numpy as np
import rustworkx as rx
from numpy.typing import NDArray

from game.tournament.bracket import snake
from game.tournament.model import Tournament
from game.tournament.ranking import standings

Matrix = NDArray[np.int64]

# Costs, each so large that no sum of those below it can outweigh it.
REPEAT = 10**15
BYE_RANK = 10**12
POINTS_GAP = 10**6


def advance(t: Tournament) -> None:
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
        groups = _pairs(points, meetings, [byes[entrant] for entrant in entrants])
    elif stage == 1:
        groups = snake(range(len(field)), ceil(len(field) / t.table_size))
    else:
        groups = _groups(points, meetings, ceil(len(field) / t.table_size))
    for group in sorted(groups, key=lambda group: (len(group) == 1, min(group))):
        t.seat(stage, f"Round {stage}", [entrants[rank] for rank in group])


def all_seated(t: Tournament) -> bool:
    return _stage(t) == t.stages or len(t.remaining) < 2


def _stage(t: Tournament) -> int:
    return t.tables[-1].stage if t.tables else 0


def _meetings(t: Tournament) -> Matrix:
    """How often each two entrants have shared a table."""
    meetings = np.zeros((t.entrants, t.entrants), dtype=np.int64)
    for table in t.tables:
        meetings[np.ix_(table.entrants, table.entrants)] += 1
    np.fill_diagonal(meetings, 0)
    return meetings


def _pairs(points: Matrix, meetings: Matrix, byes: list[int]) -> list[list[int]]:
    """The cheapest pairing of the ranks: within a group on equal points, its top half meets its bottom half."""
    count = len(points)
    ranks = np.arange(count)
    gaps = np.subtract.outer(points, points)
    level = gaps == 0
    ideal_distance = level * (level.sum(axis=1) // 2)
    costs = REPEAT * meetings + POINTS_GAP * gaps**2 + (abs(np.subtract.outer(ranks, ranks)) - ideal_distance) ** 2
    graph: rx.PyGraph[None, int] = rx.PyGraph()
    graph.add_nodes_from([None] * (count + count % 2))
    graph.add_edges_from([(a, b, row[b]) for a, row in enumerate(costs.tolist()) for b in range(a)])
    if count % 2:
        graph.add_edges_from([(a, count, REPEAT * byes[a] + BYE_RANK * (count - 1 - a)) for a in range(count)])
    dearest = max(graph.edges()) + 1
    matching = rx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: dearest - cost)
    return [[rank for rank in pair if rank < count] for pair in matching]


def _groups(points: Matrix, meetings: Matrix, tables: int) -> list[list[int]]:
    """Fill tables in order of rank, then swap players for as long as that parts old opponents or evens points."""
    ranks = np.arange(len(points))
    costs = POINTS_GAP * meetings**2 + np.subtract.outer(points, points) ** 2
    seat = np.sort(ranks % tables)
    load = costs @ np.eye(tables, dtype=np.int64)[seat]  # what each player would cost at each table
    improved = True
    while improved:
        improved = False
        for a in ranks:
            change = load[a, seat] + load[:, seat[a]] - load[a, seat[a]] - load[ranks, seat] - 2 * costs[a]
            change[seat == seat[a]] = 0
            if change[b := change.argmin()] < 0:
                load[:, seat[a]] += costs[b] - costs[a]
                load[:, seat[b]] += costs[a] - costs[b]
                seat[a], seat[b] = seat[b], seat[a]
                improved = True
    return [ranks[seat == table].tolist() for table in range(tables)]
