"""Choosing what to show of territories that have no label of their own, as on a large map."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.rules import NEUTRAL
from game.view import View
from render.drawing.boxes import Box, clashes, without_clashes
from render.labels.badges import ArmyBadge
from render.labels.metrics import USUAL
from render.map.windows import Window

SMALL_EMBLEM = 22
_SPACING = 9  # around the figures that matter less, which keeps a full map calm


class Pieces(NamedTuple):
    """The room that each takes, by territory."""

    badges: dict[int, list[int]]
    emblems: dict[int, list[int]]
    names: dict[int, list[int]]


def on_front(view: View, territory: int) -> bool:
    owners = view.owners
    owner = owners[territory]
    return owner != NEUTRAL and any(owners[there] != owner for there in view.board.neighbours[territory])


def armed_front(view: View, territory: int) -> bool:
    land = view.lands[territory]
    return land is not None and land.men > 1 and on_front(view, territory)


def squeeze_in(
    view: View,
    window: Window,
    anchors: Mapping[int, tuple[int, int]],
    army_badges: Mapping[int, ArmyBadge],
    name_sizes: Sequence[tuple[int, int]],
    taken: Sequence[Box],
) -> Pieces:
    """What fits, in this order: the armies on capitals and fronts, emblems, the other figures, names."""
    capitals, men = set(view.capitals.values()), [land.men if land else 0 for land in view.lands]
    order = sorted(anchors, key=lambda each: (each in capitals, men[each]), reverse=True)
    urgent = [each for each in order if each in army_badges and (each in capitals or armed_front(view, each))]
    calmer = army_badges.keys() - urgent
    calm = [each for each in order if each in calmer]
    owned = [each for each in order if view.owners[each] != NEUTRAL]
    named = order if name_sizes else []
    widths, heights = np.array([name_sizes[each] for each in named], int).reshape(-1, 2).T
    half, pieces = USUAL.badge // 2, Pieces({}, {}, {})
    # Each kind: where it is noted, whose it is, half its widths, and its top and bottom from the anchor.
    kinds = [
        (pieces.badges, urgent, [army_badges[each].width // 2 for each in urgent], -half, half),
        (pieces.emblems, owned, SMALL_EMBLEM // 2, -SMALL_EMBLEM // 2, SMALL_EMBLEM // 2),
        (
            pieces.badges,
            calm,
            [army_badges[each].width // 2 + _SPACING for each in calm],
            -half - _SPACING,
            half + _SPACING,
        ),
        # The room above a name too must be its own, or it would be read with another's badge.
        (pieces.names, named, widths // 2 + 4, half - _SPACING, half + heights),
    ]
    places, crowns = np.zeros((len(men), 2), np.int16), np.zeros(len(men), np.int16)
    places[list(anchors)], crowns[list(capitals)] = list(anchors.values()), USUAL.crown
    rows, notes, whose = [], [], []
    for note, territories, across, top, bottom in kinds:
        (x, y), crown = places.take(territories, axis=0).T, crowns.take(territories) * (top < 0)
        rows.append(np.array([x - across, y + top - crown, x + across, y + bottom], np.int16).T)
        notes += [note] * len(territories)
        whose += territories
    boxes = np.concatenate(rows)
    fits = _fitting(boxes, whose, taken, window)
    for index, box in zip(fits, boxes[fits].tolist(), strict=True):
        notes[index][whose[index]] = box
    return pieces._replace(emblems={each: box for each, box in pieces.emblems.items() if each not in pieces.badges})


def _fitting(wanted: NDArray[np.int16], whose: Sequence[int], taken: Sequence[Box], window: Window) -> list[int]:
    """A territory's own pieces never bar each other."""
    boxes, owners = (
        np.concatenate([wanted, np.array(taken, np.int16).reshape(-1, 4)]),
        np.array([*whose, *[-1] * len(taken)], np.int16),
    )
    clash = clashes(boxes, 1) & (owners[:, None] != owners)
    barred = clash[len(wanted) :].any(axis=0) | ((boxes < 0) | (boxes > (window.width, window.height) * 2)).any(axis=1)
    return without_clashes(clash, barred[: len(wanted)])
