"""Finding room for labels, so that none overlaps another or the picture's edge."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from render.ground import CELL, LANE, Ground, sums
from render.windows import SCENERY, WATER

Costs = NDArray[np.float32]

_GAP = 2
_PRESSURES = (0.004, 0.01, 0.02, 0.04, 0.08, 0.2, 0.5, 2, 10)  # the cost of a pixel of overlap, pass by pass


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, x: int, y: int, width: int, height: int) -> "Box":
        return cls(x - width // 2, y - height // 2, x - width // 2 + width, y - height // 2 + height)

    @property
    def centre(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2


class Wish(NamedTuple):
    territory: int
    width: int
    height: int
    reach: int  # how far from its territory it may go


class _Options(NamedTuple):
    """The centres that a box may have, and what each costs."""

    xs: NDArray[np.float32]
    ys: NDArray[np.float32]
    costs: Costs
    width: int
    height: int

    def overlaps(self, boxes: NDArray[np.float32]) -> Costs:
        """The area that each option shares with the boxes. The two axes separate, so it is one matrix product."""
        left, top, right, bottom = boxes.T[:, :, None]
        half_x, half_y = self.width // 2 + 1 + _GAP, self.height // 2 + 1 + _GAP
        across = np.maximum(np.minimum(self.xs + half_x, right) - np.maximum(self.xs - half_x, left), 0)
        down = np.maximum(np.minimum(self.ys + half_y, bottom) - np.maximum(self.ys - half_y, top), 0)
        return np.asarray(down.T @ across)

    def best(self, extra: Costs | float) -> tuple[Box, float]:
        total = self.costs + extra
        row, column = divmod(int(total.argmin()), len(self.xs))
        return Box.around(int(self.xs[column]), int(self.ys[row]), self.width, self.height), float(total[row, column])


def arrange(ground: Ground, wishes: Sequence[Wish]) -> dict[int, Box]:
    """Labels push each other aside, ever harder. Where there is no room for all, the earlier wishes get it."""
    marks = np.array([Box.around(*ground.anchors[wish.territory], 14, 14) for wish in wishes], np.float32)
    options = [_options(ground, wish, np.delete(marks, index, axis=0)) for index, wish in enumerate(wishes)]
    boxes = np.array([each.best(0)[0] for each in options], np.float32)
    for pressure in _PRESSURES:
        for index in _crowded(boxes):
            boxes[index] = 0
            boxes[index] = options[index].best(options[index].overlaps(boxes) * pressure)[0]
    placed = {}
    for index, (wish, each) in enumerate(zip(wishes, options, strict=True)):
        boxes[index] = 0
        barred = np.where(each.overlaps(boxes[: index + 1]) > 0, np.float32("inf"), np.float32(0))
        box, cost = each.best(barred + each.overlaps(boxes) * _PRESSURES[-1])
        if cost < np.inf:
            boxes[index] = placed[wish.territory] = box
    return placed


def clashes(boxes: NDArray[np.number], gap: int = 0) -> NDArray[np.bool_]:
    """Which pairs of boxes overlap. Each overlaps itself."""
    left, top, right, bottom = boxes.T.copy()
    before = (left[:, None] < right + gap) & (top[:, None] < bottom + gap)
    return np.asarray(before & before.T)


def _crowded(boxes: NDArray[np.float32]) -> list[int]:
    return [int(index) for index in np.flatnonzero(clashes(boxes, _GAP).sum(axis=1) > 1)] if len(boxes) else []


def _options(ground: Ground, wish: Wish, others: NDArray[np.float32]) -> _Options:
    x, y = ground.anchors[wish.territory]
    rows, columns = ground.cells.shape
    across, down = _span(x, wish.reach, wish.width, columns), _span(y, wish.reach, wish.height, rows)
    near = ground.cells[down, across]
    xs, ys = (np.arange(span.start, span.stop, dtype=np.float32) * CELL + CELL // 2 for span in (across, down))
    own = near == wish.territory
    trespass = np.where(near < LANE, ~own, (near == LANE) * 1.5)
    costs = np.hypot(xs - x, (ys - y)[:, None]) * 0.55 + sums(trespass, wish.width, wish.height) * 70
    # A label that stands on another's land would be taken for theirs.
    costs += (1 - sums(own, 30, 18)) * 22 + sums((near < LANE) & ~own, 30, 18) * 60
    options = _Options(xs, ys, costs.astype(np.float32), wish.width, wish.height)
    return options._replace(costs=options.costs + options.overlaps(others) * 0.2)


def _span(centre: int, reach: int, size: int, cells: int) -> slice:
    """The cells within reach where a box of this size is clear of the picture's edges."""
    edge = size // 2 // CELL + 1
    middle = min(max(centre // CELL, edge), cells - edge - 1)
    return slice(max(edge, middle - reach // CELL), min(cells - edge, middle + reach // CELL + 1))


def berth(ground: Ground, members: Sequence[int], width: int, height: int, taken: Sequence[Box]) -> Box | None:
    """Open water beside these territories, nearer to them than to any other."""
    if not (points := [ground.anchors[member] for member in members if member in ground.anchors]):
        return None
    rows, columns = ground.cells.shape
    (x, y), reach = np.mean(points, axis=0), int(np.ptp(points, axis=0).max()) // 2 + 220
    across, down = _span(int(x), reach, width, columns), _span(int(y), reach, height, rows)
    wet = sums((ground.cells != WATER) & (ground.cells != SCENERY), width + 6, height + 6)[down, across] < 0.004
    wanted = np.zeros(256, np.float32)
    wanted[:LANE], wanted[list(members)] = -1.5, 1
    company = sums(wanted[ground.cells], width + 90, height + 90)[down, across]
    xs, ys = (np.arange(span.start, span.stop, dtype=np.float32) * CELL + CELL // 2 for span in (across, down))
    costs = np.where(wet & (company > 0.01), np.hypot(xs - x, (ys - y)[:, None]) - company * 500, np.inf)
    options = _Options(xs, ys, costs.astype(np.float32), width, height)
    box, cost = options.best(np.where(options.overlaps(np.array(taken, np.float32).reshape(-1, 4)), np.inf, 0))
    return box if cost < np.inf else None
