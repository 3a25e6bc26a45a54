"""A line for each leader, round by round."""

from collections.abc import Sequence
from itertools import count

from shapely import LineString

from game.board import Point
from render.canvas import Canvas, Layer, sprite
from render.palette import MUTED, PANEL, RULE, colour
from render.text import CENTRE, RIGHT, Style, write
from render.tokens import emblem
from render.words import compact

_LEFT, _TOP, _RIGHT, _BOTTOM = 66, 26, 24, 44
_TICK = Style(28, MUTED)
_EMBLEM = 34


def draw_chart(canvas: Canvas, rounds: Sequence[int], series: Sequence[Sequence[int | None]]) -> None:
    """`series` is by seat, with None where a figure is hidden. Each line carries its leader's emblem."""
    highest = max(value or 0 for values in series for value in values) or 1
    width, height = canvas.width - _LEFT - _RIGHT, canvas.height - _TOP - _BOTTOM

    def at(round_: int, value: int) -> Point:
        return _LEFT + width * round_ / max(rounds[-1], 1), _TOP + height * (1 - value / highest)

    for value in range(0, highest + 1, _step(highest, 4)):
        canvas.fill(_LEFT, round(at(0, value)[1]), width, 1, RULE)
        write(canvas, compact(value), _LEFT - 10, at(0, value)[1], _TICK, RIGHT)
    for round_ in range(0, rounds[-1] + 1, _step(rounds[-1], 8)):
        write(canvas, str(round_), at(round_, 0)[0], canvas.height - 16, _TICK, CENTRE)
    lines = {seat: [at(*point) for point in _course(rounds, values)] for seat, values in enumerate(series)}
    order = sorted((seat for seat in lines if lines[seat]), key=lambda seat: -lines[seat][-1][1])
    for seat in order:
        line = LineString([lines[seat][0], *lines[seat]])
        canvas.stamp(sprite([Layer(line.buffer(4.4, 3), PANEL), Layer(line.buffer(3, 3), colour(seat))], 3), 0, 0)
    taken: list[Point] = []
    for seat in reversed(order):
        free = (point for point in reversed(lines[seat]) if all(_apart(point, other) for other in taken))
        taken.append(next(free, lines[seat][-1]))
        canvas.stamp(emblem(seat, _EMBLEM), *taken[-1])


def _course(rounds: Sequence[int], values: Sequence[int | None]) -> list[tuple[int, int]]:
    """The known figures, up to the round in which the leader fell."""
    end = values.index(0) + 1 if 0 in values else len(values)
    return [(round_, value) for round_, value in zip(rounds[:end], values, strict=False) if value is not None]


def _apart(point: Point, other: Point) -> bool:
    return max(abs(point[0] - other[0]), abs(point[1] - other[1])) >= _EMBLEM - 4


def _step(highest: int, most: int) -> int:
    """The smallest round step that needs no more than so many ticks."""
    steps = (int(f"{unit}{'0' * zeros}") for zeros in count() for unit in (1, 2, 5))
    return next(step for step in steps if step * most >= highest)
