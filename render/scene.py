"""A position on the map: the land in its owners' colours, with arrows and labels laid over it."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple

from game.board import Map, Point
from game.events import Battle
from game.rules import NEUTRAL
from game.state import Land
from game.troops import main_troop
from game.view import View
from render.canvas import Canvas, Layer, Sprite, icon, sprite
from render.ground import ROSE, ground
from render.labels import BADGE, LINE, NAME, REGION, Label, Lettering, Size, names, region_names, squeeze
from render.layout import Box
from render.palette import GOLD, IVORY, MUTED, NIGHT, SEA, SLATE, STONE, colour, ink_of
from render.plate import printed
from render.shapes import TROOP_SHAPES, shape, slab
from render.terrain import lane_legs
from render.text import BOLD, CENTRE, Style, measure, write
from render.tokens import Arrow, badge, draw_arrow, emblem, pointer
from render.windows import Window, survey
from render.words import compact, counted

_PIP = 22
_MEN, _STALE = Style(28, IVORY, BOLD), Style(28, colour(SLATE, 0.25), BOLD)
_NEUTRAL_MEN = Style(28, colour(STONE, -0.88), BOLD)
_DETAIL = Style(20)
DETAILS = (
    ("star", colour(SEA, 0.66), "skill"),
    ("coin", colour(GOLD, 0.25), "gold"),
    ("house", colour(3, 0.36), "economy"),
)


class Counter(NamedTuple):
    """What a badge says."""

    men: str
    style: Style
    troop: str | None
    width: int


@lru_cache(maxsize=1)
def _rose() -> Sprite:
    parts = (("rose ring", colour(GOLD), 0.5), ("rose", colour(GOLD), 0.8), ("rose shadow", colour(SEA, -0.53), 0.85))
    return sprite(Layer(shape(name, ROSE), ink, opacity) for name, ink, opacity in parts)


@lru_cache(maxsize=64)
def _strip(width: int) -> Sprite:
    return sprite([Layer(slab(-width / 2, -12, width / 2, 12, 7), NIGHT, 0.88)])


def chart_furniture(canvas: Canvas, map_: Map, window: Window, regions: dict[int, Box]) -> None:
    """The compass rose and the regions' names."""
    if rose := ground(map_, window).rose:
        canvas.stamp(_rose(), *rose)
    for region, box in regions.items():
        write(canvas, region_names(map_)[region], *box.centre, REGION, CENTRE)


def point_out(canvas: Canvas, x: int, y: int, label: Label) -> None:
    if label.pointer:
        canvas.stamp(pointer(label.pointer[0] - x, label.pointer[1] - y), x, y)


