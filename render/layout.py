"""Finding room for labels, so that none overlaps another or the picture's edge."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from render.ground import CELL, LANE, Ground, sums

Costs = NDArray[np.float32]

_GAP = 2
# The cost of a pixel of overlap, pass by pass.
_PRESSURES = (0.01, 0.015, 0.022, 0.033, 0.05, 0.075, 0.11, 0.17, 0.25, 0.4, 0.7, 1.5, 4, 20)


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, x: int, y: int, width: int, height: int) -> "Box":
        return cls(x - width // 2, y - height // 2, x - width // 2 + width, y - height // 2 + height)

    @classmethod
    def spanning(cls, a: tuple[int, int], b: tuple[int, int]) -> "Box":
        return cls(min(a[0], b[0]) - 4, min(a[1], b[1]) - 4, max(a[0], b[0]) + 4, max(a[1], b[1]) + 4)

    @property
    def centre(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


class Wish(NamedTuple):
    territory: int
    width: int
    height: int
    reach: int  # how far from its territory it may go
    weight: float = 1  # how firmly it stands its ground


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
        near = across.any(axis=1) & down.any(axis=1)
        # Not `@`: it would wake the linear algebra library's threads, which then spin.
        return np.asarray(np.einsum("by,bx->yx", down[near], across[near]))

    def best(self, extra: Costs | float) -> tuple[Box, float]:
        total = self.costs + extra
        row, column = divmod(int(total.argmin()), len(self.xs))
        return Box.around(int(self.xs[column]), int(self.ys[row]), self.width, self.height), float(total[row, column])


def arrange(ground: Ground, wishes: Sequence[Wish]) -> dict[int, Box]:
    """Labels push each other aside, ever harder. Where there is no room for all, the earlier wishes get it."""
    marks = np.array([Box.around(*ground.anchors[wish.territory], 14, 14) for wish in wishes], np.float32)
    options = [_options(ground, wish, np.delete(marks, index, axis=0)) for index, wish in enumerate(wishes)]
    ideal = np.array([each.best(0)[0] for each in options], np.float32)
    boxes = ideal.copy()
    for count, pressure in enumerate(_PRESSURES):
        # Now and then one that was pushed aside looks again, as its place may have come free.
        aside = (np.abs(boxes - ideal).max(axis=1) > 3 * CELL) & (count % 3 == 1)
        for index in np.flatnonzero(aside | (clashes(boxes, _GAP).sum(axis=1) > 1))[::-1]:
            boxes[index] = 0
            boxes[index] = options[index].best(options[index].overlaps(boxes) * pressure)[0]
    placed = dict[int, Box]()
    for index, (wish, each) in enumerate(zip(wishes, options, strict=True)):
        boxes[index] = 0
        overlaps = each.overlaps(boxes) * _PRESSURES[-1]
        box, cost = each.best(overlaps)
        if any(map(box.meets, placed.values())):
            box, cost = each.best(np.where(each.overlaps(boxes[:index]) > 0, np.float32("inf"), overlaps))
        if cost < np.inf:
            boxes[index] = placed[wish.territory] = box
    return placed


def clashes(boxes: NDArray[np.number], gap: int = 0) -> NDArray[np.bool_]:
    """Which pairs of boxes overlap. Each overlaps itself."""
    left, top, right, bottom = boxes.T.copy()
    before = (left[:, None] < right + gap) & (top[:, None] < bottom + gap)
    return np.asarray(before & before.T)


def _options(ground: Ground, wish: Wish, others: NDArray[np.float32]) -> _Options:
    x, y = ground.anchors[wish.territory]
    rows, columns = ground.cells.shape
    across, down = _span(x, wish.reach, wish.width, columns), _span(y, wish.reach, wish.height, rows)
    near = ground.cells[down, across]
    xs, ys = _centres(across), _centres(down)
    own = near == wish.territory
    foreign, astray = (near < LANE) & ~own, 1 - sums(own, 42, 30)
    distance = np.hypot(xs - x, (ys - y)[:, None])
    costs = distance * 0.25 + astray * (15 + distance**2 * 0.012)
    costs += sums(foreign + (near == LANE) * np.float32(1.5), wish.width, wish.height) * 45
    # A label that stands on another's land would be taken for theirs.
    costs += sums(foreign, 42, 30) * 70
    options = _Options(xs, ys, costs * np.float32(wish.weight), wish.width, wish.height)
    return options._replace(costs=options.costs + options.overlaps(others) * 0.15)


def _span(centre: int, reach: int, size: int, cells: int) -> slice:
    """The cells within reach where a box of this size is clear of the picture's edges."""
    edge = size // 2 // CELL + 1
    middle = min(max(centre // CELL, edge), cells - edge - 1)
    return slice(max(edge, middle - reach // CELL), min(cells - edge, middle + reach // CELL + 1))


def berth(ground: Ground, members: Sequence[int], width: int, height: int, taken: Sequence[Box]) -> Box | None:
    """Room for a region's name: open water beside its territories, or else on them, but never on other land."""
    if not (points := [ground.anchors[member] for member in members if member in ground.anchors]):
        return None
    rows, columns = ground.cells.shape
    (x, y), reach = np.mean(points, axis=0), int(np.ptp(points, axis=0).max()) // 2 + 220
    across, down = _span(int(x), reach, width, columns), _span(int(y), reach, height, rows)
    sides = np.zeros(256, np.float32)
    sides[:LANE], sides[list(members)] = -1, 1
    side = sides[ground.cells]
    busy, foreign = (sums(cells, width, height + 6)[down, across] for cells in (ground.cells <= LANE, side < 0))
    company = sums(side, width + 90, height + 90)[down, across]
    xs, ys = _centres(across), _centres(down)
    costs = np.hypot(xs - x, (ys - y)[:, None]) - company * 400 + np.sqrt(np.abs(busy)) * 900
    options = _Options(xs, ys, np.where((foreign < 0.03) & (company > 0.01), costs, np.inf), width, height)
    box, cost = options.best(np.where(options.overlaps(np.array(taken, np.float32).reshape(-1, 4)), np.inf, 0))
    return box if cost < np.inf else None


def _centres(span: slice) -> NDArray[np.float32]:
    return np.arange(span.start * CELL + CELL // 2, span.stop * CELL, CELL, dtype=np.float32)
