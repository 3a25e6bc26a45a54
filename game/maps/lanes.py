"""Sea lanes: the short crossings that join every island to the rest, and a few that open second ways."""

from collections.abc import Iterable

import numpy as np
import shapely
from scipy.spatial import Delaunay

from game.board import SeaLane
from game.maps.outlines import Floats, Ints, Pair, Shapes, largest_part, polygons_of, segments

LANDING_SPACING = 5  # pixels of coast


def lay_lanes(shapes: Shapes, by_land: Iterable[Pair], reach: float, over_bays: bool) -> list[SeaLane]:
    """Lanes that connect the map; then, up to `reach` pixels long, those that end a dead end or save a long way.

    Without `over_bays` no lane joins two shores of one landmass: what lies between them may be a foreign country.
    """
    steps = np.where(np.eye(len(shapes)), 0, np.inf)
    for pair in by_land:
        _link(steps, pair)
    crossings = [each for each in _crossings(shapes) if over_bays or np.isinf(steps[each[0].between])]
    lanes = []
    for joining in (True, False):
        for lane, line, clear in crossings:
            apart = steps[lane.between]
            dead_end = (steps[list(lane.between)] == 1).sum(axis=1).min() < 2
            useful = apart > (1 if dead_end else 3) and line.length < reach * (2.5 if dead_end else min(apart / 4, 2))
            if np.isinf(apart) if joining else useful and clear:
                _link(steps, lane.between)
                lanes.append(lane)
    return lanes


def _link(steps: Floats, pair: Pair) -> None:
    """Updates the table of distances for a new link."""
    through = steps[:, pair[0], None] + 1 + steps[pair[1]]
    np.minimum(steps, np.minimum(through, through.T), out=steps)


def _crossings(shapes: Shapes) -> list[tuple[SeaLane, shapely.LineString, bool]]:
    """The best crossing between each two coasts that face each other, those clear of land first, then the shortest.

    They are sides of one triangulation, so no two cross, and together they reach every coast.
    """
    ends, owners, across = segments(shapes)
    coasts = ends[across < 0]
    points, owners = _landings(shapes, coasts, owners[across < 0])
    corners = Delaunay(points, qhull_options="QJ").simplices
    sides = np.concatenate([corners[:, :2], corners[:, 1:], corners[:, ::2]])
    sides = np.concatenate([sides, sides[:, ::-1]])
    sides = sides[owners[sides[:, 0]] < owners[sides[:, 1]]]
    legs = points[sides]
    lengths = np.hypot(*(legs[:, 0] - legs[:, 1]).T)
    offshore = np.asarray(shapely.linestrings(legs + (legs[:, ::-1] - legs) * 0.001))
    blocked = np.zeros(len(sides), bool)
    blocked[shapely.STRtree(offshore).query(shapes, "intersects")[1]] = True
    best: dict[Pair, tuple[SeaLane, shapely.LineString, bool]] = {}
    for side in np.lexsort([lengths, blocked]):
        one, other = owners[sides[side]].tolist()
        if (one, other) not in best:
            start, end = legs[side].round(1).tolist()
            best[one, other] = SeaLane((one, other), (tuple(start), tuple(end))), offshore[side], not blocked[side]
    return list(best.values())


def _landings(shapes: Shapes, coasts: Floats, owners: Ints) -> tuple[Floats, Ints]:
    """Points along the coasts, and their owners. A lane does not start from a territory's minor islands."""
    parts, owner_of_part = polygons_of(shapes)
    alone = np.bincount(shapely.STRtree(parts).query(parts, "intersects")[0]) == 1
    minor = parts[alone & (shapely.area(parts) < largest_part(parts, owner_of_part) / 5)]
    major = np.ones(len(coasts), bool)
    major[shapely.STRtree(np.asarray(shapely.points(coasts[:, 0]))).query(minor, "intersects")[1]] = False
    coasts, owners = coasts[major], owners[major]
    counts = np.ceil(np.hypot(*(coasts[:, 0] - coasts[:, 1]).T) / LANDING_SPACING).astype(int)
    coast = np.repeat(np.arange(len(coasts)), counts)
    along = (np.arange(len(coast)) - (counts.cumsum() - counts)[coast] + 0.5) / counts[coast]
    return coasts[coast, 0] + (coasts[coast, 1] - coasts[coast, 0]) * along[:, None], owners[coast]
