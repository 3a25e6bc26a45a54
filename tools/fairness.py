"""Measures how even the built-in maps' starts are, and prints the table in docs/leaders.md.

    ./run tool fairness [--games N]

It plays on the strength table's seeds, which the starts were not fitted to.
"""

from collections import Counter
from multiprocessing.pool import Pool

import click
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from data.atlas import BUILT_IN, load_map
from game.board import Board
from game.leaders.arena import judge
from game.rules import MAX_LEADERS, MIN_LEADERS
from tools.strength import Trial

GAMES_PER_LEADER = 48
DRAWS = 10_000

Shares = NDArray[np.float64]  # wins over the fair share, by start and then by home


def measure(board: Board, leaders: int, games: int, pool: Pool) -> Shares:
    shares = []
    for start in (start for start in board.starts if len(start) == leaders):
        trial = Trial(["hard"] * leaders, games * leaders, board=replace(board, starts=(start,)), rotated=False)
        won = Counter(verdict.homes[seat] for verdict in pool.map(judge, trial.matches(), 2) for seat in verdict.seats)
        shares.append([won[capital] / games for capital in start])
    return np.array(shares)


def by_chance(shares: Shares, games: int) -> Shares:
    """Many draws of the same games, had the homes been perfectly even."""
    starts, leaders = shares.shape
    return np.random.default_rng(0).multinomial(games * leaders, [1 / leaders] * leaders, (DRAWS, starts)) / games


def cell(shares: Shares, games: int) -> str:
    """The best home and the worst; bold where even homes would give such a best in under one trial of twenty."""
    if not shares.size:
        return "–"
    bold = "**" if (by_chance(shares, games).max(axis=(1, 2)) >= shares.max()).mean() < 0.05 else ""
    return f"{bold}{shares.max():.2f}{bold} / {shares.min():.2f}"


def chance_cell(shares: Shares, games: int) -> str:
    draws = by_chance(shares, games)
    return f"{draws.max(axis=(1, 2)).mean():.2f} / {draws.min(axis=(1, 2)).mean():.2f}"


def true_spread(measured: list[Shares], games: int) -> float:
    """The standard deviation of all homes' shares, less the part that comes of playing only so many games."""
    excess = [(share - 1) ** 2 - (1 - 1 / shares.shape[1]) / games for shares in measured for share in shares.flat]
    return float(np.sqrt(max(0, np.mean(excess))))


def row(*cells: object) -> None:
    click.echo(f"| {' | '.join(map(str, cells))} |")


@click.command()
@click.option("--games", default=GAMES_PER_LEADER, help="On each start, for each leader.")
def main(games: int) -> None:
    sizes, measured = range(MIN_LEADERS, MAX_LEADERS + 1), []
    row("Leaders", *sizes)
    row(*["---"] * (len(sizes) + 1))
    with Pool() as pool:
        for name in BUILT_IN:
            of_map = [measure(load_map(name).board, leaders, games, pool) for leaders in sizes]
            row(f"`{name}`", *(cell(shares, games) for shares in of_map))
            measured += of_map
    # The last map is the largest, and has starts for every number of leaders.
    row("Even homes, by chance", *(chance_cell(shares, games) for shares in of_map))
    row("Games on each start", *(games * leaders for leaders in sizes))
    click.echo(f"\nBeyond chance, a home's share has a standard deviation of {true_spread(measured, games):.2f}.")


if __name__ == "__main__":
    main()
