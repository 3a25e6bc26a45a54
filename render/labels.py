"""Labels: how large each is, where it stands, and its pointer."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import IntEnum
from math import dist
from typing import NamedTuple

import numpy as np

from game.board import Map
from render.boxes import Box, Spot, clashes, first_come
from render.captions import REGION, names, region_names
from render.counters import BADGE_WIDTH, DETAIL_WIDTH
from render.gauge import USUAL, Gauge
from render.ground import CELL, LANE, Ground, ground
from render.layout import arrange
from render.sites import Surveyor, Wish
from render.text import measure
from render.tokens import ROSE
from render.windows import Window

ALL_FIT = 60  # territories
NEAR, _ASTRAY = 62, 80  # lengths of a pointer
_MARK = 28  # the room for an order's mark, right of the badge
_PACKED = 0.7  # the share of its width and height that a label needs at its heart, if it is to stay close
_ROOM = 0.56  # the share of a window that labels may fill


class Size(IntEnum):
    """Each holds what the one before it does."""

    NAME = 0
    MEN = 1
    DETAIL = 2


class Label(NamedTuple):
    box: Box
    size: Size
    head: Spot  # the middle of its first line
    pointer: Spot | None  # to its territory, where it does not stand on it

    @property
    def stray(self) -> float:
        return dist(self.head, self.pointer) if self.pointer else 0


class Lettering(NamedTuple):
    labels: dict[int, Label]
    regions: dict[int, Box]
    gauge: Gauge = USUAL

    def details(self, territory: int) -> bool:
        return territory in self.labels and self.labels[territory].size == Size.DETAIL

    def strays(self, territories: Iterable[int]) -> list[int]:
        """Those whose label is missing or too far off."""
        limit = self.gauge(_ASTRAY)
        return [each for each in territories if each not in self.labels or self.labels[each].stray >= limit]

    @property
    def boxes(self) -> list[Box]:
        return [*(label.box for label in self.labels.values()), *self.regions.values()]


def settled(labels: Mapping[int, Label]) -> dict[int, Label]:
    """Those that stand on or near their territories."""
    return {territory: label for territory, label in labels.items() if label.stray < NEAR}


class Sheet:
    """A window to be lettered."""

    def __init__(
        self, map_: Map, window: Window, gauge: Gauge, crowned: Collection[int] = (), marked: Collection[int] = ()
    ) -> None:
        self.map, self.land, self.gauge = map_, ground(map_, window), gauge
        self._crowned, self._marked, self._surveyor = crowned, marked, Surveyor(self.land)

    def place(
        self,
        sizes: Mapping[int, Size],
        weights: Mapping[int, float],
        reach: int,
        before: Mapping[int, Label] | None = None,
    ) -> dict[int, Label]:
        """Those that were placed before stay, unless they are in the way."""
        before, wishes, heads, room = before or {}, [], {}, _ROOM * self.land.cells.size * CELL**2
        for territory, size in sizes.items():
            width, height, heads[territory] = self._measures(territory, size)
            if (room := room - width * height) > 0:
                box = self._kept(before.get(territory), width, height, heads[territory])
                wishes.append(Wish(territory, width, height, self.gauge(reach), weights.get(territory, 1), box))
        labels = {}
        for territory, box in (arrange(self._surveyor, wishes) if wishes else {}).items():
            head, old = (box.left + heads[territory][0], box.top + heads[territory][1]), before.get(territory)
            pointer = old.pointer if old and old.head == head else _pointer(self.land, territory, box, head)
            labels[territory] = Label(box, sizes[territory], head, pointer)
        return labels

    def thinned(self, territories: Sequence[int], size: Size) -> list[int]:
        """The first that can have a label on or beside their own land. More would only stand on each other's."""
        sides = (self._measures(each, size)[:2] for each in territories)
        boxes = [
            Box.around(*self.land.anchors[each], round(width * _PACKED), round(height * _PACKED))
            for each, (width, height) in zip(territories, sides, strict=True)
        ]
        clash = clashes(np.array(boxes).reshape(-1, 4))
        return [territories[index] for index in first_come(clash, np.zeros(len(boxes), bool))]

    def _measures(self, territory: int, size: Size) -> tuple[int, int, Spot]:
        """Width, height, and the head from the corner."""
        gauge, name = self.gauge, names(self.map)[territory]
        width = max(gauge.width(name) + (4 if size else 10), gauge((0, BADGE_WIDTH, DETAIL_WIDTH)[size]))
        spare = gauge(_MARK) * (size == Size.MEN and territory in self._marked)
        crown = gauge.crown * (territory in self._crowned)
        height = sum((gauge.height(name), gauge.badge, gauge.strip)[: size + 1]) + crown
        return width + spare, height, (width // 2, crown + (gauge.badge if size else gauge.line) // 2)

    def _kept(self, label: Label | None, width: int, height: int, head: Spot) -> Box | None:
        if not label:
            return None
        left, top = label.head[0] - head[0], label.head[1] - head[1]
        box, (rows, columns) = Box(left, top, left + width, top + height), self.land.cells.shape
        return box if box.within((columns - 1) * CELL, rows * CELL) else None

    def finish(self, labels: dict[int, Label], before: Mapping[int, Box] | None = None) -> Lettering:
        """Add the regions' names in the room that is left; or, of those placed before, move the ones in the way."""
        taken = [label.box for label in labels.values()]
        taken += [Box.spanning(label.head, label.pointer) for label in labels.values() if label.pointer]
        found = {region: box for region, box in (before or {}).items() if not any(map(box.meets, taken))}
        taken += [Box.around(*anchor, 90, 44) for each, anchor in self.land.anchors.items() if each not in labels]
        taken += [Box.around(*self.land.rose, ROSE, ROSE)] if self.land.rose else []
        for region, (name, members) in enumerate(zip(region_names(self.map), self.map.board.members, strict=True)):
            if region not in found and (before is None or region in before):
                width = measure(name, REGION) + 32
                if box := self._surveyor.berth(members, width, USUAL.line, [*taken, *found.values()]):
                    found[region] = box
        return Lettering(labels, found, self.gauge)


def _pointer(land: Ground, territory: int, box: Box, head: Spot) -> Spot | None:
    """A little way into the territory, on the line to its heart."""
    (x, y), heart = box.centre, land.anchors[territory]
    under = land.cells[box.top // CELL : y // CELL + 3, max(x // CELL - 3, 0) : x // CELL + 4]
    own, foreign = (under == territory).mean(), ((under < LANE) & (under != territory)).mean()
    if own > max(0.2, 1.5 * foreign) or (abs(heart[0] - x) < 36 and box.top < heart[1] < box.bottom):
        return None
    line = np.linspace(head, heart, int(dist(head, heart)) // CELL + 2).astype(int)
    inside = land.cells[line[:, 1] // CELL, line[:, 0] // CELL] == territory
    clear = ((line < box[:2]) | (line > box[2:])).any(axis=1)
    deep = line[inside & clear][2:]
    return (int(deep[0, 0]), int(deep[0, 1])) if len(deep) else heart
