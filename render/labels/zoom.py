"""The window and the labels for a focus. Placing labels is slow, so a zoom's own are used wherever they serve."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from math import dist

from game.board import Map
from game.rules import Rules
from game.view import View
from render.cache import MAPS, interned, shared_cache
from render.drawing.boxes import Box
from render.labels.badges import DETAIL_WIDTH
from render.labels.crowding import armed_front, on_front
from render.labels.metrics import LARGE, USUAL, LabelMetrics
from render.labels.placer import ALL_FIT, NEAR, Label, LabelLayout, LabelPlacer, Size, close_labels
from render.map.base_map import base_map
from render.map.grid import grid_of
from render.map.windows import WHOLE, Window, geometry_of
from render.map.zooms import MARGIN, nearby, window_for, zooms

_FEW = 12  # territories; in a larger focus, the fronts get their details first
_MOST_DETAILED, _MOST_LABELLED = 26, 36  # in a crowded window the rest get what fits, as on the overview
_REACH = 132  # from its territory, that a label may go
_ROOMY = 158  # the span of territories that take large labels


def zoom_for(map_: Map, view: View, focus: Sequence[int], selected: int | None = None) -> tuple[Window, LabelLayout]:
    """Zoomed to the focus; or to the selected territory, where the focus is too large to show it in detail."""
    capitals, held = frozenset(view.capitals.values()), list(dict.fromkeys(focus))
    if len(held) > _FEW:
        held.sort(key=lambda each: (each in capitals, armed_front(view, each), on_front(view, each)), reverse=True)
    window = window_for(map_, held)
    if selected is None:
        return window, _layout_for(map_, window, held, capitals, frozenset(view.mine))
    if held == [selected] or grid_of(map_, window).anchors.keys() >= nearby(map_, [selected]):
        # With room for a crown and a mark everywhere, a territory's labels serve every game.
        everywhere = range(len(map_.shapes))
        layout = _layout_for(map_, window, held, everywhere, everywhere)
        if held == [selected] or layout.details(selected):
            return window, layout
    return zoom_for(map_, view, [selected], selected)


def preparations(map_: Map, rules: Rules) -> Iterator[Callable[[], object]]:
    """The terrain that each window's first picture would otherwise wait for, a step for each."""
    map_ = interned(map_)
    for window in WHOLE, *zooms(map_):
        yield partial(base_map, map_, window, bool(rules.region_percent))


def _layout_for(
    map_: Map, window: Window, focus: Sequence[int], capitals: Collection[int], marked: Collection[int]
) -> LabelLayout:
    anchors = grid_of(map_, window).anchors
    around = sorted({there for here in focus for there in map_.board.neighbours[here]}.difference(focus))
    wanted = [each for each in (*focus, *around) if each in anchors]
    metrics = LARGE if geometry_of(map_).span(wanted or anchors) * window.scale > _ROOMY else USUAL
    if len(focus) > _FEW and _crowded(map_, window):
        wanted = LabelPlacer(map_, window, metrics).thinned(wanted, Size.MEN)[:_MOST_LABELLED]
    layout = _with_details(_default_layout(map_, window, metrics), window, wanted)
    if not layout.strays(wanted) and (len(focus) > _FEW or all(map(layout.details, focus))):
        return layout
    return _custom_layout(map_, window, metrics, tuple(wanted), len(set(focus).intersection(wanted)), capitals, marked)


def _crowded(map_: Map, window: Window) -> bool:
    """Too many territories are in sight for each to have a label."""
    return len(grid_of(map_, window).anchors) > ALL_FIT * window.width / WHOLE.width


@shared_cache(4 * MAPS)
def _default_layout(map_: Map, window: Window, metrics: LabelMetrics) -> LabelLayout:
    """Labels that suit any position, with room for a crown and a mark on each. Those at the edge give way."""
    anchors, inner = grid_of(map_, window).anchors, window.holds(geometry_of(map_).centres, MARGIN)
    placer, labels = LabelPlacer(map_, window, metrics, anchors, anchors), dict[int, Label]()
    if _crowded(map_, window):
        return placer.finish(labels)
    order = sorted(anchors, key=lambda each: dist(anchors[each], (window.width / 2, window.height / 2)))
    sizes = {each: Size.DETAIL if inner[each] else Size.MEN for each in order}
    weights = {each: 3.0 if inner[each] else 1.0 for each in order}
    for _ in range(3):
        labels = placer.place(sizes, weights, _REACH, close_labels(labels))
        if not (strays := LabelLayout(labels, {}, metrics).strays(order)):
            break
        # Next time they are smaller, and push back harder.
        sizes |= dict.fromkeys(strays, Size.MEN)
        weights |= {each: weights[each] * 3 for each in strays}
    return placer.finish(labels)


@shared_cache(2 * MAPS)
def _custom_layout(
    map_: Map,
    window: Window,
    metrics: LabelMetrics,
    wanted: tuple[int, ...],
    focus: int,
    capitals: Collection[int],
    marked: Collection[int],
) -> LabelLayout:
    """While there is room, details for the first `focus` of the wanted, and then for the others."""
    placer, default = LabelPlacer(map_, window, metrics, capitals, marked), _default_layout(map_, window, metrics)
    weights = dict.fromkeys(wanted, 1.5) | dict.fromkeys(wanted[:focus], 3.0) | dict.fromkeys(wanted[:1], 8.0)
    rest, most = ((), _FEW) if _crowded(map_, window) else (placer.grid.anchors, _MOST_DETAILED)
    # Smaller labels close by are better than full ones at the end of long pointers.
    for detailed in (count for count in (len(wanted), focus, 1) if count <= most):
        sizes = dict.fromkeys((*wanted, *rest), Size.MEN) | dict.fromkeys(wanted[:detailed], Size.DETAIL)
        layout = LabelLayout(placer.place(sizes, weights, _REACH, close_labels(default.labels)), {}, metrics)
        if not layout.strays(wanted[1:]):
            break
    return placer.finish(_with_details(layout, window, wanted).labels, default.regions)


def _with_details(layout: LabelLayout, window: Window, wanted: Sequence[int]) -> LabelLayout:
    """Details for the wanted that have room for them where they stand, and for no others."""
    metrics, labels = layout.metrics, dict[int, Label]()
    for territory, label in layout.labels.items():
        if territory in wanted:
            labels[territory] = label
        elif label.stray < NEAR:
            bottom = label.box.bottom - metrics.strip * (label.size == Size.DETAIL)
            labels[territory] = Label(Box(*label.box[:3], bottom), Size.MEN, label.head, label.pointer)
    for territory in wanted:
        if territory in labels and (label := labels[territory]).size == Size.MEN:
            (left, top, right, bottom), half = label.box, metrics(DETAIL_WIDTH) // 2 + 1
            box = Box(min(left, label.head[0] - half), top, max(right, label.head[0] + half), bottom + metrics.strip)
            others = (other.box for other in labels.values() if other is not label)
            if box.within(window.width, window.height) and not any(map(box.meets, others)):
                labels[territory] = label._replace(box=box, size=Size.DETAIL)
    grown = [labels[each].box for each in wanted if labels.get(each) is not layout.labels.get(each)]
    return LabelLayout(
        labels, {each: box for each, box in layout.regions.items() if not any(map(box.meets, grown))}, metrics
    )
