"""A position on the map: the land in its owners' colours, with arrows and labels laid over it."""

from cmath import phase, rect
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from game.board import Map
from game.events import Battle
from game.rules import NEUTRAL
from game.view import View
from render.arrows import Arrow, Flight, draw_arrow
from render.boxes import Box
from render.canvas import Canvas
from render.captions import REGION, region_names
from render.counters import draw_details
from render.crowd import PIP
from render.gauge import USUAL, Gauge, Lines
from render.ground import ground
from render.labels import Label, Lettering, Size
from render.palette import ink_of
from render.plate import printed
from render.seating import EMBLEM, Seating
from render.text import CENTRE, write
from render.tokens import compass_rose, cross, emblem, pointer
from render.windows import FOOTER, Window

_CRAMPED = 62  # the span of territories too small for bold arrows


def furnish(canvas: Canvas, map_: Map, window: Window, regions: Mapping[int, Box], holders: Mapping[int, int]) -> None:
    """The compass rose, and the regions' names, each with the emblem of a leader who holds it all."""
    if rose := ground(map_, window).rose:
        canvas.stamp(compass_rose(), *rose)
    for region, box in regions.items():
        (x, y), held = box.centre, region in holders
        width = write(canvas, region_names(map_)[region], x + 13 * held, y, REGION, CENTRE)
        if held:
            canvas.stamp(emblem(holders[region], PIP), x - width / 2 - 2, y)


def point_out(canvas: Canvas, label: Label) -> None:
    if label.pointer:
        x, y = label.head
        canvas.stamp(pointer(label.pointer[0] - x, label.pointer[1] - y), x, y)


def write_name(canvas: Canvas, name: Lines, x: int, y: int, gauge: Gauge) -> None:
    for row, line in enumerate(name):
        write(canvas, line, x, y + row * gauge.name.size, gauge.name, CENTRE)


def _holders(view: View) -> dict[int, int]:
    owners = ({view.owners[member] for member in members} for members in view.board.members)
    return {region: min(each) for region, each in enumerate(owners) if len(each) == 1 and NEUTRAL not in each}


class Scene:
    """The land and the battles on it. The labels follow, so that other arrows can go under them."""

    def __init__(
        self,
        map_: Map,
        view: View,
        window: Window,
        lettering: Lettering | None,
        battles: Sequence[Battle] = (),
        selected: Collection[int] = (),
    ) -> None:
        self.view, self.seating = view, Seating(map_, view, window, lettering)
        # The first to lose a territory this round is the one who had it before.
        won = [battle for battle in reversed(battles) if battle.won]
        lost = {each: battle.defender for battle in won for each in (battle.target, *battle.surrendered)}
        self.whole = printed(
            map_,
            window,
            [ink_of(owner) for owner in view.owners],
            regions=bool(lettering and view.rules.region_percent),
            lit=[*lost, *selected],
            striped={each: ink_of(owner) for each, owner in lost.items() if owner != view.owners[each]},
            # An onlooker sees no figures anywhere, so mist would tell them nothing.
            misty=[each for each, land in enumerate(view.lands) if land is None and view.seat is not None],
        )
        self.canvas = self.whole.part(0, 0, window.width, window.height)
        self.footer = self.whole.part(0, window.height, window.width, FOOTER)
        furnish(self.canvas, map_, window, self.seating.regions, _holders(view))
        bold = Arrow.BOLD if ground(map_, window).span > _CRAMPED else Arrow.SMALL
        for battle in sorted(battles, key=lambda battle: battle.won):
            for way in self.seating.flights(battle.source, battle.target):
                if battle.won:
                    draw_arrow(self.canvas, way, battle.attacker, bold)
                else:
                    self._repulse(battle, way)

    def _repulse(self, battle: Battle, way: Flight) -> None:
        """It ends in a cross, a little short of the label."""
        tip = way.tip + rect(10, phase(way.tip - self.seating.stop(battle.target).at))
        draw_arrow(self.canvas, way._replace(tip=tip), battle.attacker, Arrow.SPENT)
        self.canvas.stamp(cross(), tip.real, tip.imag)

    def draw_labels(self) -> None:
        seating, gauge = self.seating, self.seating.gauge
        for label in seating.labels.values():
            point_out(self.canvas, label)
        self._draw_pips()
        for territory in seating.pieces.names:
            self._name(territory, *seating.anchors[territory], USUAL)
        for territory, (box, size, (x, y), _) in seating.labels.items():
            self._name(territory, x, y, gauge)
            if territory not in seating.counters and self.view.owners[territory] != NEUTRAL:
                self._emblem(territory, x, y + 1, gauge(EMBLEM))
            if size == Size.DETAIL:
                draw_details(self.canvas, self.view, territory, x, box.bottom - gauge.strip // 2, gauge)
        for territory, place in self.seating.badges.items():
            self.seating.counters[territory].draw(self.canvas, *place)

    def _draw_pips(self) -> None:
        spots = defaultdict(list)
        for territory in self.seating.pieces.emblems:
            if self.view.is_capital(territory):
                self._emblem(territory, *self.seating.anchors[territory], PIP)
            else:
                spots[self.view.owners[territory]].append(self.seating.anchors[territory])
        for owner, each in spots.items():
            self.canvas.scatter(emblem(owner, PIP), each)

    def _name(self, territory: int, x: int, y: int, gauge: Gauge) -> None:
        write_name(self.canvas, self.seating.names[territory], x, y + (gauge.badge + gauge.line) // 2 - 1, gauge)

    def _emblem(self, territory: int, x: int, y: int, size: int) -> None:
        self.canvas.stamp(emblem(self.view.owners[territory], size, self.view.is_capital(territory)), x, y)
