"""All the reckoning of one look at a ladder, as one job for a worker."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.ladder.model import Player, Standing, Table, TableRow
from game.ladder.pairing import Pairing, Seats, pair
from game.ladder.standings import POINTS, SPREAD, opponents_needed, standings, strengths


class Review(NamedTuple):
    standings: list[Standing]
    opponents_needed: int
    pairing: Pairing


def review(
    players: Sequence[Player], rows: Sequence[TableRow], season: int, form: Mapping[int, int], seats: Seats, now: float
) -> Review:
    """`form` is each one's rating on the server above a newcomer's. It guides pairing until the season says more."""
    tables = [Table.of_row(row) for row in rows]
    counted = [table for table in tables if table.season == season]
    fitted = strengths(len(players), counted)
    known = np.array([form.get(each.entrant, 0) for each in players]) / (2 * POINTS)
    strength = fitted.likeliest + (known - known.mean() if players else 0) * (fitted.doubt / SPREAD) ** 2
    field = len({entrant for table in counted for entrant in table.entrants})
    return Review(
        standings(players, counted, fitted), opponents_needed(field), pair(players, tables, strength, seats, now)
    )
