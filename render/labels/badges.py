"""What a label says of a territory's army and wealth."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from game.rules import NEUTRAL
from game.state import Land
from game.troops import main_troop
from game.view import View
from render.drawing.canvas import Canvas, Sprite, icon, sprite_cache
from render.drawing.palette import BLUE, GOLD, GREEN, IVORY, SLATE, STONE, colour
from render.drawing.shapes import TROOP_SHAPES
from render.drawing.text import BOLD, CENTRE, Style, measure, write
from render.labels.metrics import LabelMetrics
from render.map.markers import badge, strip
from words import compact, lazyc

BADGE_WIDTH, DETAIL_WIDTH = 106, 168  # at most, in the usual metrics
DETAILS = (
    ("star", colour(BLUE, 0.25), lazyc("figure", "skill")),
    ("coin", colour(GOLD, 0.25), lazyc("figure", "gold")),
    ("house", colour(GREEN, 0.36), lazyc("figure", "economy")),
)


class _Face(NamedTuple):
    """What a badge says. It is the same for every leader."""

    width: int
    words: tuple[tuple[str, Style, float], ...]  # each with its middle, from the badge's
    sign: tuple[str, int, int, int]  # its name, size, colour and middle


class ArmyBadge(NamedTuple):
    """A badge with an army's size, and its main troop type or the age of the sighting."""

    owner: int
    capital: bool
    metrics: LabelMetrics
    face: _Face

    @property
    def width(self) -> int:
        return self.face.width

    @property
    def background(self) -> Sprite:
        return _background(self.owner, self.face.width, self.capital, self.metrics, *self.face.sign)

    def draw(self, canvas: Canvas, x: int, y: int) -> None:
        canvas.stamp(self.background, x, y)
        for text, style, middle in self.face.words:
            write(canvas, text, x + middle, y, style, CENTRE)


def known(view: View, territory: int) -> Land | None:
    """Its figures, or those that were last seen."""
    seen = view.last_seen.get(territory)
    return seen.land if seen else view.lands[territory]


def army_badges(
    view: View, territories: Iterable[int], metrics: LabelMetrics, brief: bool = False
) -> dict[int, ArmyBadge]:
    """For those whose figures are known."""
    found, typed = {}, view.rules.counter_bonus and not brief
    for territory in territories:
        if land := known(view, territory):
            seen, owner = view.last_seen.get(territory), view.owners[territory]
            troop = TROOP_SHAPES[main_troop(land.troops)] if typed else ""
            sign, age = ("hourglass", str(view.round - seen.round)) if seen else (troop, "")
            face = _face(owner == NEUTRAL, compact(land.men), sign, age, metrics)
            found[territory] = ArmyBadge(owner, view.is_capital(territory), metrics, face)
    return found


@lru_cache(maxsize=2048)
def _face(neutral: bool, men: str, sign: str, age: str, metrics: LabelMetrics) -> _Face:
    strong, faint = (colour(STONE, -0.88), colour(STONE, -0.52)) if neutral else (IVORY, colour(GOLD, 0.5))
    if age:
        strong = faint = faint if neutral else colour(SLATE, 0.25)
    style, small, size = Style(metrics(28), strong, BOLD), Style(metrics(17), faint), metrics(13 if age else 19)
    left, right = metrics(7 if neutral else 34), metrics(8) + (size + 1 + measure(age, small)) * bool(sign)
    while left + measure(men, style) + right >= metrics(BADGE_WIDTH):
        style = style._replace(size=style.size - 1) if age else style._replace(spacing=style.spacing - 0.5)
    half = -(-max(left + measure(men, style) + right, metrics(32 if neutral else 58)) // 2)
    words = [(men, style, (left - right) / 2)]
    words += [(age, small, half - metrics(7) - measure(age, small) / 2)] * bool(age)
    return _Face(2 * half, tuple(words), (sign, size, faint, half - right + size // 2 + 3))


@sprite_cache(3)
def _background(
    owner: int, width: int, capital: bool, metrics: LabelMetrics, sign: str, size: int, tint: int, x: int
) -> Sprite:
    background = badge(owner, width, capital, metrics.scale)
    return background.bearing(icon(sign, size, tint), x) if sign else background


def draw_details(canvas: Canvas, view: View, territory: int, x: int, y: int, metrics: LabelMetrics) -> None:
    """Skill, gold and economy on one line, in grey if they are only as last seen."""
    if not (land := known(view, territory)):
        return
    grey = colour(SLATE, 0.25) if territory in view.last_seen else None
    figures = zip(DETAILS, (land.skill, land.gold, land.economy), strict=True)
    items = [(name, grey or tint, compact(figure)) for (name, tint, _), figure in figures]
    style = Style(metrics(22), grey or IVORY)
    while (width := sum(measure(text, style) + metrics(22) for _, _, text in items) + metrics(4)) > metrics(
        DETAIL_WIDTH
    ):
        style = style._replace(size=style.size - 1)
    canvas.stamp(strip(width, metrics.strip), x, y)
    x -= width // 2 - metrics(4)
    for name, tint, text in items:
        canvas.stamp(icon(name, metrics(16), tint), x + metrics(8), y)
        x += metrics(22) + write(canvas, text, x + metrics(17), y, style)
