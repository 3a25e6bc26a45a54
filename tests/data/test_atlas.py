import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from data.atlas import BUILT_IN, SMALL_MAP, describe_maps, find_map, load_map
from game.engine.homes import scatterings
from game.maps.errors import UnknownMap
from tests.game.maps.soundness import assert_sound, drawn_neighbours, land_neighbours

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_map_is_sound_and_has_no_dead_end(name):
    built_in = load_map(name)
    assert_sound(built_in)
    assert land_neighbours(built_in) == drawn_neighbours(built_in)
    assert min(map(len, built_in.board.neighbours)) >= 2
    assert not set(built_in.board.regions) & {territory.name for territory in built_in.board.territories}


def test_every_shipped_map_is_listed_smallest_first():
    *built_in, generated = describe_maps()
    assert {each.name for each in built_in} == {file.stem for file in (ROOT / "data" / "maps").iterdir()}
    assert built_in == sorted(built_in, key=lambda each: each.territories)
    assert (generated.name, generated.territories) == ("random", 42)


def test_the_small_map_seats_four_leaders():
    assert len(scatterings(load_map(SMALL_MAP).board, 4, 2, Random(0))[0]) == 4


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" World ", "world"),
        ("the  WORLD", "world"),
        ("North America", "america"),
        ("Random", "random:42"),
        ("random: 12", "random:12"),
        ("RANDOM 13", "random:13"),
        ("random：１４", "random:14"),
    ],
)
def test_a_map_is_found_as_people_type_it(typed, name):
    assert find_map(typed, 1).name == name


@pytest.mark.parametrize(
    "typed",
    ["", "mars", "../starts", "random:11", "random:151", "random:x", "random:" + "9" * 5000],
    ids=lambda typed: typed[:12],
)
def test_any_other_name_is_refused_with_the_sizes_on_offer(typed):
    with pytest.raises(UnknownMap, match="12 to 150"):
        find_map(typed, 1)


def test_loading_a_built_in_map_needs_no_geometry_library():
    code = "import sys, data.atlas; data.atlas.find_map('world', 0); sys.exit('shapely' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
