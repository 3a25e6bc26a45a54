"""Choosing what to show of territories that have no label of their own, as on a large map."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from game.rules import NEUTRAL
from game.view import View
from render.counters import Counter
from render.gauge import USUAL
from render.layout import Box, clashes
from render.text import measure
from render.windows import Window

PIP = 22
_AIR = 9  # around the figures that matter less, which keeps a full map calm


class Part(Enum):
    NAME = auto()
    EMBLEM = auto()
    BADGE = auto()


class Piece(NamedTuple):
    territory: int
    part: Part
    box: Box


def on_front(view: View, territory: int) -> bool:
    owners = view.owners
    owner = owners[territory]
    return owner != NEUTRAL and any(owners[there] != owner for there in view.board.neighbours[territory])


def squeeze_in(
    view: View,
    window: Window,
    anchors: Mapping[int, tuple[int, int]],
    counters: Mapping[int, Counter],
    names: Sequence[str],
    taken: Sequence[Box],
) -> list[Piece]:
    """What fits, in this order: the armies on capitals and fronts, emblems, the other figures, names."""
    urgent, emblems, calm, captions = (list[Piece]() for _ in range(4))
    for territory in sorted(anchors, key=lambda each: _rank(view, each), reverse=True):
        (x, y), (capital, men) = anchors[territory], _rank(view, territory)
        crown = USUAL.crown * capital
        if counter := counters.get(territory):
            air = 0 if capital or (men > 1 and on_front(view, territory)) else _AIR
            across, down = counter.width // 2 + air, USUAL.badge // 2 + air
            box = Box(x - across, y - down - crown, x + across, y + down)
            (calm if air else urgent).append(Piece(territory, Part.BADGE, box))
        if view.owners[territory] != NEUTRAL:
            box = Box(x - PIP // 2, y - PIP // 2 - crown, x + PIP // 2, y + PIP // 2)
            emblems.append(Piece(territory, Part.EMBLEM, box))
        if names:
            half, top = measure(names[territory], USUAL.name) // 2 + 4, y + USUAL.badge // 2
            # The room above it too must be its own, or it would be read with another's badge.
            captions.append(Piece(territory, Part.NAME, Box(x - half, top - _AIR, x + half, top + USUAL.line)))
    pieces = _fitting([*urgent, *emblems, *calm, *captions], taken, window)
    badged = {piece.territory for piece in pieces if piece.part is Part.BADGE}
    return [piece for piece in pieces if piece.part is not Part.EMBLEM or piece.territory not in badged]


def _rank(view: View, territory: int) -> tuple[bool, int]:
    land = view.lands[territory]
    return view.is_capital(territory), land.men if land else 0


def _fitting(wanted: Sequence[Piece], taken: Sequence[Box], window: Window) -> list[Piece]:
    """First come, first served. A territory's own pieces never bar each other."""
    every = [*(piece.box for piece in wanted), *taken]
    boxes = np.array([edge for box in every for edge in box], np.int16).reshape(-1, 4)
    owners = np.array([*(piece.territory for piece in wanted), *[-1] * len(taken)], np.int16)
    clash = clashes(boxes, 1) & (owners[:, None] != owners)
    barred = clash[len(wanted) :].any(axis=0) | (boxes[:, :2] < 0).any(axis=1)
    barred |= (boxes[:, 2:] > (window.width, window.height)).any(axis=1)
    fits = []
    for index, piece in enumerate(wanted):
        if not barred[index]:
            fits.append(piece)
            barred |= clash[index]
    return fits
