"""Chooses fair starting places for the built-in maps by simulation, and writes data/starts.json.

    ./run tool starts [MAP]... [--leaders N]... [--effort FRACTION]

The start's rule of thumb proposes sets of capitals, and games between equal leaders show how far it misjudges each
place. It proposes again, so corrected, several times over. The most even sets then play on, and the best are kept.
"""

import json
from collections import Counter, defaultdict
from itertools import count
from multiprocessing.pool import Pool
from pathlib import Path
from random import Random

import click
import numpy as np
from msgspec.structs import replace
from scipy.optimize import minimize
from scipy.special import log_softmax

import data
from data.atlas import BUILT_IN, load_map
from data.rulesets import DEFAULT_RULES, rule_sets
from game.arena import Match, judge
from game.board import Board
from game.homes import Surveyor, homes_around
from game.leaders.levels import leader
from game.rules import MAX_LEADERS, MIN_LEADERS, Setup
from tools._grounds import BLOCK

FILE = Path(data.__file__).with_name("starts.json")
RULES = rule_sets()[DEFAULT_RULES]
LESSONS, PROPOSALS, NUDGES = 6, 6, 300
FINALISTS = (8, 4)
KEPT = 3
GAMES_PER_LEADER = 5  # for each proposal; a finalist plays twice as many, then four times
SCEPTICISM = 2.0  # holds a place's correction near 0 until games say otherwise
FAIR = 1.35  # times its share that a place may win, in any start but the fairest

Start = tuple[int, ...]


class Search:
    def __init__(self, board: Board, leaders: int, games: int, pool: Pool) -> None:
        assert RULES.capitals
        self.board, self.leaders, self.games, self.pool = board, leaders, games, pool
        self.neighbours = RULES.capitals.neighbours
        self.won: dict[Start, Counter[int]] = defaultdict(Counter)
        self.seeds = count(2 * BLOCK)

    def run(self) -> list[Start]:
        surveyor, rng = Surveyor(self.board), Random(self.leaders)
        for _ in range(LESSONS):
            found = [surveyor.fair_homes(self.leaders, self.neighbours, rng, NUDGES) for _ in range(PROPOSALS)]
            if not any(found):
                return []
            for start in {tuple(sorted(home[0] for home in homes)) for homes in found if homes}:
                self.play(start, self.games)
            surveyor.corrections = self.corrections()
        ranked = sorted(self.won, key=self.unevenness)
        for stage, finalists in enumerate(FINALISTS, 1):
            for start in ranked[:finalists]:
                self.play(start, self.games * 2**stage)
            ranked = sorted(ranked[:finalists], key=self.unevenness)
        return [ranked[0], *(start for start in ranked[1:KEPT] if self.best_share(start) <= FAIR)]

    def play(self, start: Start, games: int) -> None:
        board, seats = replace(self.board, starts=(start,)), tuple(range(self.leaders))
        matches = [
            Match(Setup(board, RULES, seats, bool(game % 2)), [leader("hard")] * self.leaders, next(self.seeds))
            for game in range(games)
        ]
        self.won[start].update(each.homes[seat] for each in self.pool.map(judge, matches) for seat in each.seats)

    def corrections(self) -> np.ndarray:
        """What to add to each place's log odds, so that the rule of thumb best explains the wins so far."""
        surveyor, starts = Surveyor(self.board), np.array(list(self.won))
        wins = np.array([[tally[place] for place in start] for start, tally in self.won.items()])
        homes = (sorted(homes_around(self.board, start, self.neighbours) or []) for start in self.won)
        expected = np.array([surveyor.prospects(each) for each in homes])

        def surprise(added: np.ndarray) -> float:
            return SCEPTICISM * added @ added - (wins * log_softmax(expected + added[starts], axis=1)).sum()

        return minimize(surprise, surveyor.corrections).x

    def unevenness(self, start: Start) -> float:
        """The mean square of each place's distance from its fair share, in fair shares."""
        won = self.won[start]
        return sum((won[place] * self.leaders / won.total() - 1) ** 2 for place in start) / self.leaders

    def best_share(self, start: Start) -> float:
        return max(self.won[start].values()) * self.leaders / self.won[start].total()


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
                search = Search(board, leaders, max(2, round(GAMES_PER_LEADER * leaders * effort)), pool)
                kept = search.run()
                named = [[board.territories[place].name for place in start] for start in kept]
                chosen[name] = sorted([each for each in chosen.get(name, []) if len(each) != leaders] + named, key=len)
                FILE.write_text(json.dumps(chosen, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
                shares = (f"{search.best_share(each):.2f} in {search.won[each].total()} games" for each in kept)
                click.echo(f"{name}, {leaders} leaders, the best place against its share: {', '.join(shares)}")


if __name__ == "__main__":
    main()
