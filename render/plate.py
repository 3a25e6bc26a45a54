"""A window's terrain, prepared once and then printed in any owners' colours within a millisecond or two."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board import Map
from render.cache import once
from render.canvas import Canvas
from render.ground import ground
from render.palette import SEA, SLATE, TONES, Plane, tones
from render.terrain import terrain
from render.windows import SCENERY, WATER, Window

_REACH = 5  # of a front's glow
_MIST = np.array([np.maximum(np.arange(TONES) - depth, 0) for depth in (0, 0, 3, 5)], np.uint8)


class Plate(NamedTuple):
    """Pixels that always share a colour are one cell, and the picture is a list of runs of cells."""

    cells: Plane  # a row each for territory, the one across the nearest border, three tones, and stripe
    runs: NDArray[np.unsignedinteger]
    lengths: NDArray[np.uint16]


@once(96)
def plate(map_: Map, window: Window, regions: bool) -> Plate:
    land = terrain(map_, window, regions, ground(map_, window).rose)
    played = land.ids < SCENERY
    stripe = played & (np.arange(window.height) % 6 < 2)[:, None]
    fields = [land.ids, _across(land.ids, played), *map(tones, (land.plain, land.front, land.lit)), stripe]
    breaks = np.zeros(land.ids.shape, bool)
    breaks[:, 0] = True
    for field in fields:
        breaks[:, 1:] |= field[:, 1:] != field[:, :-1]
    starts = np.flatnonzero(breaks)
    packed = np.zeros((len(starts), 8), np.uint8)
    for column, field in enumerate(fields):
        packed[:, column] = field.ravel()[starts]
    cells, runs = np.unique(packed.view(np.uint64).ravel(), return_inverse=True)
    return Plate(
        cells.view(np.uint8).reshape(-1, 8).T[: len(fields)].copy(),
        runs.astype(np.min_scalar_type(len(cells))),
        np.diff(starts, append=breaks.size).astype(np.uint16),
    )


def _across(ids: Plane, played: NDArray[np.bool_]) -> Plane:
    """The territory over the nearest border, or the pixel's own where there is none near."""
    across, (height, width) = ids.copy(), ids.shape
    padded = np.pad(ids, _REACH, constant_values=WATER)
    for reach in (_REACH, 3, 1):
        slant = max(1, reach * 3 // 4)
        corners = [(x, y) for x in (-slant, slant) for y in (-slant, slant)]
        for x, y in (*corners, (reach, 0), (-reach, 0), (0, reach), (0, -reach)):
            other = padded[_REACH + y :, _REACH + x :][:height, :width]
            np.copyto(across, other, where=(other != ids) & (other < SCENERY) & played)
    return across


def printed(
    map_: Map,
    window: Window,
    inks: Sequence[int],
    *,
    regions: bool = False,
    lit: Collection[int] = (),
    misty: Collection[int] = (),
    footer: int = 0,
) -> Canvas:
    """The land in its territories' inks, with `footer` rows to spare below it."""
    cells, runs, lengths = plate(map_, window, regions)
    territory, across, plain, front, bright, stripe = cells
    ink, picked, mist = np.zeros(256, np.uint8), np.zeros(256, bool), np.zeros(256, np.uint8)
    ink[: len(inks)], ink[SCENERY], ink[WATER] = inks, SLATE, SEA
    picked[list(lit)], mist[list(misty)] = True, 2
    own = ink.take(territory)
    tone = np.where(picked.take(territory), bright, np.where(own == ink.take(across), plain, front))
    if misty:
        tone = _MIST.take((mist.take(territory) + stripe) * TONES + tone)
    colours = np.append((own * TONES + tone).take(runs), np.uint8(0))
    pixels = np.repeat(colours, np.append(lengths, footer * window.width))
    return Canvas(pixels.reshape(-1, window.width))
