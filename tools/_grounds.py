"""The maps that leaders are tuned and measured on."""

from functools import cache

from data.atlas import RANDOM, WORLD, find_map
from game.board import Board

SIZES = (24, 30, 36, 42)
ELBOW_ROOM = 5  # territories a leader, where the largest size allows it
BLOCK = 1_000_000
MAPS = 100  # generating a map costs more than a game on it, so each block of seeds has only so many, all its own


def ground(seed: int, leaders: int) -> Board:
    """`world` for an even seed, and otherwise a generated map."""
    if seed % 2 == 0:
        return _board(WORLD, 0)
    number = seed // 2 % MAPS
    size = max(SIZES[number % len(SIZES)], min(ELBOW_ROOM * leaders, SIZES[-1]))
    return _board(f"{RANDOM}:{size}", seed // BLOCK * BLOCK + number)


@cache
def _board(name: str, seed: int) -> Board:
    return find_map(name, seed).board
