"""Groups territories into regions: compact, connected and of about one size."""

from collections.abc import Iterable

import numpy as np

from game.board import SeaLane
from game.maps.outlines import Pair

LANE_WEIGHT = 0.05  # beside a border of typical length, so that regions end at the sea


def group_regions(count: int, borders: dict[Pair, float], lanes: Iterable[SeaLane]) -> list[list[int]]:
    """Again and again, the smallest group joins the neighbour that it is most bound to for that neighbour's size."""
    bonds, typical = np.zeros((count, count)), float(np.median([*borders.values()] or [1]))
    for pair, length in borders.items():
        bonds[pair] = np.sqrt(length / typical)
    for lane in lanes:
        bonds[lane.between] = LANE_WEIGHT
    bonds += bonds.T
    groups = {territory: [territory] for territory in range(count)}
    sizes = np.ones(count)
    while len(groups) > round(count**0.5):
        small = min(groups, key=lambda group: (sizes[group], np.count_nonzero(bonds[group])))
        host = int((bonds[small] / sizes**2).argmax())
        groups[host] += groups.pop(small)
        sizes[host] += sizes[small]
        bonds[host] += bonds[small]
        bonds[:, host] = bonds[host]
        bonds[small] = bonds[:, small] = bonds[host, host] = 0
    return sorted(sorted(members) for members in groups.values())
