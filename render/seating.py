"""Where each territory's pieces stand in one picture, and the ways that arrows take between them."""

from game.board import Map
from game.view import View
from render.arrows import Flight, Stop, flight
from render.captions import name_sizes, names
from render.counters import DETAIL_WIDTH, counters
from render.crowd import PIP, Pieces, squeeze_in
from render.gauge import USUAL
from render.ground import ground
from render.labels import Lettering, Size
from render.windows import Window, survey

EMBLEM = 32  # on a label that has no figures
_OFF_MAP = 280  # the length of each half of an arrow that goes round the back of the world


class Seating:
    """With no lettering there are only emblems."""

    def __init__(self, map_: Map, view: View, window: Window, lettering: Lettering | None) -> None:
        self._map, self._window = map_, window
        self.labels, regions, self.gauge = lettering or Lettering({}, {})
        self.regions = regions if view.rules.region_percent else {}
        self.anchors, self.names = ground(map_, window).anchors, names(map_) if lettering else []
        rest = {each: anchor for each, anchor in self.anchors.items() if each not in self.labels}
        self.counters = counters(view, self.labels, self.gauge)
        self.counters |= counters(view, rest if lettering else (), USUAL, brief=True)
        taken = Lettering(self.labels, self.regions).boxes
        sizes = name_sizes(map_) if lettering else []
        self.pieces = squeeze_in(view, window, rest, self.counters, sizes, taken) if rest else Pieces({}, {}, {})
        self.badges = {each: self.anchors[each] for each in self.pieces.badges}
        self.badges |= {each: label.head for each, label in self.labels.items() if each in self.counters}

    def stop(self, territory: int) -> Stop:
        """At its label, or else at its heart, which may be out of sight."""
        label, gauge = self.labels.get(territory), self.gauge
        half = (self.counters[territory].width if territory in self.badges else gauge(EMBLEM) if label else PIP) / 2
        if label and not label.pointer:
            detailed = label.size == Size.DETAIL and territory in self.badges
            foot = (gauge(DETAIL_WIDTH) if detailed else gauge.width(self.names[territory])) / 2
            below = gauge.badge / 2 + gauge.height(self.names[territory]) + gauge.strip * detailed
            return Stop(complex(*label.head), max(half, PIP), gauge.badge / 2, below, foot)
        at = complex(*(self.anchors.get(territory) or self._window.project(survey(self._map).hearts[territory])))
        depth = min(half, USUAL.badge / 2)
        return Stop(at) if label else Stop(at, half, depth, depth)

    def flights(self, source: int, target: int, marked: bool = False) -> list[Flight]:
        """One arrow, or two where the way wraps round. `marked` keeps clear of an order's mark on the target."""
        start, end = self.stop(source), self.stop(target)
        from_east = start.at.real > end.at.real
        if marked and from_east and end.foot:
            end = end._replace(side=end.side + self.gauge.badge)
        if (source, target) not in survey(self._map).wrapping:
            return [flight(start, end)]
        way = _OFF_MAP if from_east else -_OFF_MAP
        return [flight(start, self._beyond(start, way)), flight(self._beyond(end, -way), end)]

    def _beyond(self, stop: Stop, way: int) -> Stop:
        """So far east or west of it, or at the window's edge if that comes first."""
        x, width = stop.at.real, self._window.width
        return Stop(stop.at + (min(max(way, -x), width - x) if 0 < x < width else way))
