"""A position on the map: the land in its owners' colours, with arrows and labels laid over it."""

from collections.abc import Collection, Mapping, Sequence

from game.board import Map
from game.events import Battle
from game.rules import NEUTRAL
from game.view import View
from render.arrows import Arrow, Flight, Stop, draw_arrow, flight
from render.canvas import Canvas
from render.counters import DETAIL_WIDTH, Counter, counter, draw_details
from render.crowd import PIP, Part, Piece, squeeze_in
from render.gauge import USUAL, Gauge
from render.ground import ground
from render.labels import REGION, Label, Lettering, Size, names, region_names
from render.palette import ink_of
from render.plate import printed
from render.text import CENTRE, measure, write
from render.tokens import compass_rose, cross, emblem, pointer
from render.windows import FOOTER, Window, survey

_EMBLEM = 32  # where there are no figures to go with it
_OFF_MAP = 280  # the length of each half of an arrow that goes round the back of the world


def furnish(canvas: Canvas, map_: Map, window: Window, lettering: Lettering, holders: Mapping[int, int]) -> None:
    """The compass rose, and the regions' names, each with the emblem of a leader who holds it all."""
    if rose := ground(map_, window).rose:
        canvas.stamp(compass_rose(), *rose)
    for region, box in lettering.regions.items():
        (x, y), held = box.centre, region in holders
        width = write(canvas, region_names(map_)[region], x + 13 * held, y, REGION, CENTRE)
        if held:
            canvas.stamp(emblem(holders[region], PIP), x - width / 2 - 2, y)


def point_out(canvas: Canvas, label: Label) -> None:
    if label.pointer:
        x, y = label.head
        canvas.stamp(pointer(label.pointer[0] - x, label.pointer[1] - y), x, y)


def _holders(view: View) -> dict[int, int]:
    owners = ({view.owners[member] for member in members} for members in view.board.members)
    return {region: min(each) for region, each in enumerate(owners) if len(each) == 1 and NEUTRAL not in each}


