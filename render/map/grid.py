"""A coarse picture of what lies where in a window, for finding room in it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_cdt

from game.board import WIDTH, Map
from render.cache import MAPS, shared_cache
from render.drawing.palette import Plane
from render.map.markers import ROSE
from render.map.windows import WATER, Window, geometry_of, ids, lane_legs

CELL = 6  # pixels
LANE = 253
_LEAST_CELLS = 110  # cells that a territory must fill to be labelled though its centre is out of the window
_LEAST_DEPTH = 24  # pixels; and it must be at least twice as deep as this


class Grid(NamedTuple):
    cells: Plane  # ids, with LANE along the sea lanes and under the compass rose
    anchors: dict[int, tuple[int, int]]  # where each territory in sight is best marked
    rose: tuple[int, int] | None
    span: float  # of a middling territory in sight, in pixels


@shared_cache(2 * MAPS)
def grid_of(map_: Map, window: Window) -> Grid:
    cells = np.array(ids(map_, window, 1 / CELL))
    for start, end in (leg for lane in map_.sea_lanes for leg in lane_legs(lane, window)):
        x, y = (np.linspace(start, end, int(np.abs(end - start).max() / CELL) + 2) // CELL).astype(int).T
        seen = (x >= 0) & (y >= 0) & (x < cells.shape[1]) & (y < cells.shape[0])
        cells[y[seen], x[seen]] = np.where(cells[y[seen], x[seen]] == WATER, LANE, cells[y[seen], x[seen]])
    anchors, (x, y, room) = _anchors(map_, window, cells), _roomiest(cells == WATER)
    span = geometry_of(map_).span(anchors or [0]) * window.scale
    if room < ROSE * 0.6:
        return Grid(cells, anchors, None, span)
    reach = ROSE // CELL // 2
    cells[y // CELL - reach : y // CELL + reach, x // CELL - reach : x // CELL + reach] = LANE
    return Grid(cells, anchors, (x, y), span)


def _anchors(map_: Map, window: Window, cells: Plane) -> dict[int, tuple[int, int]]:
    centres, areas = geometry_of(map_).centres, np.bincount(cells.ravel(), minlength=256)
    held = window.holds(centres, (12 * (window.width < WIDTH * window.scale), 12 * (window.scale > 1)))
    points = window.project(centres).clip(0, (window.width - CELL, window.height - CELL)).round().astype(int).tolist()
    anchors = {}
    for territory, (x, y) in enumerate(points):
        if held[territory]:
            anchors[territory] = x, y
        elif areas[territory] >= _LEAST_CELLS and (inner := _roomiest(cells == territory))[2] >= _LEAST_DEPTH:
            anchors[territory] = inner[:2]
    return anchors


def _roomiest(free: NDArray[np.bool_]) -> tuple[int, int, int]:
    """The centre of the largest free square and half its side, in pixels."""
    depth = distance_transform_cdt(np.pad(free, 1))[1:-1, 1:-1]
    y, x = divmod(int(depth.argmax()), depth.shape[1])
    return x * CELL + CELL // 2, y * CELL + CELL // 2, int(depth[y, x]) * CELL
