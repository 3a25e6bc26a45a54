"""Which territories get a label in a window, how large, and where."""

from collections.abc import Mapping
from enum import IntEnum
from math import dist
from typing import NamedTuple

import numpy as np

from game.board import Map
from render.cache import once
from render.counters import BADGE_WIDTH, DETAIL_WIDTH
from render.ground import CELL, LANE, Ground, ground
from render.layout import Box, Wish, arrange, berth
from render.palette import GOLD, colour
from render.text import TITLE, Style, measure
from render.windows import WHOLE, Window
from render.words import drawable, told_apart

ALL_FIT = 60  # territories
NAME, REGION = Style(20, halo=True), Style(20, colour(GOLD, 0.36), TITLE, spacing=1.5, halo=True)
CROWN, BADGE, LINE = 12, 34, 22  # heights, from the top of a label down
NAME_WIDTH = 150
_ATTEMPTS = 3
_ROOM = 0.46  # the share of a window that labels may fill


class Size(IntEnum):
    """Each holds what the one before it does."""

    NAME = 0
    MEN = 1
    DETAIL = 2


class Label(NamedTuple):
    box: Box
    size: Size
    head: tuple[int, int]  # the middle of its first line
    pointer: tuple[int, int] | None  # to its territory, where it does not stand on it


class Lettering(NamedTuple):
    labels: dict[int, Label]
    regions: dict[int, Box]

    def details(self, territory: int) -> bool:
        return territory in self.labels and self.labels[territory].size == Size.DETAIL

    @property
    def boxes(self) -> list[Box]:
        return [*(label.box for label in self.labels.values()), *self.regions.values()]


@once(200)
def names(map_: Map) -> list[str]:
    """As they are drawn."""
    full = tuple(drawable(territory.name) for territory in map_.board.territories)
    return [name for name, _ in told_apart(full, NAME, NAME_WIDTH, NAME.size)]


@once(200)
def region_names(map_: Map) -> list[str]:
    full = tuple(drawable(region) for region in map_.board.regions)
    return [name for name, _ in told_apart(full, REGION, 260, REGION.size)]


@once(200)
def name_tags(map_: Map) -> Lettering:
    """Names alone, for a map with no game on it."""
    land = ground(map_, WHOLE)
    labels = _place(map_, land, dict.fromkeys(land.anchors, Size.NAME), {}, frozenset(), 78)
    return Lettering(labels, _regions(map_, land, labels))


@once(512)
def lettering(
    map_: Map, window: Window, capitals: frozenset[int], focus: tuple[int, ...] = (), around: tuple[int, ...] = ()
) -> Lettering:
    """Labels for all in sight: in detail for the focus and those around it, earliest first, while there is room."""
    land = ground(map_, window)
    sizes = {territory: Size.DETAIL for territory in (*focus, *around) if territory in land.anchors}
    if len(land.anchors) <= ALL_FIT:
        sizes |= {territory: Size.MEN for territory in land.anchors if territory not in sizes}
    if not focus:
        labels = _place(map_, land, sizes, {}, capitals, 240)
        return Lettering(labels, _regions(map_, land, labels))
    weights = dict.fromkeys(around, 1.5) | dict.fromkeys(focus, 3.0) | {focus[0]: 8.0}
    for _ in range(_ATTEMPTS):
        labels = _place(map_, land, sizes, weights, capitals, 132)
        # A smaller label close by is better than a full one at the end of a long pointer.
        strays = [each for each in sizes if each != focus[0] and _strays(labels.get(each), weights.get(each, 1))]
        if not strays:
            break
        sizes = {each: Size(size - (each in strays)) for each, size in sizes.items() if size - (each in strays)}
    return Lettering(labels, _regions(map_, land, labels))


def _strays(label: Label | None, weight: float) -> bool:
    return not label or bool(label.pointer and dist(label.head, label.pointer) > 50 + 15 * weight)


def _place(
    map_: Map,
    land: Ground,
    sizes: Mapping[int, Size],
    weights: Mapping[int, float],
    capitals: frozenset[int],
    reach: int,
) -> dict[int, Label]:
    wishes, room = [], _ROOM * land.cells.size * CELL**2
    for territory, size in sizes.items():
        width = max(measure(names(map_)[territory], NAME) + 4, (0, BADGE_WIDTH, DETAIL_WIDTH)[size])
        height = (LINE, BADGE + LINE, BADGE + LINE + 26)[size] + CROWN * (territory in capitals)
        if (room := room - width * height) > 0:
            wishes.append(Wish(territory, width, height, reach, weights.get(territory, 1)))
    labels = {}
    for territory, box in (arrange(land, wishes) if wishes else {}).items():
        head = box.centre[0], box.top + CROWN * (territory in capitals) + (BADGE if sizes[territory] else LINE) // 2
        labels[territory] = Label(box, sizes[territory], head, _pointer(land, territory, box, head))
    return labels


def _pointer(land: Ground, territory: int, box: Box, head: tuple[int, int]) -> tuple[int, int] | None:
    """A little way into the territory, on the line to its heart."""
    (x, y), heart = box.centre, land.anchors[territory]
    under = land.cells[box.top // CELL : y // CELL + 3, x // CELL - 3 : x // CELL + 4]
    own, foreign = (under == territory).mean(), ((under < LANE) & (under != territory)).mean()
    if own > max(0.2, foreign) or (abs(heart[0] - x) < 36 and box.top < heart[1] < box.bottom):
        return None
    line = np.linspace(head, heart, int(dist(head, heart)) // CELL + 2).astype(int)
    inside = land.cells[line[:, 1] // CELL, line[:, 0] // CELL] == territory
    clear = ((line < box[:2]) | (line > box[2:])).any(axis=1)
    deep = line[inside & clear][2:]
    return (int(deep[0, 0]), int(deep[0, 1])) if len(deep) else heart


def _spanning(a: tuple[int, int], b: tuple[int, int]) -> Box:
    return Box(min(a[0], b[0]) - 4, min(a[1], b[1]) - 4, max(a[0], b[0]) + 4, max(a[1], b[1]) + 4)


def _regions(map_: Map, land: Ground, labels: dict[int, Label]) -> dict[int, Box]:
    taken, found = [label.box for label in labels.values()], dict[int, Box]()
    taken += [Box.around(*anchor, 90, 36) for territory, anchor in land.anchors.items() if territory not in labels]
    taken += [_spanning(label.head, label.pointer) for label in labels.values() if label.pointer]
    for region, (name, members) in enumerate(zip(region_names(map_), map_.board.members, strict=True)):
        if box := berth(land, members, measure(name, REGION) + 28, LINE, [*taken, *found.values()]):
            found[region] = box
    return found
