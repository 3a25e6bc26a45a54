"""Gives the crowded parts of a tall map more room, out of the width that it leaves unused."""

import numpy as np
import shapely
from scipy import ndimage

from game.board import WIDTH
from game.maps.outlines import Floats, Shapes
from game.maps.repair import valid

# Lengths are in pixels.
ROOMY = 70  # territories whose middles lie this far apart have room for their badges
CROWDED_SHARE = 0.2
STRETCH = 4 / 3
SWELLING = 1.6  # the most crowded row or column, beside an empty one
SOFTNESS = 60


def spread(shapes: Shapes) -> Shapes:
    """Widens a crowded map, and swells the rows and columns where its crowds are. Every border survives."""
    west, north, east, south = shapely.total_bounds(shapes)
    crowd = _crowd(shapes)
    if (east - west) * STRETCH > WIDTH or len(crowd) < CROWDED_SHARE * len(shapes):
        return shapes
    across, down = _ruler(crowd[:, 0], west, east), _ruler(crowd[:, 1], north, south)

    def move(points: Floats) -> Floats:
        x, y = points.round(7).T  # the two sides of a border may differ in their last digits
        return np.column_stack([np.interp(x, *across) * STRETCH, np.interp(y, *down)])

    return valid(shapely.transform(shapely.segmentize(shapes, 2), move))


def _crowd(shapes: Shapes) -> Floats:
    """The middles of the territories that have another too close."""
    middles = shapely.get_coordinates(shapely.centroid(shapes))
    nearest = np.sort(np.hypot(*(middles[:, None] - middles).T))[:, 1]
    return np.asarray(middles[nearest < ROOMY])


def _ruler(places: Floats, start: float, end: float) -> tuple[Floats, Floats]:
    """Even marks from start to end, and where each moves: apart where the places are dense, together elsewhere."""
    counts, marks = np.histogram(places, int(end - start) + 1, (start, end))
    density = ndimage.gaussian_filter1d(counts.astype(float), SOFTNESS)
    moved = np.append(0, (1 + (SWELLING - 1) * density / density.max()).cumsum())
    return marks, start + moved * (end - start) / moved[-1]
