"""Chooses fair starting places for the built-in maps by simulation, and writes data/starts.json.

    ./run tool starts [MAP]... [--effort FRACTION]

Many sets of capitals play a few games each; the more uneven half drops out, the rest play more, and so on.
"""

import json
from collections import Counter
from multiprocessing.pool import Pool
from pathlib import Path
from random import Random

import click
from msgspec.structs import replace

import data
from data.atlas import BUILT_IN, load_map
from data.rulesets import DEFAULT_RULES, rule_sets
from game.arena import Match, judge
from game.board import Board
from game.leaders.levels import leader
from game.refusals import MapTooSmall
from game.rules import MAX_LEADERS, MIN_LEADERS, Setup
from game.start import choose_homes
from tools._grounds import BLOCK

FILE = Path(data.__file__).with_name("starts.json")
FIRST_SEED = 2 * BLOCK
CANDIDATES, KEPT = 24, 3
GAMES_PER_LEADER = 3  # for each candidate at the first stage; each later stage doubles it

Start = tuple[int, ...]


def candidates(board: Board, leaders: int) -> list[Start]:
    """What the start's own rule of thumb proposes."""
    capitals, bare = rule_sets()[DEFAULT_RULES].capitals, replace(board, starts=())
    assert capitals
    found = (choose_homes(bare, leaders, capitals.neighbours, Random(seed)) for seed in range(2 * CANDIDATES))
    return list(dict.fromkeys(tuple(sorted(home[0] for home in homes)) for homes in found))[:CANDIDATES]


def unevenness(won: Counter[int], start: Start) -> float:
    """The mean square of each place's distance from its fair share, in fair shares."""
    return sum((won[place] * len(start) / won.total() - 1) ** 2 for place in start) / len(start)


def fairest(board: Board, leaders: int, games: int, pool: Pool) -> dict[Start, Counter[int]]:
    """The starts that are kept, each with the wins of its places."""
    won: dict[Start, Counter[int]] = {start: Counter() for start in candidates(board, leaders)}
    entrants, seats, seed = [leader("hard")] * leaders, tuple(range(leaders)), FIRST_SEED
    while True:
        for start, tally in won.items():
            setups = [
                Setup(replace(board, starts=(start,)), rule_sets()[DEFAULT_RULES], seats, way) for way in (False, True)
            ]
            matches = [Match(setups[game % 2], entrants, seed + game) for game in range(games)]
            tally.update(verdict.homes[seat] for verdict in pool.map(judge, matches) for seat in verdict.seats)
        ranked = sorted(won, key=lambda start: unevenness(won[start], start))
        won = {start: won[start] for start in ranked[: max(KEPT, len(ranked) // 2)]}
        if len(won) <= KEPT:
            return won
        seed, games = seed + games, 2 * games


@click.command()
@click.argument("maps", nargs=-1, type=click.Choice(BUILT_IN))
@click.option("--effort", default=1.0, help="Play this multiple of the usual number of games.")
@click.option("--leaders", "sizes", multiple=True, type=int, help="Only for so many leaders; may be repeated.")
def main(maps: tuple[str, ...], effort: float, sizes: tuple[int, ...]) -> None:
    chosen = json.loads(FILE.read_bytes())
    with Pool() as pool:
        for name in maps or BUILT_IN:
            board = load_map(name).board
            for leaders in sizes or range(MIN_LEADERS, MAX_LEADERS + 1):
                try:
                    kept = fairest(board, leaders, max(2, round(GAMES_PER_LEADER * leaders * effort)), pool)
                except MapTooSmall:
                    continue
                named = [[board.territories[place].name for place in start] for start in kept]
                others = [start for start in chosen.get(name, []) if len(start) != leaders]
                chosen[name] = sorted(others + named, key=len)
                FILE.write_text(json.dumps(chosen, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
                best = ", ".join(f"{max(won.values()) * leaders / won.total():.2f}" for won in kept.values())
                click.echo(f"{name}, {leaders} leaders: the best place of each start won {best} times its share.")


if __name__ == "__main__":
    main()
