from itertools import combinations, pairwise

import numpy as np
import pytest
from coloraide import Color

from render import COLOURS, EMBLEMS
from render.drawing.canvas import coverage
from render.drawing.palette import OPAQUE, RGB, SEA, STONE, UNUSED, blends, colour, contrast
from render.drawing.shapes import EMBLEM_SHAPES, shape


def drawn(index):
    return Color("srgb", RGB[index] / 255)


def test_the_leaders_are_drawn_in_the_published_colours():
    assert [int.from_bytes(RGB[colour(seat)].tobytes()) for seat in range(8)] == list(COLOURS)
    assert len(set(EMBLEMS)) == 8


@pytest.mark.parametrize("vision", [None, "protan", "deutan", "tritan"])
def test_leaders_stay_apart_from_each_other_neutral_land_and_the_sea(vision):
    seen = [drawn(colour(ink)) for ink in (*range(8), STONE, SEA)]
    seen = [each.filter(vision).clip() if vision else each for each in seen]
    assert min(a.delta_e(b, method="2000") for a, b in combinations(seen, 2)) > 10


def test_leaders_stay_apart_in_greyscale():
    lightness = sorted(drawn(colour(seat)).convert("lab-d65")["l"] for seat in range(8))
    assert min(b - a for a, b in pairwise(lightness)) > 6


@pytest.mark.parametrize("ink", [*range(8), STONE])
def test_an_emblem_stands_out_from_its_ground(ink):
    assert drawn(colour(ink)).contrast(drawn(contrast(ink))) >= 3


def test_emblems_differ_in_outline_at_their_smallest():
    outlines = [coverage(shape(name, 14, 7, 7), 14, 14) > 127 for name in EMBLEM_SHAPES]
    assert min((a ^ b).sum() / (a | b).sum() for a, b in combinations(outlines, 2)) > 0.3


def test_blending_is_close_to_true_and_never_gives_the_replays_transparent_colour():
    half = blends()[OPAQUE // 2, :252, :252]
    true = (RGB[:252, None].astype(float) + RGB[:252]) / 2
    assert np.abs(RGB[half] - true).mean() < 12
    assert UNUSED not in blends()[:, :252, :252]