class Scene:
    """With no lettering it shows owners alone."""

    def __init__(
        self,
        map_: Map,
        view: View,
        window: Window,
        lettering: Lettering | None,
        battles: Sequence[Battle] = (),
        selected: Collection[int] = (),
    ) -> None:
        self.map, self.view, self.window = map_, view, window
        self.anchors, self.names = ground(map_, window).anchors, names(map_) if lettering else []
        regions = bool(lettering and view.rules.region_percent)
        self.lettering = lettering or Lettering({}, {})
        if not regions:
            self.lettering = self.lettering._replace(regions={})
        self.counters = {each: found for each in self.anchors if lettering and (found := self._counter(each))}
        self.pieces = self._crowd()
        self.badges = {
            piece.territory: self.anchors[piece.territory] for piece in self.pieces if piece.part is Part.BADGE
        }
        self.badges |= {each: label.head for each, label in self.lettering.labels.items() if each in self.counters}
        # The first to lose a territory this round is the one who had it before.
        lost = {battle.target: battle.defender for battle in reversed(battles) if battle.won}
        self.whole = printed(
            map_,
            window,
            [ink_of(owner) for owner in view.owners],
            regions=regions,
            lit=[*lost, *selected],
            striped={each: ink_of(owner) for each, owner in lost.items() if owner != view.owners[each]},
            # An onlooker sees no figures anywhere, so mist would tell them nothing.
            misty=[each for each, land in enumerate(view.lands) if land is None and view.seat is not None],
        )
        self.canvas = self.whole.part(0, 0, window.width, window.height)
        self.footer = self.whole.part(0, window.height, window.width, FOOTER)
        furnish(self.canvas, map_, window, self.lettering, _holders(view))
        for battle in sorted(battles, key=lambda battle: battle.won):
            self._attack(battle)

    def _counter(self, territory: int) -> Counter | None:
        labelled = territory in self.lettering.labels
        return counter(self.view, territory, self.lettering.gauge if labelled else USUAL, brief=not labelled)

    def _crowd(self) -> list[Piece]:
        rest = {each: anchor for each, anchor in self.anchors.items() if each not in self.lettering.labels}
        return squeeze_in(self.view, self.window, rest, self.counters, self.names, self.lettering.boxes) if rest else []

    def _stop(self, territory: int) -> Stop:
        label, gauge = self.lettering.labels.get(territory), self.lettering.gauge
        half = (self.counters[territory].width if territory in self.badges else gauge(_EMBLEM) if label else PIP) / 2
        if label and not label.pointer:
            detailed = label.size == Size.DETAIL and territory in self.badges
            foot = (gauge(DETAIL_WIDTH) if detailed else measure(self.names[territory], gauge.name)) / 2
            below = gauge.badge / 2 + gauge.line + (gauge.strip if detailed else -2)
            return Stop(complex(*label.head), max(half, PIP), gauge.badge / 2, below, foot)
        at = complex(*(self.anchors.get(territory) or self.window.project(survey(self.map).hearts[territory])))
        depth = min(half, USUAL.badge / 2)
        return Stop(at) if label else Stop(at, half, depth, depth)

    def flights(self, source: int, target: int, marked: bool = False) -> list[Flight]:
        """The way between neighbours: one arrow, or two where it goes round the back of the world."""
        start, end = self._stop(source), self._stop(target)
        if marked and self.view.owns(target) and start.at.real > end.at.real and end.side > PIP:
            end = end._replace(side=end.side + self.lettering.gauge.badge - 6)  # clear of its order's mark
        if not any(lane.wraps and {source, target} == set(lane.between) for lane in self.map.sea_lanes):
            return [flight(start, end)]
        way = _OFF_MAP if start.at.real > end.at.real else -_OFF_MAP
        return [flight(start, self._beyond(start, way)), flight(self._beyond(end, -way), end)]

    def _beyond(self, stop: Stop, way: int) -> Stop:
        """So far east or west of it, or at the window's edge if that comes first."""
        x = stop.at.real + way
        return Stop(
            complex(min(max(x, 0), self.window.width) if 0 < stop.at.real < self.window.width else x, stop.at.imag)
        )

    def _attack(self, battle: Battle) -> None:
        bold = Arrow.BOLD if ground(self.map, self.window).span > 62 else Arrow.SMALL
        for way in self.flights(battle.source, battle.target):
            if not battle.won:
                way = way._replace(tip=way.tip + (way.tail - way.tip) * 8 / abs(way.tail - way.tip))
            draw_arrow(self.canvas, way, battle.attacker, bold if battle.won else Arrow.SPENT)
        if not battle.won:
            self.canvas.stamp(cross(), way.tip.real, way.tip.imag)

    def draw_captions(self) -> None:
        """All of the labels but their badges, which go on last."""
        for label in self.lettering.labels.values():
            point_out(self.canvas, label)
        for territory, part, _ in self.pieces:
            if part is Part.NAME:
                self._name(territory, *self.anchors[territory], USUAL)
            elif part is Part.EMBLEM:
                self._emblem(territory, *self.anchors[territory], PIP)
        gauge = self.lettering.gauge
        for territory, (box, size, (x, y), _) in self.lettering.labels.items():
            self._name(territory, x, y, gauge)
            if territory not in self.counters and self.view.owners[territory] != NEUTRAL:
                self._emblem(territory, x, y + 1, gauge(_EMBLEM))
            if size == Size.DETAIL:
                draw_details(self.canvas, self.view, territory, x, box.bottom - gauge.strip // 2, gauge)

    def draw_badges(self) -> None:
        for territory, place in self.badges.items():
            self.counters[territory].draw(self.canvas, *place)

    def _name(self, territory: int, x: int, y: int, gauge: Gauge) -> None:
        write(self.canvas, self.names[territory], x, y + (gauge.badge + gauge.line) // 2 - 1, gauge.name, CENTRE)

    def _emblem(self, territory: int, x: int, y: int, size: int) -> None:
        self.canvas.stamp(emblem(self.view.owners[territory], size, self.view.is_capital(territory)), x, y)
