"""A window's terrain, prepared once and then coloured in any owners' colours within a millisecond or two."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.ndimage import find_objects

from game.board import WIDTH, Map
from render.cache import shared_cache
from render.drawing.canvas import Canvas
from render.drawing.palette import CANONICAL, FOGGED, GOLD, SEA, SLATE, TONES, Plane, colour, tones
from render.map.terrain import run_starts, terrain
from render.map.windows import FOOTER, FRONTIER, SCENERY, WATER, Window

_BASE_MAPS = 96  # that stay prepared: a megabyte for a whole map, and half as much for a zoom
_STRIPE, _PITCH = 6, 20


class BaseMap(NamedTuple):
    """Pixels that always share a colour are one cell, and eight cells side by side are a word.

    So each picture colours some thousands of cells, and then copies whole words rather than single pixels.
    """

    cells: Plane  # a row each for territory, the one across the nearest border, and three tones
    levels: list[NDArray[np.unsignedinteger]]  # pairs of cells, pairs of those, and words
    picture: NDArray[np.unsignedinteger]  # the picture in words
    stripes: dict[int, tuple[tuple[slice, ...], Plane]]  # by territory: a rectangle, and a mask of it packed into bits


@shared_cache(_BASE_MAPS)
def base_map(map_: Map, window: Window, regions: bool) -> BaseMap:
    lengths, runs = terrain(map_, window, regions)
    cells, numbers = _numbered(runs)
    picture, levels = np.pad(numbers.repeat(lengths), (0, FOOTER * window.width)), []
    for _ in range(3):
        pairs, picture = _numbered(picture.reshape(-1, 2))
        levels.append(pairs)
    zoom = window.width < WIDTH * window.scale  # which shows no battles
    return BaseMap(cells.T[:5].copy(), levels, picture, {} if zoom else _stripes(runs, lengths, window))


def _numbered(rows: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.unsignedinteger]]:
    """The different rows, which are of up to 8 bytes, and which of them each row is."""
    keys = rows.view(f"u{rows[0].nbytes}").ravel()
    starts = run_starts(keys)
    ordered = np.sort(keys[starts])
    different = ordered[run_starts(ordered)]
    numbers = different.searchsorted(keys[starts]).astype(np.min_scalar_type(len(different)))
    return different.view(rows.dtype).reshape(len(different), -1), numbers.repeat(np.diff(starts, append=len(keys)))


def _stripes(runs: Plane, lengths: NDArray[np.int32], window: Window) -> dict[int, tuple[tuple[slice, ...], Plane]]:
    territory, _, plain, _, lit = runs.T[:5]
    inland = (territory < FRONTIER) & (lit <= tones(0.25)) & (plain >= tones(-0.25))
    diagonals = sliding_window_view(np.arange(window.height + window.width - 1) % _PITCH < _STRIPE, window.width)
    marks = ((territory + 1) * inland).repeat(lengths).reshape(diagonals.shape) * diagonals
    return {
        each: (area, np.packbits(marks[area] == each + 1, axis=1))
        for each, area in enumerate(find_objects(marks))
        if area
    }


def coloured_map(
    map_: Map,
    window: Window,
    inks: Sequence[int],
    *,
    regions: bool = False,
    lit: Collection[int] = (),
    striped: Mapping[int, int] | None = None,
    fogged: Collection[int] = (),
) -> Canvas:
    """The land in its territories' inks, with FOOTER rows to spare below it."""
    cells, levels, picture, stripes = base_map(map_, window, regions)
    territory, across, plain, front, bright = cells
    ink, picked, hidden = np.zeros(256, np.uint8), np.zeros(256, bool), np.zeros(256, bool)
    ink[: len(inks)], ink[FRONTIER], ink[SCENERY], ink[WATER] = inks, GOLD, SLATE, SEA
    picked[list(lit)], hidden[list(fogged)] = True, True
    own = ink.take(territory)
    colours = own * TONES + np.where(picked.take(territory), bright, np.where(own == ink.take(across), plain, front))
    if fogged:
        colours = np.where(hidden.take(territory), FOGGED.take(colours), colours)
    colours = CANONICAL.take(colours)
    for pairs in levels:
        colours = colours.take(pairs).view(f"u{2 * colours.itemsize}")
    pixels = colours.take(picture).view(np.uint8).reshape(-1, window.width)
    for each, second in (striped or {}).items():
        if each in stripes:
            area, bits = stripes[each]
            mask = np.unpackbits(bits, axis=1, count=pixels[area].shape[1]).view(bool)
            np.copyto(pixels[area], FOGGED[colour(second)] if hidden[each] else colour(second), where=mask)
    return Canvas(pixels)