class Scene:
    def __init__(
        self,
        map_: Map,
        view: View,
        window: Window,
        lettering: Lettering,
        lit: Collection[int],
        footer: int,
        figures: bool = True,
    ) -> None:
        self.map, self.view, self.window, self.lettering = map_, view, window, lettering
        self.anchors = ground(map_, window).anchors
        hidden = [territory for territory, land in enumerate(view.lands) if land is None]
        regions = bool(view.rules.region_percent)
        # An onlooker sees no figures anywhere, so mist would tell them nothing.
        misty = () if view.seat is None else hidden
        inks = [ink_of(owner) for owner in view.owners]
        self.whole = printed(map_, window, inks, regions=regions, lit=lit, misty=misty, footer=footer)
        self.canvas = self.whole.part(0, 0, window.width, window.height)
        self.footer = self.whole.part(0, window.height, window.width, footer)
        self.counters = {territory: self._counter(territory) if figures else None for territory in self.anchors}
        self.figures = figures
        self.badges: dict[int, tuple[int, int]] = {}
        chart_furniture(self.canvas, map_, window, lettering.regions if regions else {})

    def known(self, territory: int) -> Land | None:
        """Its figures, or those that were last seen."""
        seen = self.view.last_seen.get(territory)
        return seen.land if seen else self.view.lands[territory]

    def _counter(self, territory: int) -> Counter | None:
        if not (land := self.known(territory)):
            return None
        neutral, stale = self.view.owners[territory] == NEUTRAL, self.view.lands[territory] is None
        men, style = compact(land.men) + "?" * stale, _NEUTRAL_MEN if neutral else _STALE if stale else _MEN
        troop = TROOP_SHAPES[main_troop(land.troops)] if self.view.rules.counter_bonus and not stale else None
        width = measure(men, style) + (14 if neutral else 44) + (18 if troop else 0)
        return Counter(men, style, troop, width + -width % 4)

    def place(self, territory: int) -> Point:
        """Where its badge stands, or else its heart, which may be out of sight."""
        label = self.lettering.labels.get(territory)
        if label and not label.pointer:
            return label.badge
        x, y = self.anchors.get(territory) or self.window.project(survey(self.map).hearts[territory])
        return x, y

    def legs(self, source: int, target: int) -> list[tuple[Point, Point]]:
        """The way between neighbours: one line, or two where it goes round the back of the world."""
        start, end = self.place(source), self.place(target)
        for lane in self.map.sea_lanes:
            if lane.wraps and {source, target} == set(lane.between):
                ends = dict(
                    zip(
                        lane.between,
                        (leg[index] for index, leg in enumerate(lane_legs(lane, self.window))),
                        strict=True,
                    )
                )
                way = 150 if ends[source][0] > ends[target][0] else -150
                edge = min(max(start[0] + way, 4), self.window.width - 4)
                return [(start, (edge + way / 4, start[1])), ((end[0] - way, end[1]), end)]
        return [(start, end)]

    def arrow(self, source: int, target: int, ink: int, kind: Arrow, faint: bool = False) -> Point:
        """From badge to badge, stopping short so that its head shows. Returns its middle."""
        for start, end in self.legs(source, target):
            length = max(dist(start, end), 1)
            x, y = (end[0] - start[0]) / length, (end[1] - start[1]) / length
            short = min(self._clearance(target, x, y), max(length - 34, 0))
            tip = end[0] - x * short, end[1] - y * short
            draw_arrow(self.canvas, start, tip, ink, kind, faint)
        return tip

    def _clearance(self, territory: int, x: float, y: float) -> float:
        """How far from its place an arrow on this heading meets the territory's label."""
        label, counter = self.lettering.labels.get(territory), self.counters.get(territory)
        if label and label.pointer:
            return 4
        half = counter.width / 2 if counter else _PIP / 2
        depth = label.box.bottom - label.badge[1] - 4 if label and y < 0 else BADGE / 2
        return min(half / max(abs(x), 0.01), depth / max(abs(y), 0.01))

    def battles(self, battles: Sequence[Battle]) -> None:
        for battle in sorted(battles, key=lambda battle: battle.won):
            tip = self.arrow(battle.source, battle.target, battle.attacker, Arrow.BOLD if battle.won else Arrow.SPENT)
            if not battle.won:
                self.canvas.stamp(_cross(), *tip)

    def label_all(self) -> None:
        labels = self.lettering.labels
        for label in labels.values():
            point_out(self.canvas, *label.badge, label)
        if unplaced := [territory for territory in self.anchors if territory not in labels]:
            self._squeeze_in(unplaced)
        for territory, label in labels.items():
            x, y = label.badge
            self._name(territory, x, y)
            self._badge(territory, x, y)
            if label.size == Size.DETAIL:
                self._details(territory, x, label.box.bottom - 13)

    def _squeeze_in(self, territories: list[int]) -> None:
        """Where not all can be labelled: the figures on the fronts, emblems, the other figures, and then names."""
        view, anchors = self.view, self.anchors
        counters = {territory: counter for territory in territories if (counter := self.counters[territory])}
        ranked = sorted(counters, key=lambda territory: urgency(view, territory), reverse=True)
        badges = [(t, Box.around(*anchors[t], counters[t].width, BADGE + 12 * view.is_capital(t))) for t in ranked]
        fronts = sum(urgency(view, territory)[1] for territory in ranked)
        pips = [(t, Box.around(*anchors[t], _PIP, _PIP)) for t in territories if view.owners[t] != NEUTRAL]
        below = {t: (anchors[t][0], anchors[t][1] + (BADGE + LINE) // 2) for t in territories if self.figures}
        captions = [(t, Box.around(*below[t], measure(names(self.map)[t], NAME) + 4, LINE)) for t in below]
        wanted = [*badges[:fronts], *pips, *badges[fronts:], *captions]
        fits = {box for box, fit in zip(wanted, squeeze(self.lettering.boxes, wanted, self.window), strict=True) if fit}
        counted_ = {territory for territory, _ in fits.intersection(badges)}
        for territory, _ in filter(fits.__contains__, captions):
            self._name(territory, *anchors[territory])
        for territory, _ in filter(fits.__contains__, pips):
            if territory not in counted_:
                self.canvas.stamp(emblem(view.owners[territory], _PIP, view.is_capital(territory)), *anchors[territory])
        for territory in sorted(counted_):
            self._badge(territory, *anchors[territory])

    def _name(self, territory: int, x: int, y: int) -> None:
        write(self.canvas, names(self.map)[territory], x, y + (BADGE + LINE) // 2 - 1, NAME, CENTRE)

    def _badge(self, territory: int, x: int, y: int) -> None:
        owner, capital, counter = self.view.owners[territory], self.view.is_capital(territory), self.counters[territory]
        if not counter:
            if owner != NEUTRAL:
                self.canvas.stamp(emblem(owner, 30, capital), x, y + 2)
            return
        self.badges[territory] = x, y
        self.canvas.stamp(badge(owner, counter.width, capital), x, y)
        left, right = x - counter.width // 2 + (6 if owner == NEUTRAL else 33), x + counter.width // 2 - 7
        if counter.troop:
            tint = colour(STONE, -0.53) if owner == NEUTRAL else colour(GOLD, 0.5)
            self.canvas.stamp(icon(counter.troop, 19, tint), right - 8, y)
            right -= 19
        write(self.canvas, counter.men, (left + right) / 2, y, counter.style, CENTRE)

    def _details(self, territory: int, x: int, y: int) -> None:
        if seen := self.view.last_seen.get(territory):
            age = self.view.round - seen.round
            items = [("eye", MUTED, f"{counted(age, 'round')} ago" if age else "this round")]
        elif land := self.view.lands[territory]:
            figures = map(compact, (land.skill, land.gold, land.economy))
            items = [(name, tint, figure) for (name, tint, _), figure in zip(DETAILS, figures, strict=True)]
        else:
            return
        width = sum(measure(figure, _DETAIL) + 22 for _, _, figure in items) + 4
        self.canvas.stamp(_strip(width + width % 2), x, y)
        x -= width // 2 - 4
        for name, tint, figure in items:
            self.canvas.stamp(icon(name, 15, tint), x + 8, y)
            x += 22 + write(self.canvas, figure, x + 17, y, _DETAIL)


@lru_cache(maxsize=1)
def _cross() -> Sprite:
    return sprite([Layer(shape("cross", 18).buffer(2.2), NIGHT), Layer(shape("cross", 18), IVORY)])


def urgency(view: View, territory: int) -> tuple[bool, bool, int]:
    """Orders territories by how much their figures matter: capitals, then fronts, then large armies."""
    owner, land = view.owners[territory], view.lands[territory]
    front = owner != NEUTRAL and any(view.owners[there] != owner for there in view.board.neighbours[territory])
    return view.is_capital(territory), front or view.is_capital(territory), land.men if land else 0
