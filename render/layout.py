"""Finding room for labels, so that none overlaps another or the picture's edge."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from render.boxes import Box, clashes
from render.ground import CELL
from render.sites import GAP, Sites, Surveyor, Wish

# The cost of a pixel of overlap, pass by pass.
_PRESSURES = (0.01, 0.015, 0.022, 0.033, 0.05, 0.075, 0.11, 0.17, 0.25, 0.4, 0.7, 1.5, 4, 20)


def arrange(surveyor: Surveyor, wishes: Sequence[Wish]) -> dict[int, Box]:
    """Labels push each other aside, ever harder. Where there is no room for all, the earlier wishes get it."""
    hearts = np.array([Box.around(*surveyor.ground.anchors[wish.territory], 14, 14) for wish in wishes], np.float32)

    @cache
    def sites(index: int) -> Sites:
        """Only for those that have to move, as pricing takes longer than moving."""
        others = hearts.copy()
        others[index] = 0
        return surveyor.for_label(wishes[index], others)

    first = np.array([wish.box or sites(index).best() for index, wish in enumerate(wishes)], np.float32)
    boxes = first.copy()
    for count, pressure in enumerate(_PRESSURES):
        restless = clashes(boxes, GAP).sum(axis=1) > 1
        if count % 3 == 1:  # now and then one that was pushed aside looks again, as its place may have come free
            restless |= np.abs(boxes - first).max(axis=1) > 3 * CELL
        for index in np.flatnonzero(restless)[::-1].tolist():
            boxes[index] = 0
            boxes[index] = sites(index).best(sites(index).overlaps(boxes) * pressure)
    placed, clashing = dict[int, Box](), clashes(boxes).sum(axis=1) > 1
    for index, wish in enumerate(wishes):
        box: Box | None = Box(*boxes[index].astype(int).tolist())
        if clashing[: index + 1].any() and box and any(map(box.meets, placed.values())):
            boxes[index], each = 0, sites(index)
            box = each.best(np.where(each.overlaps(boxes[:index]) > 0, np.inf, each.overlaps(boxes) * _PRESSURES[-1]))
        if box:
            boxes[index] = placed[wish.territory] = box
    return placed
