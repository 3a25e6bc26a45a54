import re
from random import Random

import pytest

from game.engine.homes import scatterings
from game.maps.generating.generate import generate_map
from game.maps.names import ENDINGS, STEMS
from tests.game.maps.soundness import assert_sound, drawn_neighbours, land_neighbours, shapes_of


@pytest.mark.parametrize("count", [12, 13, 17, 24, 30, 42, 43, 60, 77, 100, 128, 150])
def test_a_generated_map_is_sound_and_seats_its_leaders(count):
    made = generate_map(count, seed=count)
    assert len(made.board.territories) == count
    assert_sound(made)
    assert land_neighbours(made) == drawn_neighbours(made)
    assert len(scatterings(made.board, min(8, count // 4), 2, Random(0))[0]) == min(8, count // 4)


@pytest.mark.parametrize(("count", "seed"), [(12, 121), (42, 150), (150, 19)])
def test_no_territory_is_cramped(count, seed):
    areas = [shape.area for shape in shapes_of(generate_map(count, seed))]
    assert min(areas) > 0.2 * sum(areas) / count


def test_the_seed_fixes_the_map():
    assert generate_map(20, -7) == generate_map(20, -7)
    assert generate_map(20, -7).shapes != generate_map(20, 7).shapes


def test_three_letters_pick_out_a_name_on_the_largest_map():
    assert len({stem[:3] for stem in STEMS}) == len(STEMS) >= 150 + 12


def test_no_possible_name_is_rude_or_hard_to_type():
    words = [(stem + ending).lower() for stem in STEMS for endings in ENDINGS for ending in endings]
    rude = re.compile("anal|anus|arse|ass|cock|coon|cum|cunt|dick|fag|fuc|nazi|nig|penis|piss|porn|rape|sex|shit|tit")
    assert [word for word in words if rude.search(word) or not re.fullmatch("[a-z]{4,11}", word)] == []
