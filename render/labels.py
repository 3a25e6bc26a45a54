"""Which territories get a label in a window, how large, and where."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from game.board import Map
from render.cache import once
from render.ground import CELL, Ground, ground
from render.layout import Box, Wish, arrange, berth, clashes
from render.palette import GOLD, colour
from render.text import TITLE, Style, measure
from render.windows import WHOLE, Window
from render.words import drawable, told_apart

ALL_FIT = 60  # territories
NAME, REGION = Style(20, halo=True), Style(20, colour(GOLD, 0.36), TITLE, spacing=1.5)
CROWN, BADGE, LINE = 6, 34, 22  # heights, from the top of a label down
BADGE_WIDTH, DETAIL_WIDTH, NAME_WIDTH = 100, 164, 150
_ROOM = 0.36  # the share of a window that labels may fill


class Size(IntEnum):
    """Each holds what the one before it does."""

    NAME = 0
    MEN = 1
    DETAIL = 2


class Label(NamedTuple):
    box: Box
    size: Size
    pointer: tuple[int, int] | None  # to its territory, where it does not stand on it

    @property
    def badge(self) -> tuple[int, int]:
        return self.box.centre[0], self.box.top + CROWN + BADGE // 2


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


@once(512)
def lettering(map_: Map, window: Window, size: Size, detailed: tuple[int, ...] = ()) -> Lettering:
    """Labels of a size for all in sight, and larger ones for the `detailed`, earliest first while there is room."""
    land = ground(map_, window)
    sizes = {territory: Size.DETAIL for territory in detailed if territory in land.anchors}
    if len(land.anchors) <= ALL_FIT or size == Size.NAME:
        sizes |= {territory: size for territory in land.anchors if territory not in sizes}
    wishes = [_wish(names(map_)[territory], territory, each, window) for territory, each in sizes.items()]
    if detailed or len(wishes) > ALL_FIT:
        areas = np.cumsum([wish.width * wish.height for wish in wishes])
        wishes = wishes[: np.searchsorted(areas, _ROOM * window.width * window.height)]
    labels = {
        territory: Label(box, sizes[territory], _pointer(land, territory, box))
        for territory, box in (arrange(land, wishes) if wishes else {}).items()
    }
    return Lettering(labels, _regions(map_, land, labels))


def _wish(name: str, territory: int, size: Size, window: Window) -> Wish:
    width = max(measure(name, NAME) + 4, (0, BADGE_WIDTH, DETAIL_WIDTH)[size])
    height = (LINE, CROWN + BADGE + LINE, CROWN + BADGE + 2 * LINE + 4)[size]
    return Wish(territory, width, height, (70, 210 if window == WHOLE else 110, 240)[size])


def _pointer(land: Ground, territory: int, box: Box) -> tuple[int, int] | None:
    (x, y), (anchor_x, anchor_y) = box.centre, land.anchors[territory]
    under = land.cells[y // CELL - 1 : y // CELL + 2, x // CELL - 2 : x // CELL + 3]
    covered = abs(anchor_x - x) < 36 and box.top < anchor_y < box.bottom
    return None if covered or (under == territory).mean() > 0.4 else (anchor_x, anchor_y)


def _regions(map_: Map, land: Ground, labels: dict[int, Label]) -> dict[int, Box]:
    taken, found = [label.box for label in labels.values()], dict[int, Box]()
    taken += [Box.around(*anchor, 90, 36) for territory, anchor in land.anchors.items() if territory not in labels]
    for region, (name, members) in enumerate(zip(region_names(map_), map_.board.members, strict=True)):
        if box := berth(land, members, measure(name, REGION) + 28, LINE, [*taken, *found.values()]):
            found[region] = box
    return found


def squeeze(taken: Sequence[Box], wanted: Sequence[tuple[int, Box]], window: Window) -> list[bool]:
    """Which of the wanted boxes fit, first come first served. Those of one territory may overlap."""
    boxes = np.array([*(box for _, box in wanted), *taken], np.int16).reshape(-1, 4)
    owners = np.array([*(territory for territory, _ in wanted), *[-1] * len(taken)], np.int16)
    clash = clashes(boxes, 1) & (owners[:, None] != owners)
    barred = clash[len(wanted) :].any(axis=0) | (boxes[:, :2] < 0).any(axis=1)
    barred |= (boxes[:, 2:] > (window.width, window.height)).any(axis=1)
    fits = []
    for index in range(len(wanted)):
        fits.append(not barred[index])
        if fits[-1]:
            barred |= clash[index]
    return fits
