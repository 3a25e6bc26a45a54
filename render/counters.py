"""What a label says of a territory's army and wealth."""

from functools import lru_cache
from typing import NamedTuple

from game.rules import NEUTRAL
from game.state import Land
from game.troops import main_troop
from game.view import View
from render.canvas import Canvas, Sprite, icon
from render.gauge import Gauge
from render.palette import BLUE, GOLD, GREEN, IVORY, MUTED, SLATE, STONE, colour
from render.shapes import TROOP_SHAPES
from render.text import BOLD, CENTRE, Style, measure, write
from render.tokens import badge, strip
from render.words import compact, counted

BADGE_WIDTH, DETAIL_WIDTH = 106, 168  # at most, in the usual gauge
DETAILS = (
    ("star", colour(BLUE, 0.25), "skill"),
    ("coin", colour(GOLD, 0.25), "gold"),
    ("house", colour(GREEN, 0.36), "economy"),
)


class Counter(NamedTuple):
    """A badge with an army's size and main troop type."""

    plate: Sprite
    men: str
    style: Style
    middle: float  # of the number, from the badge's
    troop: Sprite | None
    width: int

    def draw(self, canvas: Canvas, x: int, y: int) -> None:
        canvas.stamp(self.plate, x, y)
        if self.troop:
            canvas.stamp(self.troop, x + self.width // 2 - self.style.size * 0.54, y)
        write(canvas, self.men, x + self.middle, y, self.style, CENTRE)


def known(view: View, territory: int) -> Land | None:
    """Its figures, or those that were last seen."""
    seen = view.last_seen.get(territory)
    return seen.land if seen else view.lands[territory]


def counter(view: View, territory: int, gauge: Gauge, brief: bool = False) -> Counter | None:
    if not (land := known(view, territory)):
        return None
    stale = territory in view.last_seen
    troop = TROOP_SHAPES[main_troop(land.troops)] if view.rules.counter_bonus and not (stale or brief) else None
    return _counter(view.owners[territory], view.is_capital(territory), compact(land.men), troop, stale, gauge)


@lru_cache(maxsize=4096)
def _counter(owner: int, capital: bool, men: str, troop: str | None, stale: bool, gauge: Gauge) -> Counter:
    neutral, men = owner == NEUTRAL, men + "?" * stale
    tint = colour(STONE, -0.88) if neutral else colour(SLATE, 0.25) if stale else IVORY
    left, right, style = gauge(7 if neutral else 34), gauge(28 if troop else 8), Style(gauge(28), tint, BOLD)
    while left + measure(men, style) + right > gauge(BADGE_WIDTH) - 1:
        style = style._replace(spacing=style.spacing - 0.5)
    width = max(left + measure(men, style) + right, gauge(32 if neutral else 58))
    width += width % 2
    sign = icon(troop, gauge(19), colour(STONE, -0.52) if neutral else colour(GOLD, 0.5)) if troop else None
    return Counter(badge(owner, width, capital, gauge.scale), men, style, (left - right) / 2, sign, width)


def draw_details(canvas: Canvas, view: View, territory: int, x: int, y: int, gauge: Gauge) -> None:
    """Skill, gold and economy on one line; or how old the sighting is."""
    if seen := view.last_seen.get(territory):
        age = view.round - seen.round
        items = [("eye", MUTED, f"{counted(age, 'round')} ago" if age else "this round")]
    elif land := view.lands[territory]:
        figures = zip(DETAILS, (land.skill, land.gold, land.economy), strict=True)
        items = [(name, tint, compact(figure)) for (name, tint, _), figure in figures]
    else:
        return
    style = Style(gauge(22))
    while (width := sum(measure(text, style) + gauge(22) for _, _, text in items) + gauge(4)) > gauge(DETAIL_WIDTH):
        style = style._replace(size=style.size - 1)
    canvas.stamp(strip(width, gauge.strip), x, y)
    x -= width // 2 - gauge(4)
    for name, tint, text in items:
        canvas.stamp(icon(name, gauge(16), tint), x + gauge(8), y)
        x += gauge(22) + write(canvas, text, x + gauge(17), y, style)
