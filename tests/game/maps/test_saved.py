import json

import msgspec
import pytest

from game.maps.errors import BadMapFile
from game.maps.importing.importer import import_map
from tests.game.maps.files import collection, grid


@pytest.fixture(scope="module")
def saved():
    return msgspec.json.encode(import_map(collection(grid()), "grid"))


def test_a_saved_map_reads_back_the_same(saved):
    assert msgspec.json.encode(import_map(saved, "grid")) == saved


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("board", 3, "Expected `object`"),
        ("board territories 0 name", "b", "repeated"),
        ("board territories 0 name", "Front", "reserved"),
        ("board territories 0 name", "A\n", "not printable"),
        ("board territories 0 name", "\ud800", "damaged"),
        ("board territories 0 neighbours", [1, 99], "neighbours of A"),
        ("board territories 0 neighbours", [1, 3, 8], "only one way"),
        ("board territories 0 region", 40, "region is missing"),
        ("shapes 0", [], "has a shape"),
        ("shapes 0 0", [], "three points"),
        ("shapes 0 0 0 0", [1e9, 0], "off the canvas"),
        ("shapes 0 0 0 0", [float("nan"), 0], "Expected `float`"),
        ("sea_lanes", [{"between": [0, 8], "ends": [[1, 1], [2, 2]]}], "sea lane"),
    ],
)
def test_a_damaged_map_is_refused_with_its_fault(saved, path, value, cause):
    holder = document = json.loads(saved)
    *way, last = (int(key) if key.isdigit() else key for key in path.split())
    for key in way:
        holder = holder[key]
    holder[last] = value
    with pytest.raises(BadMapFile, match=cause):
        import_map(json.dumps(document).encode(), "grid")


def test_a_map_in_pieces_is_refused(saved):
    document = json.loads(saved)
    for territory in document["board"]["territories"]:
        territory["neighbours"] = []
    with pytest.raises(BadMapFile, match="cannot be reached"):
        import_map(json.dumps(document).encode(), "grid")
