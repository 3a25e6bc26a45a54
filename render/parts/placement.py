"""Where each territory's pieces stand in one picture, and the ways that arrows take between them."""

from game.board import Map
from game.view import View
from render.labels.badges import DETAIL_WIDTH, army_badges
from render.labels.crowding import SMALL_EMBLEM, Pieces, squeeze_in
from render.labels.metrics import USUAL
from render.labels.place_names import name_sizes, names
from render.labels.placer import LabelLayout, Size
from render.map.arrows import ArrowPath, Endpoint, arrow_path
from render.map.grid import grid_of
from render.map.windows import Window, geometry_of

EMBLEM = 32  # on a label that has no figures
_OFF_MAP = 280  # the length of each half of an arrow that goes round the back of the world


class Placement:
    """With no layout there are only emblems."""

    def __init__(self, map_: Map, view: View, window: Window, layout: LabelLayout | None) -> None:
        self._map, self._window = map_, window
        self.labels, regions, self.metrics = layout or LabelLayout({}, {})
        self.regions = regions if view.rules.region_percent else {}
        self.anchors, self.names = grid_of(map_, window).anchors, names(map_) if layout else []
        rest = {each: anchor for each, anchor in self.anchors.items() if each not in self.labels}
        self.army_badges = army_badges(view, self.labels, self.metrics)
        self.army_badges |= army_badges(view, rest if layout else (), USUAL, brief=True)
        taken = LabelLayout(self.labels, self.regions).boxes
        sizes = name_sizes(map_) if layout else []
        self.pieces = squeeze_in(view, window, rest, self.army_badges, sizes, taken) if rest else Pieces({}, {}, {})
        self.badge_spots = {each: self.anchors[each] for each in self.pieces.badges}
        self.badge_spots |= {each: label.head for each, label in self.labels.items() if each in self.army_badges}

    def endpoint(self, territory: int) -> Endpoint:
        """At its label, or else at its centre, which may be out of sight."""
        label, metrics = self.labels.get(territory), self.metrics
        half = (
            self.army_badges[territory].width
            if territory in self.badge_spots
            else metrics(EMBLEM)
            if label
            else SMALL_EMBLEM
        ) / 2
        if label and not label.pointer:
            detailed = label.size == Size.DETAIL and territory in self.badge_spots
            foot = (metrics(DETAIL_WIDTH) if detailed else metrics.width(self.names[territory])) / 2
            below = metrics.badge / 2 + metrics.height(self.names[territory]) + metrics.strip * detailed
            return Endpoint(complex(*label.head), max(half, SMALL_EMBLEM), metrics.badge / 2, below, foot)
        at = complex(*(self.anchors.get(territory) or self._window.project(geometry_of(self._map).centres[territory])))
        depth = min(half, USUAL.badge / 2)
        return Endpoint(at) if label else Endpoint(at, half, depth, depth)

    def arrow_paths(self, source: int, target: int, marked: bool = False) -> list[ArrowPath]:
        """One arrow, or two where the way wraps round. `marked` keeps clear of an order's mark on the target."""
        start, end = self.endpoint(source), self.endpoint(target)
        from_east = start.at.real > end.at.real
        if marked and from_east and end.foot:
            end = end._replace(side=end.side + self.metrics.badge)
        if (source, target) not in geometry_of(self._map).wrapping:
            return [arrow_path(start, end)]
        way = _OFF_MAP if from_east else -_OFF_MAP
        return [arrow_path(start, self._beyond(start, way)), arrow_path(self._beyond(end, -way), end)]

    def _beyond(self, endpoint: Endpoint, way: int) -> Endpoint:
        """So far east or west of it, or at the window's edge if that comes first."""
        x, width = endpoint.at.real, self._window.width
        return Endpoint(endpoint.at + (min(max(way, -x), width - x) if 0 < x < width else way))
