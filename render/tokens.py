"""The playing pieces: emblems, the badges that hold an army's size, and arrows."""

from enum import Enum
from functools import lru_cache
from math import atan2, cos, dist, pi, sin

import numpy as np
from PIL import Image, ImageDraw
from shapely import LineString, affinity

from game.board import Point
from game.rules import NEUTRAL
from render.canvas import Canvas, Layer, Sprite, sprite, tinted
from render.palette import BRASS, GOLD, IVORY, NIGHT, PANEL, STONE, TONES, accent, colour, contrast, tones
from render.shapes import EMBLEM_SHAPES, disc, shape, slab


def _roundel(seat: int, radius: float) -> list[Layer]:
    if seat == NEUTRAL:
        return [Layer(disc(0, 0, radius), colour(STONE)), Layer(shape("tower", radius * 1.15), NIGHT)]
    return [Layer(disc(0, 0, radius), colour(seat)), Layer(shape(EMBLEM_SHAPES[seat], radius * 1.5), contrast(seat))]


def _crown(radius: float) -> list[Layer]:
    crown = shape("crown", radius * 1.7, 0, -radius * 1.08)
    return [Layer(crown.buffer(2), NIGHT), Layer(crown, colour(GOLD, 0.25))]


@lru_cache(maxsize=256)
def emblem(owner: int, size: int, capital: bool = False) -> Sprite:
    """A leader's roundel."""
    radius, rim = size / 2, max(1.5, size / 26)
    layers = [Layer(disc(0, 0, radius), NIGHT)]
    if size >= 40:
        layers.append(Layer(disc(0, 0, radius - rim / 2), BRASS))
        layers.append(Layer(disc(0, 0, radius - rim * 1.3), NIGHT))
    layers += _roundel(owner, radius - rim * (2 if size >= 40 else 1))
    return sprite(layers + (_crown(radius * 0.8) if capital else []))


@lru_cache(maxsize=1024)
def badge(owner: int, width: int, capital: bool) -> Sprite:
    """A counter with room for a number, stamped by its centre. A leader's has their emblem at the left."""
    half = width / 2
    if owner == NEUTRAL:
        plate = slab(-half, -15, half, 15, 7)
        return sprite([Layer(plate, colour(STONE, -0.76)), Layer(plate.buffer(-1.5), colour(STONE, 0.5))])
    plate = slab(-half, -17, half, 17, 16.9)
    head = [*_roundel(owner, 14.5), *(_crown(13) if capital else [])]
    return sprite(
        [
            Layer(plate, NIGHT),
            Layer(plate.buffer(-1.2), colour(GOLD, 0.25) if capital else accent(owner)),
            Layer(plate.buffer(-3.6 if capital else -2.6), PANEL),
            *(layer._replace(shape=affinity.translate(layer.shape, 17 - half)) for layer in head),
        ]
    )


@lru_cache(maxsize=64)
def mark(name: str, face: int, figure: int, opacity: float = 1) -> Sprite:
    """A small round token."""
    rim, ground = Layer(disc(0, 0, 16), NIGHT, opacity), Layer(disc(0, 0, 14), face, opacity)
    return sprite([rim, ground, Layer(shape(name, 19), figure)])


@lru_cache(maxsize=1024)
def pointer(x: int, y: int) -> Sprite:
    """A line from the origin to a dot."""
    line = LineString([(0, 0), (x, y)]).buffer(0.9, 2) | disc(x, y, 3.4)
    return sprite([Layer(line.buffer(1.3, 2), NIGHT, 0.85), Layer(line, IVORY)], 3)


class Arrow(Enum):
    """The half-widths of shaft and head, and the light at the tail and at the tip."""

    BOLD = (8.5, 18, 0.0, 1.0)
    SPENT = (5, 12, -0.1, 0.1)
    SLIM = (5, 13, 0.6, 1.0)
    DASHED = (2.5, 9, 0.6, 1.0)


def draw_arrow(canvas: Canvas, tail: Point, tip: Point, ink: int, kind: Arrow, faint: bool = False) -> None:
    # Rounding the length and bearing lets all maps share a few hundred drawings.
    length = dist(tail, tip)
    length = round(1.12 ** round(np.log(max(length, 30)) / np.log(1.12)))
    bearing = round(atan2(tip[1] - tail[1], tip[0] - tail[0]) / pi * 24) % 48
    keys, left, top = _arrow(length, bearing, kind, faint)
    canvas.stamp(Sprite(keys + (ink * TONES << 8), left, top), *tip)


@lru_cache(maxsize=512)
def _arrow(length: int, bearing: int, kind: Arrow, faint: bool) -> Sprite:
    """In the tones of the first ink, with its tip at the origin."""
    shaft, head, dull, bright = kind.value
    along = np.linspace(0, 1 - head * 1.35 / length, 9)
    turn = complex(cos(bearing * pi / 24), sin(bearing * pi / 24))
    bow = min(length * 0.5, 60) * (-1j if turn.real >= 0 else 1j)
    spine = ((along - 1) * length + bow * along * (1 - along)) * turn
    side = 1j * (length + bow * (1 - 2 * along)) * turn
    side /= abs(side)
    width = side * shaft * (0.3 + 0.7 * along / along[-1])
    barb, left, right = side[-1] * head, spine + width, spine - width
    outline = np.concatenate([left, [spine[-1] + barb, 0, spine[-1] - barb], right[::-1], left[:2]])
    corner = complex(int(outline.real.min()) - 4, int(outline.imag.min()) - 4)
    size = int(outline.real.max() - corner.real) + 5, int(outline.imag.max() - corner.imag) + 5
    points = ((outline - corner) * 3).view(float).tolist()
    image = Image.new("La", (size[0] * 3, size[1] * 3))
    pen = ImageDraw.Draw(image)
    pen.line(points, (0, 255), 13, "curve")
    pen.polygon(points, (255, 255))
    body, coverage = (np.asarray(band) for band in image.reduce(3).split())
    x, y = np.arange(size[0], dtype=np.float32) + corner.real, np.arange(size[1], dtype=np.float32) + corner.imag
    light = bright + (bright - dull) * np.minimum((x * turn.real + y[:, None] * turn.imag) / length * 1.2 + 0.2, 0)
    shades = tones((light + 1) * body / 255 - 1)
    return tinted(coverage // 2 if faint else coverage, shades, int(corner.real), int(corner.imag))
