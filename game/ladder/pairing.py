"""Who plays whom next. Whoever has waited longest gets the nearest in strength, with a leaning to new opponents."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.ladder.model import Player, Status, Table
from game.ladder.standings import POINTS, Array

FOR_A_MEETING = 300 / POINTS  # the gap in strength that each earlier meeting is worth
LAST_RESORT = 1e3


class Seats(NamedTuple):
    """What the ladder's terms and the server's limits allow."""

    table_size: int
    tables: int  # that may still be opened
    by_player: Mapping[int, int]  # how many more games, for those who are near their limit
    patience: float  # seconds that a rematch waits for another opponent


class Pairing(NamedTuple):
    tables: list[tuple[int, ...]]
    again_at: float | None  # when someone's patience next runs out
    is_held_back: bool  # by the server's limits


class _History:
    def __init__(self, players: Sequence[Player], tables: Sequence[Table]) -> None:
        self.waiting_since = np.array([player.since for player in players])
        self.in_play = np.zeros(len(players), dtype=np.int64)
        self.met, self.playing = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
        self.last_seated: dict[int, tuple[int, ...]] = {}
        self.last_ended: dict[int, tuple[int, ...]] = {}
        for table in sorted(tables, key=lambda table: table.number):
            self.seat(table.entrants, table.is_open)
        latest = {}
        for table in sorted(tables, key=lambda table: table.at):
            for entrant in table.entrants:
                latest[entrant] = table.at
                if not table.is_open:
                    self.last_ended[entrant] = table.entrants
        self.waiting_since[list(latest)] = np.maximum(self.waiting_since[list(latest)], list(latest.values()))

    def seat(self, entrants: tuple[int, ...], is_open: bool = True) -> None:
        for entrant in entrants:
            self.met[entrant] += entrants
            self.last_seated[entrant] = entrants
            if is_open:
                self.playing[entrant] += entrants
                self.in_play[entrant] += 1

    def rematches(self, entrant: int) -> list[int]:
        """Those for whom, or for this entrant, a game together would be the second running."""
        return [
            other
            for last in (self.last_seated, self.last_ended)
            for other in set(self.met[entrant])
            if other in last.get(entrant, ()) or entrant in last.get(other, ())
        ]


def pair(players: Sequence[Player], tables: Sequence[Table], strength: Array, seats: Seats, now: float) -> Pairing:
    """`players` are all the ladder's, by entrant. `tables` are the open and the recent ones."""
    history = _History(players, tables)
    wanted = np.array([each.at_once * (each.status is Status.PLAYING) for each in players]) - history.in_play
    free = np.minimum(wanted, [seats.by_player.get(each.entrant, each.at_once) for each in players])
    is_limited = bool((free < wanted).any())
    nobody_else = sum(each.status is Status.PLAYING for each in players) <= seats.table_size
    impatient = (history.waiting_since + seats.patience <= now) | nobody_else
    rematches = {entrant: history.rematches(entrant) for entrant in np.flatnonzero(free > 0).tolist()}

    def costs(entrant: int, allow_rematch: bool) -> Array:
        meetings, again = np.bincount(history.met[entrant], minlength=len(players)), rematches[entrant]
        cost: Array = np.abs(strength - strength[entrant]) + FOR_A_MEETING * meetings
        cost[again] += np.where(impatient[again] & allow_rematch, LAST_RESORT, np.inf)
        cost[[entrant, *history.playing[entrant]]] = np.inf
        return cost

    def table_for(first: int, allow_rematch: bool) -> tuple[int, ...]:
        seated, cost = [first], np.where(free > 0, 0, np.inf)
        while len(seated) < seats.table_size:
            cost = cost + costs(seated[-1], allow_rematch)
            seated.append(int(cost.argmin()))
            if cost[seated[-1]] == np.inf:
                return ()
        return tuple(sorted(seated))

    paired: list[tuple[int, ...]] = []
    for allow_rematch in False, True:
        seeking = sorted(
            rematches, key=lambda each: (history.in_play[each], history.waiting_since[each], strength[each])
        )
        seeking = [each for each in seeking if impatient[each] or not allow_rematch]
        while seeking:
            seeking, turn = [], seeking
            for first in turn:
                if free[first] > 0 and len(paired) < seats.tables and (table := table_for(first, allow_rematch)):
                    paired.append(table)
                    history.seat(table)
                    free[list(table)] -= 1
                    seeking.append(first)
    patient = history.waiting_since[(free > 0) & ~impatient]
    is_full = len(paired) >= seats.tables and int((free > 0).sum()) >= seats.table_size
    return Pairing(paired, float(patient.min()) + seats.patience if patient.size else None, is_full or is_limited)
