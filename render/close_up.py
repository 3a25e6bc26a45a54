"""The window and the labels for a focus. Placing labels is slow, so a zoom's own are used wherever they serve."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from math import dist

from game.board import Map
from game.rules import Rules
from game.view import View
from render.boxes import Box
from render.cache import MAPS, first_copy, once
from render.counters import DETAIL_WIDTH
from render.crowd import armed_front, on_front
from render.gauge import LARGE, USUAL, Gauge
from render.ground import ground
from render.labels import ALL_FIT, NEAR, Label, Lettering, Sheet, Size, settled
from render.plate import plate
from render.windows import WHOLE, Window, survey
from render.zooms import MARGIN, nearby, window_for, zooms

_FEW = 12  # territories; in a larger focus, the fronts get their details first
_MOST_DETAILED, _MOST_LABELLED = 26, 36  # in a crowded window the rest get what fits, as on the overview
_REACH = 132  # from its territory, that a label may go
_ROOMY = 158  # the span of territories that take large labels


def frame(map_: Map, view: View, focus: Sequence[int], selected: int | None = None) -> tuple[Window, Lettering]:
    """Zoomed to the focus; or to the selected territory, where the focus is too large to show it in detail."""
    capitals, held = frozenset(view.capitals.values()), list(dict.fromkeys(focus))
    if len(held) > _FEW:
        held.sort(key=lambda each: (each in capitals, armed_front(view, each), on_front(view, each)), reverse=True)
    window = window_for(map_, held)
    if selected is None:
        return window, _lettering(map_, window, held, capitals, frozenset(view.mine))
    if held == [selected] or ground(map_, window).anchors.keys() >= nearby(map_, [selected]):
        # With room for a crown and a mark everywhere, a territory's labels serve every game.
        everywhere = range(len(map_.shapes))
        letters = _lettering(map_, window, held, everywhere, everywhere)
        if held == [selected] or letters.details(selected):
            return window, letters
    return frame(map_, view, [selected], selected)


def preparations(map_: Map, rules: Rules) -> Iterator[Callable[[], object]]:
    """The terrain that each window's first picture would otherwise wait for, a step for each."""
    map_ = first_copy(map_)
    for window in WHOLE, *zooms(map_):
        yield partial(plate, map_, window, bool(rules.region_percent))


def _lettering(
    map_: Map, window: Window, focus: Sequence[int], capitals: Collection[int], marked: Collection[int]
) -> Lettering:
    anchors = ground(map_, window).anchors
    around = sorted({there for here in focus for there in map_.board.neighbours[here]}.difference(focus))
    wanted = [each for each in (*focus, *around) if each in anchors]
    gauge = LARGE if survey(map_).span(wanted or anchors) * window.scale > _ROOMY else USUAL
    if len(focus) > _FEW and _crowded(map_, window):
        wanted = Sheet(map_, window, gauge).thinned(wanted, Size.MEN)[:_MOST_LABELLED]
    letters = _suited(_standing(map_, window, gauge), window, wanted)
    if not letters.strays(wanted) and (len(focus) > _FEW or all(map(letters.details, focus))):
        return letters
    return _tailored(map_, window, gauge, tuple(wanted), len(set(focus).intersection(wanted)), capitals, marked)


def _crowded(map_: Map, window: Window) -> bool:
    """Too many territories are in sight for each to have a label."""
    return len(ground(map_, window).anchors) > ALL_FIT * window.width / WHOLE.width


@once(4 * MAPS)
def _standing(map_: Map, window: Window, gauge: Gauge) -> Lettering:
    """Labels that suit any position, with room for a crown and a mark on each. Those at the edge give way."""
    anchors, inner = ground(map_, window).anchors, window.holds(survey(map_).hearts, MARGIN)
    sheet, labels = Sheet(map_, window, gauge, anchors, anchors), dict[int, Label]()
    if _crowded(map_, window):
        return sheet.finish(labels)
    order = sorted(anchors, key=lambda each: dist(anchors[each], (window.width / 2, window.height / 2)))
    sizes = {each: Size.DETAIL if inner[each] else Size.MEN for each in order}
    weights = {each: 3.0 if inner[each] else 1.0 for each in order}
    for _ in range(3):
        labels = sheet.place(sizes, weights, _REACH, settled(labels))
        if not (strays := Lettering(labels, {}, gauge).strays(order)):
            break
        # Next time they are smaller, and push back harder.
        sizes |= dict.fromkeys(strays, Size.MEN)
        weights |= {each: weights[each] * 3 for each in strays}
    return sheet.finish(labels)


@once(2 * MAPS)
def _tailored(
    map_: Map,
    window: Window,
    gauge: Gauge,
    wanted: tuple[int, ...],
    focus: int,
    capitals: Collection[int],
    marked: Collection[int],
) -> Lettering:
    """While there is room, details for the first `focus` of the wanted, and then for the others."""
    sheet, standing = Sheet(map_, window, gauge, capitals, marked), _standing(map_, window, gauge)
    weights = dict.fromkeys(wanted, 1.5) | dict.fromkeys(wanted[:focus], 3.0) | dict.fromkeys(wanted[:1], 8.0)
    rest, most = ((), _FEW) if _crowded(map_, window) else (sheet.land.anchors, _MOST_DETAILED)
    # Smaller labels close by are better than full ones at the end of long pointers.
    for detailed in (count for count in (len(wanted), focus, 1) if count <= most):
        sizes = dict.fromkeys((*wanted, *rest), Size.MEN) | dict.fromkeys(wanted[:detailed], Size.DETAIL)
        letters = Lettering(sheet.place(sizes, weights, _REACH, settled(standing.labels)), {}, gauge)
        if not letters.strays(wanted[1:]):
            break
    return sheet.finish(_suited(letters, window, wanted).labels, standing.regions)


def _suited(letters: Lettering, window: Window, wanted: Sequence[int]) -> Lettering:
    """Details for the wanted that have room for them where they stand, and for no others."""
    gauge, labels = letters.gauge, dict[int, Label]()
    for territory, label in letters.labels.items():
        if territory in wanted:
            labels[territory] = label
        elif label.stray < NEAR:
            bottom = label.box.bottom - gauge.strip * (label.size == Size.DETAIL)
            labels[territory] = Label(Box(*label.box[:3], bottom), Size.MEN, label.head, label.pointer)
    for territory in wanted:
        if territory in labels and (label := labels[territory]).size == Size.MEN:
            (left, top, right, bottom), half = label.box, gauge(DETAIL_WIDTH) // 2 + 1
            box = Box(min(left, label.head[0] - half), top, max(right, label.head[0] + half), bottom + gauge.strip)
            others = (other.box for other in labels.values() if other is not label)
            if box.within(window.width, window.height) and not any(map(box.meets, others)):
                labels[territory] = label._replace(box=box, size=Size.DETAIL)
    grown = [labels[each].box for each in wanted if labels.get(each) is not letters.labels.get(each)]
    return Lettering(
        labels, {each: box for each, box in letters.regions.items() if not any(map(box.meets, grown))}, gauge
    )
