"""A window's terrain, prepared once and then printed in any owners' colours within a millisecond or two."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.ndimage import find_objects

from game.board import WIDTH, Map
from render.cache import once
from render.canvas import Canvas
from render.ground import ground
from render.palette import FOLDED, GOLD, MISTED, SEA, SLATE, TONES, Plane, colour, tones
from render.terrain import terrain
from render.windows import FOOTER, FRONTIER, SCENERY, WATER, Window

_PLATES = 96  # that stay prepared, at up to a megabyte each
_REACH = 5  # of a front's glow
_STRIPE, _PITCH = 6, 20


class Plate(NamedTuple):
    """Pixels that always share a colour are one cell, and eight cells side by side are a word.

    So a printing colours some thousands of cells, and then copies whole words rather than single pixels.
    """

    cells: Plane  # a row each for territory, the one across the nearest border, and three tones
    levels: list[NDArray[np.unsignedinteger]]  # pairs of cells, pairs of those, and words
    text: NDArray[np.unsignedinteger]  # the picture in words
    stripes: dict[int, tuple[tuple[slice, ...], Plane]]  # by territory: a rectangle, and a mask of it packed into bits


@once(_PLATES)
def plate(map_: Map, window: Window, regions: bool) -> Plate:
    land = terrain(map_, window, regions, ground(map_, window).rose)
    played = land.ids < FRONTIER
    fields = np.zeros((window.height + FOOTER, window.width, 8), np.uint8)
    for index, field in enumerate([land.ids, _across(land.ids, played), *map(tones, land[1:])]):
        fields[: window.height, :, index] = field
    (cells, text), levels = _numbered(fields), []
    for _ in range(3):
        pairs, text = _numbered(text.astype(np.uint32).reshape(-1, 2))
        levels.append(pairs.astype(np.min_scalar_type(pairs.max())))
    zoom = window.width < WIDTH * window.scale  # which shows no battles
    stripes = {} if zoom else _stripes(land.ids, played & (land.lit < 0.3) & (land.plain > -0.3))
    return Plate(cells.T[:5].copy(), levels, text, stripes)


def _numbered(rows: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.unsignedinteger]]:
    """The different rows, which are of 8 bytes, and which of them each row is."""
    keys = rows.view(np.uint64).ravel()
    starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))  # most repeat the one before
    different, numbers = np.unique(keys[starts], return_inverse=True)
    small = numbers.astype(np.min_scalar_type(len(different))).repeat(np.diff(starts, append=len(keys)))
    return different.view(rows.dtype).reshape(len(different), -1), small


def _stripes(ids: Plane, inland: NDArray[np.bool_]) -> dict[int, tuple[tuple[slice, ...], Plane]]:
    height, width = ids.shape
    diagonals = sliding_window_view(np.arange(height + width - 1) % _PITCH < _STRIPE, width)
    marks = (ids + 1) * (inland & diagonals)
    return {
        each: (area, np.packbits(marks[area] == each + 1, axis=1))
        for each, area in enumerate(find_objects(marks))
        if area
    }


def _across(ids: Plane, played: NDArray[np.bool_]) -> Plane:
    """The territory over the nearest border, or the pixel's own where there is none near."""
    across, (height, width) = ids.copy(), ids.shape
    padded = np.pad(ids, _REACH, constant_values=WATER)
    for reach in (_REACH, 3, 1):
        slant = max(1, reach * 3 // 4)
        corners = [(x, y) for x in (-slant, slant) for y in (-slant, slant)]
        for x, y in (*corners, (reach, 0), (-reach, 0), (0, reach), (0, -reach)):
            other = padded[_REACH + y :, _REACH + x :][:height, :width]
            np.copyto(across, other, where=(other != ids) & (other <= FRONTIER) & played)
    return across


def printed(
    map_: Map,
    window: Window,
    inks: Sequence[int],
    *,
    regions: bool = False,
    lit: Collection[int] = (),
    striped: Mapping[int, int] | None = None,
    misty: Collection[int] = (),
) -> Canvas:
    """The land in its territories' inks, with FOOTER rows to spare below it."""
    cells, levels, text, stripes = plate(map_, window, regions)
    territory, across, plain, front, bright = cells
    ink, picked, hidden = np.zeros(256, np.uint8), np.zeros(256, bool), np.zeros(256, bool)
    ink[: len(inks)], ink[FRONTIER], ink[SCENERY], ink[WATER] = inks, GOLD, SLATE, SEA
    picked[list(lit)], hidden[list(misty)] = True, True
    own = ink.take(territory)
    colours = own * TONES + np.where(picked.take(territory), bright, np.where(own == ink.take(across), plain, front))
    if misty:
        colours = np.where(hidden.take(territory), MISTED.take(colours), colours)
    colours = FOLDED.take(colours)
    for pairs in levels:
        colours = colours.take(pairs).view(f"u{2 * colours.itemsize}")
    pixels = colours.take(text).view(np.uint8).reshape(-1, window.width)
    for each, second in (striped or {}).items():
        if each in stripes:
            area, bits = stripes[each]
            mask = np.unpackbits(bits, axis=1, count=pixels[area].shape[1]).view(bool)
            np.copyto(pixels[area], MISTED[colour(second)] if hidden[each] else colour(second), where=mask)
    return Canvas(pixels)
