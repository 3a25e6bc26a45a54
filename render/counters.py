"""What a label says of a territory's army and wealth."""

from functools import lru_cache
from typing import NamedTuple

from game.rules import NEUTRAL
from game.state import Land
from game.troops import main_troop
from game.view import View
from render.canvas import Canvas, Sprite, icon
from render.palette import GOLD, IVORY, MUTED, SLATE, STONE, colour
from render.shapes import TROOP_SHAPES
from render.text import BOLD, CENTRE, Style, measure, write
from render.tokens import badge, strip
from render.words import compact, counted

BADGE_WIDTH, DETAIL_WIDTH = 106, 168  # at most
DETAILS = (
    ("star", colour(6, 0.25), "skill"),
    ("coin", colour(GOLD, 0.25), "gold"),
    ("house", colour(3, 0.36), "economy"),
)
_MEN, _STALE = Style(28, IVORY, BOLD), Style(28, colour(SLATE, 0.25), BOLD)
_NEUTRAL_MEN = Style(28, colour(STONE, -0.88), BOLD)
_DETAIL = Style(22)
_ICON = 20


class Counter(NamedTuple):
    owner: int
    capital: bool
    men: str
    style: Style
    troop: str | None
    width: int

    def draw(self, canvas: Canvas, x: int, y: int) -> None:
        neutral = self.owner == NEUTRAL
        left, right = x - self.width // 2 + (6 if neutral else 33), x + self.width // 2 - 7
        canvas.stamp(badge(self.owner, self.width, self.capital), x, y)
        if self.troop:
            canvas.stamp(icon(self.troop, 19, colour(STONE, -0.52) if neutral else colour(GOLD, 0.5)), right - 8, y)
            right -= _ICON
        write(canvas, self.men, (left + right) / 2, y, self.style, CENTRE)


def known(view: View, territory: int) -> Land | None:
    """Its figures, or those that were last seen."""
    seen = view.last_seen.get(territory)
    return seen.land if seen else view.lands[territory]


def counter(view: View, territory: int) -> Counter | None:
    if not (land := known(view, territory)):
        return None
    stale = territory in view.last_seen
    troop = TROOP_SHAPES[main_troop(land.troops)] if view.rules.counter_bonus and not stale else None
    return _counter(view.owners[territory], view.is_capital(territory), compact(land.men), troop, stale)


@lru_cache(maxsize=4096)
def _counter(owner: int, capital: bool, men: str, troop: str | None, stale: bool) -> Counter:
    style, frame = (_NEUTRAL_MEN, 14) if owner == NEUTRAL else (_STALE if stale else _MEN, 42)
    men += "?" * stale
    frame += _ICON * bool(troop)
    while frame + measure(men, style) > BADGE_WIDTH:
        style = style._replace(spacing=style.spacing - 0.5)
    width = max(frame + measure(men, style), 32 if owner == NEUTRAL else 64)
    return Counter(owner, capital, men, style, troop, width + width % 2)


def draw_details(canvas: Canvas, view: View, territory: int, x: int, y: int) -> None:
    """Skill, gold and economy on one line; or how old the sighting is."""
    if seen := view.last_seen.get(territory):
        age = view.round - seen.round
        items = [(icon("eye", 16, MUTED), f"{counted(age, 'round')} ago" if age else "this round")]
    elif land := view.lands[territory]:
        figures = zip(DETAILS, (land.skill, land.gold, land.economy), strict=True)
        items = [(icon(name, 16, tint), compact(figure)) for (name, tint, _), figure in figures]
    else:
        return
    _draw_line(canvas, items, x, y)


def _draw_line(canvas: Canvas, items: list[tuple[Sprite, str]], x: int, y: int) -> None:
    style = _DETAIL
    while (width := sum(measure(text, style) + 22 for _, text in items) + 4) > DETAIL_WIDTH:
        style = style._replace(size=style.size - 1)
    canvas.stamp(strip(width), x, y)
    x -= width // 2 - 4
    for sign, text in items:
        canvas.stamp(sign, x + 8, y)
        x += 22 + write(canvas, text, x + 17, y, style)
