from itertools import pairwise

import numpy as np
import pytest
import shapely

from game.maps.importing.importer import import_map
from game.maps.importing.spread import spread
from game.maps.outlines import borders
from tests.game.maps.files import collection, feature, square
from tests.game.maps.soundness import assert_sound, shapes_of


def tiles(columns, rows):
    return np.array(
        [shapely.box(west, north, east, south) for north, south in pairwise(rows) for west, east in pairwise(columns)]
    )


def test_a_crowded_corner_grows_most_and_every_border_survives():
    before = tiles([0, 200, 400, 440, 480, 520], [0, 300, 620, 660, 700, 740])
    after, [frame] = spread(before, before[:1])
    growth = shapely.area(after) / shapely.area(before)
    assert shapely.total_bounds(after) == pytest.approx([0, 0, 520 * 1.5, 740])
    assert 2.5 < growth[-1] < 1.5 * 2.5**2
    assert 0.6 < growth[0] < 1.2
    assert frame.bounds == pytest.approx(after[0].bounds)
    assert borders(after).keys() == borders(before).keys()


@pytest.mark.parametrize("columns", [range(0, 601, 100), range(0, 1401, 50)], ids=["roomy", "wide"])
def test_other_maps_keep_their_true_shape(columns):
    before = tiles(columns, range(0, 701, 100))
    assert shapely.equals(spread(before, before[:0])[0], before).all()


def test_a_strip_lies_on_its_side_with_north_to_the_left():
    made = import_map(collection([feature(f"T{n}", square(n % 2, n // 2 - 8)) for n in range(32)]), "strip")
    assert_sound(made)
    south_west, south_east, north_west = (shapes_of(made)[n].centroid for n in (0, 1, 30))
    assert south_west.x - north_west.x > 1400
    assert south_west.y > south_east.y
