"""A map's few fixed zooms. Each takes long to prepare, so all the realms of all its games share them."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.board import HEIGHT, WIDTH, Map
from render.cache import MAPS, shared_cache
from render.map.windows import WHOLE, Points, Window, geometry_of

MARGIN = (80, 52)  # room for a label around what a zoom holds
_SIZE = np.array((1200, HEIGHT))  # narrower than the overview, so a phone shows it larger
_INSIDE = _SIZE - 2 * np.array(MARGIN) - 1
_CONTEXT = 9  # territories that a zoom should have room for
_CLOSEST = 5.2
_GIVE = 0.72  # the share of its own best scale that a patch accepts, to share a zoom with others
_GROWTH = 1.6  # from one patch around a territory to the next


class _Patch(NamedTuple):
    """Some territories' bounds, and the scale to see them at."""

    scale: float
    low: Points
    high: Points


def nearby(map_: Map, focus: Collection[int]) -> set[int]:
    """The focus and its neighbours, but for those that lie round the back of the world."""
    far = geometry_of(map_).wrapping
    return {there for here in focus for there in map_.board.neighbours[here] if (here, there) not in far}.union(focus)


def window_for(map_: Map, focus: Sequence[int]) -> Window:
    """The closest zoom that holds the focus; and its neighbours too, where that costs little."""
    if not focus:
        return WHOLE
    tight, wide = (_closest(map_, held) for held in (focus, nearby(map_, focus)))
    return wide if wide != WHOLE and wide.scale * (1.1 if len(focus) > 1 else 2.5) >= tight.scale else tight


def _closest(map_: Map, held: Collection[int]) -> Window:
    """Of those that are about as close, the one that has them nearest its middle."""
    windows, points = zooms(map_), geometry_of(map_).centres[list(held)]
    table = np.array(windows)
    corners, scales = table[:, :2], table[:, 2]
    low, high = ((edge - corners) * scales[:, None] for edge in (points.min(axis=0), points.max(axis=0)))
    holding = ((low >= MARGIN) & (high <= _SIZE - MARGIN)).all(axis=1)
    merit = np.log(scales) - 0.3 * np.abs((low + high) / _SIZE - 1).max(axis=1)
    return windows[np.where(holding, merit, -np.inf).argmax()] if holding.any() else WHOLE


@shared_cache(MAPS)
def zooms(map_: Map) -> list[Window]:
    """Each patch, the closest first, joins the zoom that has most room for it, or else starts a new one."""
    patches = sorted(_patches(map_), key=lambda patch: -patch.scale)
    scales, lows, highs = (np.array(column) for column in zip(*patches, strict=True))
    count = 0  # the zooms so far take the first rows
    for scale, low, high in patches:
        spans = np.maximum(highs[:count], high) - np.minimum(lows[:count], low)
        filled = (spans / _INSIDE).max(axis=1) * np.maximum(scales[:count] * _GIVE, 1)
        if count and filled[best := filled.argmin()] <= 1:
            lows[best], highs[best] = np.minimum(lows[best], low), np.maximum(highs[best], high)
        else:
            scales[count], lows[count], highs[count] = scale, low, high
            count += 1
    return [_window(_Patch(*row)) for row in zip(scales[:count], lows, highs, strict=False)]


def _patches(map_: Map) -> Iterator[_Patch]:
    """What a focus may be: a territory, alone or with its neighbours, and ever more of the land around it."""
    centres = geometry_of(map_).centres
    for territory, centre in enumerate(centres):
        around = list(nearby(map_, [territory]))
        closest = min(max((_SIZE.prod() / 2 / _CONTEXT) ** 0.5 / max(geometry_of(map_).span(around), 1), 1), _CLOSEST)
        nearest = centres[np.abs((centres - centre) / _SIZE).max(axis=1).argsort(kind="stable")]
        counts = (_CONTEXT * _GROWTH ** np.arange(5)).astype(int)
        for points in (centre[None], centres[around], *(nearest[:count] for count in counts[counts < len(centres)])):
            low, high = points.min(axis=0), points.max(axis=0)
            if (scale := min(closest, _fit(low, high))) >= 1:
                yield _Patch(scale, low, high)


def _fit(low: Points, high: Points) -> float:
    return float((_INSIDE / np.maximum(high - low, 1)).min())


def _window(patch: _Patch) -> Window:
    scale = min(float(patch.scale), _fit(patch.low, patch.high))
    # It may reach a little past the map's edge, to leave room for labels there.
    size, slack = _SIZE / scale, np.array(MARGIN) / scale + 0.01
    left, top = np.clip((patch.low + patch.high - size) / 2, -slack, (WIDTH, HEIGHT) - size + slack).tolist()
    return Window(left, top, scale, int(_SIZE[0]))
