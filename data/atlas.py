"""The maps that ship with the game, and finding a map by the name that someone typed."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from game.board import Map

WORLD = "world"
SMALL_MAP = "mediterranean"
BUILT_IN = (SMALL_MAP, WORLD)


@cache
def load_map(name: str) -> Map:
    """A built-in map, with the starts that simulation found fair."""
    found = msgspec.json.decode((files("data") / "maps" / f"{name}.json").read_bytes(), type=Map)
    index = {territory.name: place for place, territory in enumerate(found.board.territories)}
    starts = tuple(tuple(index[capital] for capital in start) for start in _fair_starts().get(name, []))
    return replace(found, board=replace(found.board, starts=starts))


def _fair_starts() -> dict[str, list[list[str]]]:
    file = files("data") / "starts.json"
    return msgspec.json.decode(file.read_bytes(), type=dict[str, list[list[str]]]) if file.is_file() else {}
