"""The maps that leaders are tuned and measured on."""

from functools import cache

from data.atlas import RANDOM, WORLD, find_map
from game.board import Board

SIZES = (24, 30, 36, 42)
BLOCK = 1_000_000
MAPS = 100  # generating a map costs more than a game on it, so each block of seeds has only so many, all its own


def ground(seed: int) -> Board:
    """`world` for an even seed, and otherwise a generated map."""
    if seed % 2 == 0:
        return _board(WORLD, 0)
    number = seed // 2 % MAPS
    return _board(f"{RANDOM}:{SIZES[number % len(SIZES)]}", seed // BLOCK * BLOCK + number)


@cache
def _board(name: str, seed: int) -> Board:
    return find_map(name, seed).board
