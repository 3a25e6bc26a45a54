"""Makes the built-in maps' starts fair by simulation, and writes data/starts.json.

    ./run tool starts [MAP]... [--leaders N]... [--batches N]

The rule of thumb proposes sets of capitals. Equal leaders play each in batches, and after every batch the homes'
allowances are set to what would have evened out all the games so far. A set that needs large allowances gives
way to another.
"""

import json
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, product
from multiprocessing import Pool
from pathlib import Path
from random import Random

import click
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

import data
from data.atlas import BUILT_IN, load_map
from data.rulesets import DEFAULT_RULES, rule_sets
from game.board import LEAST_ALLOWANCE, MOST_ALLOWANCE, Board
from game.engine.homes import Surveyor, homes_around
from game.leaders.arena import Match, judge
from game.leaders.levels import leader
from game.rules import MAX_LEADERS, MIN_LEADERS, Setup
from tools._grounds import BLOCK

FILE = Path(data.__file__).with_name("starts.json")
RULES = rule_sets()[DEFAULT_RULES]
FIRST_SEED = 2 * BLOCK
WANTED = {2: 3, 3: 2}  # starts by leaders; a crowd's games are dear, so it gets one
PROPOSALS, NUDGES, AUDITIONS = 40, 300, 4
SHIFTS = 600  # over territories times leaders, so that cheaper games buy more tries
GAMES_PER_LEADER = 4  # in a batch
STAGES = (3, 8)  # batches after which a set must be modest to play on
BATCHES = 30
MODEST = 1.4  # no allowance should be more than this many times the usual, or less by as much
SCEPTICISM = 0.3  # holds a home's advantage near 0 until games say otherwise


class Balance:
    """A set of capitals, and the allowances that its games so far call for."""

    def __init__(self, board: Board, capitals: list[int]) -> None:
        self.board, self.capitals = board, capitals
        self.advantages = np.zeros(len(capitals))  # each home's log odds of winning, were all allowed the same
        # Log odds gained for each log of allowance, as games at random allowances show. An error only slows the fit.
        self._leverage = 2 + 6 / len(capitals)
        self._tried: list[NDArray[np.int_]] = []
        self._won: list[list[int]] = []

    @property
    def percents(self) -> NDArray[np.int_]:
        percents = 100 * np.exp(-self.advantages / self._leverage)
        return np.asarray(percents.round().clip(LEAST_ALLOWANCE, MOST_ALLOWANCE), dtype=int)

    @property
    def start(self) -> dict[int, int]:
        return dict(zip(self.capitals, self.percents.tolist(), strict=True))

    @property
    def stretch(self) -> float:
        """How many times more or less than the usual the farthest allowance is."""
        return float(max(self.percents.max() / 100, 100 / self.percents.min()))

    def passes_audition(self) -> bool:
        for batches in STAGES:
            self.play_until(batches)
            if self.stretch > MODEST:
                return False
        return True

    def play_until(self, batches: int) -> None:
        while len(self._won) < batches:
            self._won.append(self._play_batch())
            self._tried.append(self.percents)
            self.advantages = self._fit_advantages()

    def _play_batch(self) -> list[int]:
        """Each home's wins, half of the games being in each turn order."""
        board, seats = self.board.with_starts([self.start]), tuple(range(len(self.capitals)))
        games, entrants = GAMES_PER_LEADER * len(seats), [leader("hard")] * len(seats)
        seeds = (FIRST_SEED + games * len(self._won) + game for game in range(games))
        verdicts = (judge(Match(Setup(board, RULES, seats, bool(seed % 2)), entrants, seed)) for seed in seeds)
        winners = [verdict.homes[seat] for verdict in verdicts for seat in verdict.seats]
        return [winners.count(capital) for capital in self.capitals]

    def _fit_advantages(self) -> NDArray[np.float64]:
        given, won = self._leverage * np.log(self._tried), np.array(self._won)

        def surprise(advantages: NDArray[np.float64]) -> float:
            return float(SCEPTICISM * advantages @ advantages - (won * log_softmax(given + advantages, axis=1)).sum())

        return np.asarray(minimize(surprise, np.zeros(len(self.capitals))).x)


