"""What battle cards and sheets share: the two sides, their banners and the title."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.events import Battle
from render.canvas import Canvas, Sprite, icon, tinted
from render.palette import BRASS, GOLD, SLATE, TONES, colour, ink_of, tones
from render.text import CENTRE, LEFT, RIGHT, TITLE, Style, write_within

WIDTH, HEAD = 1200, 96
FALLEN = colour(SLATE, -0.31)
_SLANT = 0.2


class Army(NamedTuple):
    """One side of a battle. The attacker stands on the left, and the defender mirrors them."""

    owner: int
    align: float
    capital: bool
    men: int  # 0 where fog hides the figures
    left: int

    @property
    def ink(self) -> int:
        return ink_of(self.owner)

    def x(self, canvas: Canvas, inset: int) -> int:
        return canvas.width - inset if self.align == RIGHT else inset


def armies_of(battle: Battle) -> tuple[Army, Army]:
    attack = defence = (0, 0)
    if figures := battle.figures:
        attack = figures.matchup.attack.men, figures.attackers_left
        defence = figures.matchup.defence.men, figures.defenders_left
    return Army(battle.attacker, LEFT, False, *attack), Army(battle.defender, RIGHT, battle.capital, *defence)


def banner(canvas: Canvas, army: Army, length: int) -> None:
    """The army's colours, from its own edge of the canvas."""
    keys, _, _ = _cloth(length, canvas.height)
    keys = keys + army.ink * TONES
    if army.align == LEFT:
        canvas.stamp(Sprite(keys, 0, 0), 0, 0)
    else:
        canvas.stamp(Sprite(keys[::-1, ::-1], -keys.shape[1], 0), canvas.width, 0)


@lru_cache(maxsize=4)
def _cloth(length: int, height: int) -> Sprite:
    """It ends on a slant, in two darker stripes."""
    y, x = np.indices((height, length + round(height * _SLANT / 2)))
    depth = length - x - (y - height / 2) * _SLANT
    light = np.interp(depth, (9, 10, 21, 22), (-0.41, -0.22, -0.22, 0))
    return tinted((np.clip(depth, 0, 1) * 255).astype(np.uint8), tones(light))


def draw_title(canvas: Canvas, text: str) -> None:
    width = write_within(canvas, text, WIDTH / 2, HEAD / 2, Style(52, BRASS, TITLE), WIDTH - 200, CENTRE)
    for way in (-1, 1):
        canvas.stamp(icon("swords", 42, colour(GOLD, -0.14)), WIDTH / 2 + way * (width / 2 + 46), HEAD / 2)
