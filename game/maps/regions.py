"""Groups territories into regions: compact, connected and of about one size."""

from collections.abc import Iterable

import numpy as np
from scipy.optimize import linear_sum_assignment

from game.board import SeaLane
from game.maps.outlines import Floats, Pair

LANE_WEIGHT = 0.05  # beside a border of typical length, so that regions end at the sea

COMPASS = {
    "Centre": (0, 0),
    "North": (0, -0.8),
    "South": (0, 0.8),
    "West": (-0.8, 0),
    "East": (0.8, 0),
    "Northwest": (-0.7, -0.7),
    "Northeast": (0.7, -0.7),
    "Southwest": (-0.7, 0.7),
    "Southeast": (0.7, 0.7),
    "Far North": (0, -1.5),
    "Far South": (0, 1.5),
    "Far West": (-1.5, 0),
    "Far East": (1.5, 0),
    "Inner West": (-0.35, 0),
    "Inner East": (0.35, 0),
}
PLAIN_DIRECTIONS = 9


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


def compass_names(regions: list[list[int]], centres: Floats) -> list[str]:
    """A direction for each region, which is true of any place and takes no side."""
    places = np.array([centres[members].mean(axis=0) for members in regions])
    places -= (places.min(axis=0) + places.max(axis=0)) / 2
    places /= np.abs(places).max(axis=0).clip(np.abs(places).max() / 2 + 1)
    names = list(COMPASS)[: PLAIN_DIRECTIONS if len(regions) < PLAIN_DIRECTIONS - 1 else None]
    misfit = ((places[:, None] - [COMPASS[name] for name in names]) ** 2).sum(axis=2)
    return [names[chosen] for chosen in linear_sum_assignment(misfit)[1]]