class Search:
    """For starts that need only modest allowances, and share no capital."""

    def __init__(self, board: Board, leaders: int) -> None:
        assert RULES.capitals
        self.board, self.leaders, self.neighbours = board, leaders, RULES.capitals.neighbours
        self.surveyor, self.rng = Surveyor(board), Random(leaders)
        self.heard: list[Balance] = []
        self.taken: set[int] = set()

    def next_start(self) -> Balance | None:
        """The first modest set that it comes upon, or else the nearest to that."""
        shifts = SHIFTS // (len(self.board.territories) * self.leaders)
        for capitals in chain(islice(self._proposals(), AUDITIONS), islice(self._shifts(), shifts)):
            self.heard.append(Balance(self.board, capitals))
            if self.heard[-1].passes_audition():
                break
        free = (each for each in self.heard if self.taken.isdisjoint(each.capitals))
        if best := min(free, key=lambda each: each.stretch, default=None):
            self.taken.update(best.capitals)
        return best

    def _is_new(self, capitals: list[int]) -> bool:
        return self.taken.isdisjoint(capitals) and all(capitals != each.capitals for each in self.heard)

    def _proposals(self) -> Iterator[list[int]]:
        for _ in range(PROPOSALS):
            homes = self.surveyor.fair_homes(self.leaders, self.neighbours, self.rng, NUDGES)
            if homes and self._is_new(capitals := sorted(home[0] for home in homes)):
                yield capitals

    def _shifts(self) -> Iterator[list[int]]:
        """Each time, the most promising way to move one capital of a set that has played."""
        while shifts := [shift for balance in self.heard for shift in self._shifts_of(balance)]:
            yield min(shifts)[1]

    def _shifts_of(self, balance: Balance) -> Iterator[tuple[float, list[int]]]:
        """With how uneven each is likely to be, going by the games played and the rule of thumb's view of the move."""
        capitals, distances = balance.capitals, self.board.distances
        unforeseen, apart = balance.advantages - self._prospects(capitals), self.surveyor.apart(capitals)
        for index, place in product(range(self.leaders), range(len(distances))):
            moved = [*capitals[:index], place, *capitals[index + 1 :]]
            near = distances[capitals[index]][place] <= 2 and self.surveyor.apart(moved) >= apart
            if near and self._is_new(sorted(moved)) and homes_around(self.board, moved, self.neighbours):
                yield float((unforeseen + self._prospects(moved)).std()), sorted(moved)

    def _prospects(self, capitals: list[int]) -> NDArray[np.float64]:
        homes = homes_around(self.board, capitals, self.neighbours) or []
        return self.surveyor.prospects(sorted(homes, key=lambda home: capitals.index(home[0])))


def fair_starts(table: tuple[Board, int], batches: int) -> list[dict[str, int]]:
    """For a map and a number of leaders: each start's capitals by name, with their allowances."""
    board, leaders = table
    search, starts = Search(board, leaders), list[dict[str, int]]()
    while len(starts) < WANTED.get(leaders, 1) and (balance := search.next_start()):
        if starts and balance.stretch > MODEST:
            break
        balance.play_until(batches)
        starts.append({board.territories[capital].name: percent for capital, percent in balance.start.items()})
    return starts


@click.command()
@click.argument("maps", nargs=-1, type=click.Choice(BUILT_IN))
@click.option("--batches", default=BATCHES, help=f"For each start; a batch is {GAMES_PER_LEADER} games a leader.")
@click.option("--leaders", "sizes", multiple=True, type=int, help="Only for so many leaders; may be repeated.")
def main(maps: tuple[str, ...], batches: int, sizes: tuple[int, ...]) -> None:
    chosen = json.loads(FILE.read_bytes())
    tables = list(product(maps or BUILT_IN, sizes or range(MIN_LEADERS, MAX_LEADERS + 1)))
    jobs = [(load_map(name).board, leaders) for name, leaders in tables]  # read now, before the file is written
    with Pool() as pool:
        for (name, leaders), starts in zip(tables, pool.imap(partial(fair_starts, batches=batches), jobs), strict=True):
            chosen[name] = sorted([each for each in chosen.get(name, []) if len(each) != leaders] + starts, key=len)
            FILE.write_text(json.dumps(chosen, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
            click.echo(f"{name}, {leaders} leaders: {starts}")


if __name__ == "__main__":
    main()
