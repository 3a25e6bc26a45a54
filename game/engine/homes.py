"""Where leaders begin: capitals that are far apart and equally likely to win."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

import numpy as np
from numpy.typing import NDArray

from game.board import Board

FAR_APART = 3
ATTEMPTS, NUDGES = 40, 80

Home = list[int]  # a capital, then its neighbours


class Surveyor:
    """Judges starts by a rule of thumb."""

    def __init__(self, board: Board) -> None:
        self.board, self._distances = board, np.array(board.distances)

    def fair_homes(self, leaders: int, neighbours: int, rng: Random, nudges: int = NUDGES) -> list[Home] | None:
        """The fairest of some scatterings, made fairer by moving one capital at a time."""
        board = self.board
        tries = (homes_around(board, _scatter(board, leaders, neighbours, rng), neighbours) for _ in range(ATTEMPTS))
        homes = max(filter(None, tries), key=self._fairness, default=None)
        if homes is None:
            return None
        best = self._fairness(homes)
        for _ in range(nudges):
            moved, *others = rng.sample([home[0] for home in homes], leaders)
            place = rng.choice([there for there, far in enumerate(board.distances[moved]) if 0 < far <= 2])
            nudged = None if place in others else homes_around(board, [place, *others], neighbours)
            if nudged and (fairness := self._fairness(nudged)) > best:
                homes, best = nudged, fairness
        return homes

    def prospects(self, homes: Sequence[Home]) -> NDArray[np.float64]:
        """The log odds of winning from each home. The factors were fitted to 1,400 games between equal leaders."""
        capitals, far = [home[0] for home in homes], self._distances[np.array(homes)].min(axis=1)
        nearest = far == far.min(axis=0)
        land = nearest / nearest.sum(axis=0)  # as it would go if each leader took what is nearest
        claim = 0.4**far / (0.4**far).sum(axis=0)  # the same, but fading with distance
        contested = (land * (1 - claim)).sum(axis=1) / land.sum(axis=1)
        exits = np.array([len(self.board.neighbours[capital]) for capital in capitals])
        room = 5 * np.log(land.sum(axis=1) / claim.sum(axis=1)) + exits / 4
        return np.asarray(room - 12 * contested - 5 * self._crowding(capitals))

    def apart(self, capitals: Sequence[int]) -> int:
        """Borders between the nearest two, counted only until they are far enough."""
        return min(FAR_APART, *(self.board.distances[one][other] for one, other in combinations(capitals, 2)))

    def _crowding(self, capitals: list[int]) -> NDArray[np.float64]:
        return np.asarray((0.6 ** self._distances[capitals][:, capitals]).sum(axis=1) - 1)

    def _fairness(self, homes: Sequence[Home]) -> tuple[int, float]:
        """Capitals far apart first; then even prospects, with as little crowding as may be."""
        capitals = [home[0] for home in homes]
        return self.apart(capitals), -float(self.prospects(homes).std() + self._crowding(capitals).mean())


def _scatter(board: Board, leaders: int, neighbours: int, rng: Random) -> list[int]:
    """Capitals at random among the places that are far enough from those already chosen, or else the farthest."""
    room = {place: len(board.territories) for place, around in enumerate(board.neighbours) if len(around) >= neighbours}
    capitals: list[int] = []
    while room and len(capitals) < leaders:
        farthest = max(room.values())
        enough = max(min(farthest, FAR_APART), farthest * 2 // 3)
        capitals.append(rng.choice([place for place, distance in room.items() if distance >= enough]))
        distances = board.distances[capitals[-1]]
        room = {place: min(distance, distances[place]) for place, distance in room.items() if distances[place]}
    return capitals if len(capitals) == leaders else []


def homes_around(board: Board, capitals: Sequence[int], neighbours: int) -> list[Home] | None:
    """Each capital takes the free neighbours that lie farthest from the other capitals."""
    homes, taken = [], set(capitals)
    for capital in sorted(capitals, key=lambda place: (len(board.neighbours[place]), place)):
        rivals = [board.distances[other] for other in capitals if other != capital]
        free = [
            (-min(row[place] for row in rivals), place) for place in board.neighbours[capital] if place not in taken
        ]
        if len(free) < neighbours:
            return None
        homes.append([capital, *(place for _, place in sorted(free)[:neighbours])])
        taken.update(homes[-1])
    return homes or None
