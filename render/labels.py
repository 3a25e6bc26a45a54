"""Which territories get a label in a window, how large, and where."""

from collections.abc import Collection, Mapping
from enum import IntEnum
from math import dist
from typing import NamedTuple

import numpy as np

from game.board import Map
from render.cache import MAPS, once
from render.counters import BADGE_WIDTH, DETAIL_WIDTH
from render.gauge import LARGE, TIGHT, USUAL, Gauge
from render.ground import CELL, LANE, Ground, ground
from render.layout import Box, Wish, arrange, berth
from render.palette import GOLD, colour
from render.text import TITLE, Style, measure
from render.tokens import ROSE
from render.windows import WHOLE
from render.words import drawable, told_apart

ALL_FIT = 60  # territories
REGION = Style(20, colour(GOLD, 0.36), TITLE, spacing=1.5, halo=True)
_NAME_WIDTH, _REGION_WIDTH = 166, 280
_MARK = 28  # the room for an order's mark, right of the badge
NEAR, _FAR = 62, 90  # lengths of a pointer
_ROOM = 0.56  # the share of a window that labels may fill

Spot = tuple[int, int]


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

    @property
    def boxes(self) -> list[Box]:
        return [*(label.box for label in self.labels.values()), *self.regions.values()]


@once(MAPS)
def names(map_: Map) -> list[str]:
    """As they are drawn."""
    full = tuple(drawable(territory.name) for territory in map_.board.territories)
    return [name for name, _ in told_apart(full, USUAL.name, _NAME_WIDTH)]


@once(MAPS)
def name_widths(map_: Map) -> list[int]:
    return [measure(name, USUAL.name) for name in names(map_)]


@once(MAPS)
def region_names(map_: Map) -> list[str]:
    full = tuple(drawable(region) for region in map_.board.regions)
    return [name for name, _ in told_apart(full, REGION, _REGION_WIDTH)]


class Sheet(NamedTuple):
    """A window to be lettered."""

    map: Map
    land: Ground
    capitals: Collection[int]
    gauge: Gauge

    def place(
        self, sizes: Mapping[int, Size], weights: Mapping[int, float], reach: int, marked: Collection[int] = ()
    ) -> dict[int, Label]:
        gauge, wishes, room = self.gauge, [], _ROOM * self.land.cells.size * CELL**2
        spare = {each: gauge(_MARK) * (size == Size.MEN and each in marked) for each, size in sizes.items()}
        for territory, size in sizes.items():
            name = measure(names(self.map)[territory], gauge.name) + (4 if size else 10)
            width = max(name, gauge((0, BADGE_WIDTH, DETAIL_WIDTH)[size])) + spare[territory]
            height = sum((gauge.line, gauge.badge, gauge.strip)[: size + 1]) + self._crown(territory)
            if (room := room - width * height) > 0:
                wishes.append(Wish(territory, width, height, gauge(reach), weights.get(territory, 1)))
        labels = {}
        for territory, box in (arrange(self.land, wishes) if wishes else {}).items():
            first = gauge.badge if sizes[territory] else gauge.line
            head = box.centre[0] - spare[territory] // 2, box.top + self._crown(territory) + first // 2
            labels[territory] = Label(box, sizes[territory], head, _pointer(self.land, territory, box, head))
        return labels

    def _crown(self, territory: int) -> int:
        return self.gauge.crown * (territory in self.capitals)

    def finish(self, labels: dict[int, Label]) -> Lettering:
        """Add the regions' names, in the room that is left."""
        taken, found = [label.box for label in labels.values()], dict[int, Box]()
        taken += [Box.spanning(label.head, label.pointer) for label in labels.values() if label.pointer]
        taken += [Box.around(*anchor, 90, 44) for each, anchor in self.land.anchors.items() if each not in labels]
        taken += [Box.around(*self.land.rose, ROSE, ROSE)] if self.land.rose else []
        for region, (name, members) in enumerate(zip(region_names(self.map), self.map.board.members, strict=True)):
            if box := berth(self.land, members, measure(name, REGION) + 32, USUAL.line, [*taken, *found.values()]):
                found[region] = box
        return Lettering(labels, found, self.gauge)


@once(MAPS)
def name_tags(map_: Map) -> Lettering:
    """Names alone, for a map with no game on it."""
    land = ground(map_, WHOLE)
    sheet = Sheet(map_, land, (), LARGE if land.span > 95 else USUAL if land.span > 55 else TIGHT)
    labels = sheet.place(dict.fromkeys(land.anchors, Size.NAME), {}, 90)
    return sheet.finish({each: label for each, label in labels.items() if label.stray < NEAR or len(labels) <= ALL_FIT})


@once(2 * MAPS)
def overview_lettering(map_: Map, capitals: frozenset[int]) -> Lettering:
    """A label for every territory, or for none where they are too many or too close."""
    land = ground(map_, WHOLE)
    sizes = dict.fromkeys(land.anchors if len(map_.shapes) <= ALL_FIT else (), Size.MEN)
    attempts, weights = [], dict.fromkeys(sizes, 1.0)
    for gauge in (LARGE if land.span > 135 else USUAL, USUAL, TIGHT, TIGHT):
        sheet = Sheet(map_, land, capitals, gauge)
        labels = sheet.place(sizes, weights, 240)
        attempts.append((sheet, labels))
        # Those that were pushed far off push back harder next time.
        if not (strays := [each for each in sizes if each not in labels or labels[each].stray > _FAR]):
            break
        weights |= {each: weights[each] * 3 for each in strays}
    sheet, labels = min(attempts, key=lambda each: (-len(each[1]), sum(label.stray**2 for label in each[1].values())))
    tangled = sum(label.stray < _FAR for label in labels.values()) < 0.8 * len(sizes)
    return sheet.finish({} if tangled else labels)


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
