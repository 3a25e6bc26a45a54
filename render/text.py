"""Setting text glyph by glyph, which lets each character fall back to a font that has it."""

from functools import lru_cache
from itertools import pairwise
from math import ceil
from threading import Lock
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from data.fonts import FALLBACKS, characters, font_file
from render.canvas import Canvas, Sprite, tinted
from render.palette import IVORY, NIGHT, Plane, blends

PLAIN, BOLD, TITLE = "BarlowSemiCondensed-SemiBold", "BarlowSemiCondensed-Bold", "Cinzel-Bold"
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_FINE = 4  # glyphs are drawn this much larger and shrunk, which frees them from hinting
_EM = 200
_freetype = Lock()


class Style(NamedTuple):
    size: int
    colour: int = IVORY
    font: str = PLAIN
    spacing: float = 0
    halo: bool = False  # a dark outline, for text over the map


@lru_cache(maxsize=4096)
def font_for(character: str, first: str = PLAIN) -> str | None:
    return next((font for font in (first, BOLD, *FALLBACKS) if character in characters(font)), None)


@lru_cache(maxsize=64)
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(name), size)


@lru_cache(maxsize=16384)
def _advance(character: str, following: str, first: str) -> float:
    """In ems, with the pair's kerning."""
    name = font_for(character, first) or first
    following = following if font_for(following, first) == name else " "
    with _freetype:
        font = _font(name, _EM)
        # The joiner-free pair must not become a ligature, which is drawn as two glyphs here.
        pair = character + ("n" if character == "f" else following)
        return (font.getlength(pair) - font.getlength(pair[1])) / _EM


@lru_cache(maxsize=4096)
def _glyph(character: str, first: str, size: int, half: int, halo: bool) -> tuple[Plane, int, int]:
    """Its coverage and corner, measured from the pen on the baseline; `half` moves it half a pixel."""
    stroke = 9 * halo
    with _freetype:
        font = _font(font_for(character, first) or first, size * _FINE)
        box = font.getbbox(character, anchor="ls", stroke_width=stroke)
        left, top, right, bottom = (int(edge // _FINE) for edge in box)
        image = Image.new("L", ((right - left + 2) * _FINE, (bottom - top + 1) * _FINE))
        pen = half * _FINE // 2 - left * _FINE, -top * _FINE
        ImageDraw.Draw(image).text(pen, character, 255, font, "ls", stroke_width=stroke)
    return np.asarray(image.reduce(_FINE)), left, top


def _steps(text: str, style: Style) -> list[float]:
    return [_advance(*pair, style.font) * style.size + style.spacing for pair in pairwise(text + " ")]


@lru_cache(maxsize=8192)
def measure(text: str, style: Style) -> int:
    return ceil(sum(_steps(text, style)) - style.spacing)


def _coverage(text: str, style: Style, halo: bool, margin: int) -> Plane:
    plane = np.zeros((2 * margin, measure(text, style) + 2 * margin), np.uint8)
    pen, baseline = float(margin), margin + round(style.size * 0.35)
    for character, step in zip(text, _steps(text, style), strict=True):
        x, half = divmod(round(2 * pen), 2)
        glyph, left, top = _glyph(character, style.font, style.size, half, halo)
        place = plane[baseline + top :, x + left :][: glyph.shape[0], : glyph.shape[1]]
        np.maximum(place, glyph[: place.shape[0], : place.shape[1]], out=place)
        pen += step
    return plane


@lru_cache(maxsize=1536)
def _line(text: str, style: Style) -> Sprite:
    margin = style.size + 4
    letters = _coverage(text, style, False, margin)
    coverage = _coverage(text, style, True, margin) if style.halo else letters
    left, top, right, bottom = Image.fromarray(coverage).getbbox() or (0, 0, 1, 1)
    line = tinted(letters[top:bottom, left:right], style.colour, left - margin, top - margin)
    if style.halo:
        return tinted(coverage[top:bottom, left:right], blends().take(line.keys + NIGHT), line.left, line.top)
    return line


def write(canvas: Canvas, text: str, x: float, y: float, style: Style, align: float = LEFT) -> int:
    """Write a line with the middle of its capitals at `y`, and return its width."""
    width = measure(text, style)
    canvas.stamp(_line(text, style), x - width * align, y)
    return width


@lru_cache(maxsize=4096)
def fitted(text: str, style: Style, width: int, smallest: int | None = None) -> tuple[str, Style]:
    """Shrunk as far as `smallest`, then cut in the middle: names often differ only at the end."""
    while measure(text, style) > width and style.size > (smallest or style.size):
        style = style._replace(size=style.size - 2)
    short, kept = text, min(len(text), width // 4)
    while measure(short, style) > width and kept > 2:
        kept -= 1
        tail = max(1, kept * 2 // 5)
        short = f"{text[: kept - tail].rstrip()}…{text[-tail:].lstrip()}"
    return short, style


def write_within(canvas: Canvas, text: str, x: float, y: float, style: Style, width: int, align: float = LEFT) -> int:
    short, style = fitted(text, style, width, max(20, style.size * 2 // 3))
    return write(canvas, short, x, y, style, align)
