"""One battle as a card, and many as a sheet."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.battle import Side
from game.board import Board
from game.events import Battle
from game.rules import NEUTRAL, Rules
from game.troops import share
from render.canvas import Canvas, icon
from render.news import story, weightiest
from render.palette import (
    BRASS,
    GOLD,
    IVORY,
    MUTED,
    NIGHT,
    PANEL,
    TONES,
    Plane,
    accent,
    colour,
    contrast,
    ink_of,
    tones,
)
from render.shapes import EMBLEM_SHAPES, TROOP_SHAPES
from render.text import BOLD, CENTRE, LEFT, RIGHT, TITLE, Style, measure, write, write_within
from render.tokens import emblem
from render.words import Picture, Player, alt_text, compact, counted, drawable, leader_name, percent

WIDTH, ROW, MOST_ROWS = 1200, 136, 6
_HEAD, _FOOT = 96, 84
_FILES, _RANKS = 13, 3


class Army(NamedTuple):
    """One side of a battle. The defender's half of a card mirrors the attacker's."""

    owner: int
    won: bool
    side: Side | None
    left: int
    align: float

    @property
    def ink(self) -> int:
        return ink_of(self.owner)

    def x(self, inset: float, width: int = WIDTH) -> float:
        return width - inset if self.align == RIGHT else inset


def _armies(battle: Battle) -> tuple[Army, Army]:
    attack, defence = (
        Army(battle.attacker, battle.won, None, 0, LEFT),
        Army(battle.defender, not battle.won, None, 0, RIGHT),
    )
    if not (figures := battle.figures):
        return attack, defence
    return (
        attack._replace(side=figures.matchup.attack, left=figures.attackers_left),
        defence._replace(side=figures.matchup.defence, left=figures.defenders_left),
    )


def battle_picture(board: Board, rules: Rules, players: Sequence[Player], battles: Sequence[Battle]) -> Picture:
    """A card for one battle; for more, a sheet of the weightiest with the rest counted."""
    battles = weightiest(battles)
    canvas = _card(board, rules, players, battles[0]) if len(battles) == 1 else _sheet(board, players, battles)
    count = [f"{counted(len(battles), 'battle')}."] * (len(battles) != 1)
    return Picture(canvas.png(), alt_text([*count, *(story(board, players, battle) for battle in battles)]))


@lru_cache(maxsize=16)
def _cloth(width: int, height: int, attacker_won: bool) -> tuple[Plane, Plane]:
    """The tones of two banners that meet on a slant, the winner's the brighter; and where the defender's lies."""
    y, x = np.indices((height, width))
    offset = x - width / 2 + (y - height / 2) * 0.16
    reach = np.abs(offset) / width * 2
    light = np.where((offset < 0) == attacker_won, -0.76 + 0.36 * reach, -0.88 + 0.2 * reach)
    return tones(np.where(np.abs(offset) < 3, -1, light)), (offset >= 0).astype(np.uint8)


def sunburst(canvas: Canvas, ink: int, centre: int) -> None:
    y, x = np.indices((canvas.height, canvas.width))
    rays = np.sin(np.arctan2(y - canvas.height / 2, x - centre) * 18) > 0
    canvas.pixels[...] = (
        ink * TONES + tones(-0.53 - 0.3 * np.minimum(np.hypot(x - centre, y - canvas.height / 2) / 1200, 1)) + rays
    )


def _banners(canvas: Canvas, battle: Battle) -> None:
    shades, right = _cloth(canvas.width, canvas.height, battle.won)
    first, second = ink_of(battle.attacker) * TONES, ink_of(battle.defender) * TONES
    canvas.pixels[...] = shades + right * np.uint8((second - first) % 256) + np.uint8(first)


def _title(canvas: Canvas, text: str) -> None:
    width = write_within(canvas, text, WIDTH / 2, _HEAD / 2, Style(52, BRASS, TITLE), WIDTH - 200, CENTRE)
    for way in (-1, 1):
        canvas.stamp(icon("swords", 40, colour(GOLD, -0.17)), WIDTH / 2 + way * (width / 2 + 46), _HEAD / 2)
    canvas.fill(0, _HEAD - 2, WIDTH, 2, colour(GOLD, -0.17))


def _card(board: Board, rules: Rules, players: Sequence[Player], battle: Battle) -> Canvas:
    depth, odds = (424, 72) if battle.figures else (230, 0)
    canvas = Canvas.blank(WIDTH, _HEAD + depth + odds + _FOOT, PANEL)
    place, origin = (drawable(board.territories[territory].name) for territory in (battle.target, battle.source))
    _title(canvas, f"{'Siege' if battle.capital else 'Battle'} of {place}")
    field, armies = canvas.part(0, _HEAD, WIDTH, depth), _armies(battle)
    _banners(field, battle)
    roles = f"attacks from {origin}", "defends the capital" if battle.capital else "defends"
    for army, role in zip(armies, roles, strict=True):
        if army.owner != NEUTRAL:
            field.stamp(icon(EMBLEM_SHAPES[army.owner], 190, colour(army.ink), 0.14), army.x(470), 104)
        field.stamp(emblem(army.owner, 104, battle.capital and army.align == RIGHT), army.x(88), 80)
        write_within(field, leader_name(players, army.owner), army.x(156), 60, Style(50, IVORY, BOLD), 400, army.align)
        write_within(field, role, army.x(156), 108, Style(30, colour(army.ink, 0.66)), 400, army.align)
        if army.side:
            _toll(field, army, army.side)
            _ranks(field, army, army.side, max(each.side.men for each in armies if each.side), rules)
            write_within(field, _modifiers(army.side), army.x(38), 388, Style(30), 520, army.align)
    if battle.figures:
        _odds(canvas.part(0, _HEAD + depth, WIDTH, odds), armies, battle.figures.matchup.chance)
    else:
        write(field, "The fog hides the figures", WIDTH / 2, 190, Style(30, halo=True), CENTRE)
    winner = armies[not battle.won]
    canvas.fill(0, canvas.height - _FOOT, WIDTH, _FOOT, colour(winner.ink))
    verdict = f"{place} holds"
    if winner.owner != NEUTRAL:
        verdict = f"{leader_name(players, winner.owner)} {'takes' if battle.won else 'holds'} {place}"
    style = Style(50, contrast(winner.ink), BOLD)
    write_within(canvas, verdict, WIDTH / 2, canvas.height - _FOOT / 2, style, WIDTH - 60, CENTRE)
    return canvas


def _toll(field: Canvas, army: Army, side: Side) -> None:
    figures = (
        (side.men, "men", IVORY),
        (side.men - army.left, "lost", colour(army.ink, 0.5)),
        (army.left, "left", IVORY),
    )
    start = 38 if army.align == LEFT else WIDTH - 38 - 500
    for index, (men, word, tint) in enumerate(figures):
        x = start + index * 178
        figure = f"{men:,}" if side.men < 10_000 else compact(men)
        x += write(field, figure, x, 186, Style(54 if side.men < 1000 else 44, tint, BOLD))
        write(field, word, x + 7, 195, Style(28, colour(army.ink, 0.66)))


def _ranks(field: Canvas, army: Army, side: Side, largest: int, rules: Rules) -> None:
    """The army drawn up facing the enemy, both to one scale. Those who fell, at the front, are dark."""
    count = max(1, round(side.men * min(_FILES * _RANKS / largest, 1)))
    alive = max(army.left > 0, round(count * army.left / side.men))
    guards = min(round(count * side.guard / side.men), count - 1)
    kinds = TROOP_SHAPES if rules.counter_bonus else ("soldier",) * 3
    troops = share(side.troops, count - guards)
    figures = [kind for kind, men in zip(kinds, troops, strict=True) for _ in range(men)] + ["shield"] * guards
    for index, kind in enumerate(figures):
        file, rank = divmod(index, _RANKS)
        piece = icon(kind, 34, colour(army.ink, 0.66)) if index < alive else icon(kind, 34, colour(army.ink), 0.4)
        field.stamp(
            piece.mirrored() if (kind == "cavalry") == (army.align == LEFT) else piece,
            army.x(55 + file * 39),
            252 + rank * 41,
        )


def _modifiers(side: Side) -> str:
    parts = [f"Skill {side.skill}"]
    parts += [
        f"{name} {factor - 1:+.0%}".replace("-", "−")
        for name, factor in (("troops", side.counter), ("walls", side.walls))
        if abs(factor - 1) >= 0.005
    ]
    return " · ".join(parts + [f"guard {side.guard}"] * bool(side.guard))


def _odds(canvas: Canvas, armies: tuple[Army, Army], chance: float) -> None:
    left, width = 150, WIDTH - 300
    split = min(max(round(width * chance), 6), width - 6)
    write(canvas, "Chance beforehand", WIDTH / 2, 20, Style(24, MUTED), CENTRE)
    canvas.fill(left, 40, split - 2, 16, colour(armies[0].ink))
    canvas.fill(left + split + 2, 40, width - split - 2, 16, colour(armies[1].ink))
    for army, odds in zip(armies, (chance, 1 - chance), strict=True):
        write(canvas, percent(odds), army.x(38), 38, Style(42, accent(army.ink), BOLD), army.align)


def _sheet(board: Board, players: Sequence[Player], battles: Sequence[Battle]) -> Canvas:
    shown, rest = battles[:MOST_ROWS], battles[MOST_ROWS:]
    canvas = Canvas.blank(WIDTH, _HEAD + len(shown) * (ROW + 4) - 4 * bool(shown) + _FOOT * bool(rest), PANEL)
    _title(canvas, counted(len(battles), "Battle") if battles else "No Battles")
    for index, battle in enumerate(shown):
        draw_row(canvas.part(0, _HEAD + index * (ROW + 4), WIDTH, ROW), board, players, battle)
    if rest:
        y, x = canvas.height - _FOOT / 2, 28
        x += write(canvas, f"{len(rest)} more, won by", x, y, Style(32, MUTED)) + 44
        for owner, wins in Counter(each.attacker if each.won else each.defender for each in rest).most_common():
            canvas.stamp(emblem(owner, 44), x, y)
            x += 66 + write(canvas, str(wins), x + 28, y, Style(34, IVORY, BOLD))
    return canvas


def draw_row(canvas: Canvas, board: Board, players: Sequence[Player], battle: Battle) -> None:
    """A battle on one line."""
    _banners(canvas, battle)
    middle, armies = canvas.width // 2, _armies(battle)
    canvas.fill(middle - 170, 0, 340, ROW, NIGHT)
    largest, room = max(army.side.men if army.side else 0 for army in armies), middle - 170 - 140
    for army in armies:
        x = army.x(120, canvas.width)
        canvas.stamp(emblem(army.owner, 84, battle.capital and army.align == RIGHT), army.x(62, canvas.width), ROW / 2)
        name = leader_name(players, army.owner)
        write_within(canvas, name, x, 32 if army.side else ROW / 2, Style(36, IVORY, BOLD), room, army.align)
        if army.side:
            _dwindling(canvas, army, army.side.men, round(x), max(6, room * army.side.men // largest))
    place = drawable(board.territories[battle.target].name)
    write_within(canvas, place, middle, 44, Style(42, IVORY, BOLD), 316, CENTRE)
    winner, verdict = armies[not battle.won], "TAKEN" if battle.won else "HELD"
    chance = battle.figures.matchup.chance if battle.figures else None
    odds = "" if chance is None else f" at {percent(chance if battle.won else 1 - chance)}"
    style = Style(32, accent(winner.ink), BOLD)
    x = middle - (measure(verdict, style) + measure(odds, Style(32, MUTED))) / 2
    write(canvas, odds, x + write(canvas, verdict, x, 96, style), 96, Style(32, MUTED))


def _dwindling(canvas: Canvas, army: Army, men: int, x: int, length: int) -> None:
    """A bar as long as the army was, bright for those who are left."""
    write(
        canvas, f"{compact(men)} men, {compact(army.left) if army.left else 'none'} left", x, 76, Style(32), army.align
    )
    alive = max(length * army.left // men, 3 * bool(army.left))
    for width, tint in ((length, colour(army.ink, -0.25)), (alive, colour(army.ink, 0.66))):
        canvas.fill(x - round(width * army.align), 104, width, 14, tint)
