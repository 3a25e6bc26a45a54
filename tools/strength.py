"""Measures the leaders' strength and the rules' balance, and prints the table in docs/leaders.md.

    ./run tool strength [--only TEXT] [--scale FRACTION]

Its seeds, and the generated maps that come from them, are used by no recipe that tunes anything.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from multiprocessing import Pool
from statistics import median

import click

from data.atlas import SMALL_MAP, WORLD, load_map
from data.rulesets import rule_sets
from game.board import Board
from game.leaders.arena import Match, Verdict, confidence, judge, rotations, wins
from game.leaders.levels import leader
from game.leaders.play import Leader
from game.leaders.strategist.handicaps import Handicap
from game.leaders.strategist.plan import Strategist
from game.orders import Build, Hire, Train
from game.rules import MAX_LEADERS, MIN_LEADERS, Setup
from tools import _extremes
from tools._grounds import BLOCK, SIZES, ground

FIRST_SEED = 9 * BLOCK
GAMES, MASTER_GAMES, START_GAMES = 400, 100, 800
EARLY = 6


@dataclass(frozen=True)
class Trial:
    """Unless one is named, half of the starts are played in each turn order."""

    entrants: Sequence[str | Leader]
    games: int = GAMES
    rules: str = "standard"
    fog: bool = False
    simultaneous: bool | None = None
    board: Board | None = None
    rotated: bool = True

    def matches(self) -> list[Match]:
        entrants = [leader(each) if isinstance(each, str) else each for each in self.entrants]
        ways = len(entrants) if self.rotated else 1
        games = -(-self.games // ways) * ways
        return [Match(self._setup(seed), entrants, seed, turn) for seed, turn in rotations(games, ways, FIRST_SEED)]

    def _setup(self, seed: int) -> Setup:
        # Seeds go round the kinds of map first, so that each kind meets both turn orders.
        simultaneous = bool(seed // (2 * len(SIZES)) % 2) if self.simultaneous is None else self.simultaneous
        board, seats = self.board or ground(seed, len(self.entrants)), tuple(range(len(self.entrants)))
        return Setup(board, rule_sets()[self.rules], seats, simultaneous, self.fog)


Reading = Callable[[list[Match], list[Verdict]], str]


def share(count: int, games: int) -> str:
    low, high = confidence(count, games)
    return f"{count / games:.1%} ({low:.0%}–{high:.0%})"


def first_wins(matches: list[Match], verdicts: list[Verdict]) -> str:
    by_order = [[v for m, v in zip(matches, verdicts, strict=True) if m.setup.simultaneous == way] for way in (0, 1)]
    parts = " / ".join(f"{wins(part, 0) / len(part):.0%}" if part else "–" for part in by_order)
    return f"{share(wins(verdicts, 0), len(verdicts))}; {parts}"


def pace(_: list[Match], verdicts: list[Verdict]) -> str:
    games, early = len(verdicts), sum((verdict.first_fall or EARLY) < EARLY for verdict in verdicts)
    at_limit = sum(verdict.at_limit for verdict in verdicts)
    return f"{median(verdict.rounds for verdict in verdicts):g}; {share(at_limit, games)}; {share(early, games)}"


def best_seat(matches: list[Match], verdicts: list[Verdict]) -> str:
    best = max(Counter(seat for verdict in verdicts for seat in verdict.seats).values())
    return _times_fair(best, len(verdicts), len(matches[0].entrants))


def best_place(matches: list[Match], verdicts: list[Verdict]) -> str:
    """Of a capital, over all the games in which someone began there."""
    played = Counter(place for verdict in verdicts for place in verdict.homes)
    won = Counter(verdict.homes[seat] for verdict in verdicts for seat in verdict.seats)
    best = max(played, key=lambda place: won[place] / played[place])
    return _times_fair(won[best], played[best], len(matches[0].entrants))


def _times_fair(won: int, games: int, leaders: int) -> str:
    low, high = confidence(won, games)
    return f"{won / games * leaders:.2f} ({low * leaders:.2f}–{high * leaders:.2f})"


def contests() -> Iterator[tuple[str, str, Trial]]:
    for level, below in (("easy", "classic"), ("normal", "easy"), ("hard", "normal")):
        yield f"`{level}` against `{below}`", "65%", Trial([level, below])
    yield "`master` against `hard`", "70%", Trial(["master", "hard"], MASTER_GAMES)
    yield "`master` against `hard`, fog", "70%", Trial(["master", "hard"], MASTER_GAMES, fog=True)
    yield "`master` against three `hard`", "", Trial(["master", *["hard"] * 3], 48)
    for rules in rule_sets():
        yield f"`hard` against `classic`, {rules} rules", "97%", Trial(["hard", "classic"], rules=rules)
    for level, target, games in (("hard", "50%", GAMES), ("master", "65%", MASTER_GAMES)):
        yield (
            f"`{level}` against five `classic`, classic rules",
            target,
            Trial([level, *["classic"] * 5], games, "classic"),
        )
    for idea, extreme in _extremes.EXTREMES.items():
        yield f"`hard` against {idea}", "75%", Trial(["hard", extreme])
    for kind in (Hire, Train, Build):
        without = Strategist(Handicap(shuns=kind))
        yield f"`hard` against itself forbidden to {kind.__name__.lower()}", "60%", Trial(["hard", without])
    yield (
        "A newcomer against two `easy`, small map",
        "",
        Trial([_extremes.newcomer, "easy", "easy"], simultaneous=False, board=load_map(SMALL_MAP).board),
    )


def rows() -> Iterator[tuple[str, str, Trial, Reading]]:
    for what, target, trial in contests():
        yield what, target and f"at least {target}", trial, first_wins
    what = f"Six `normal`: median rounds; at the limit; anyone out before round {EARLY}"
    yield what, "15 to 30; under 10%; under 5%", Trial(["normal"] * 6, rotated=False), pace
    for leaders in range(MIN_LEADERS, MAX_LEADERS + 1):
        for order, simultaneous in (("sequential", False), ("simultaneous", True)):
            trial = Trial(["hard"] * leaders, simultaneous=simultaneous, rotated=False)
            yield f"Best seat of {leaders}, {order}", "at most 1.25, beyond error", trial, best_seat
    for leaders in (2, 4, 6):
        trial = Trial(["hard"] * leaders, START_GAMES, board=load_map(WORLD).board, rotated=False)
        yield f"Best starting place of {leaders} on `world`", "at most 1.5", trial, best_place


@click.command()
@click.option("--only", default="", help="Only the rows whose name holds this text.")
@click.option("--scale", default=1.0, help="Play this fraction of the games.")
def main(only: str, scale: float) -> None:
    began = time.monotonic()
    click.echo("| What | Games | Result | Target |\n|---|--:|---|---|")
    with Pool() as pool:
        for what, target, trial, read in rows():
            if only in what:
                matches = replace(trial, games=max(1, round(trial.games * scale))).matches()
                click.echo(f"| {what} | {len(matches)} | {read(matches, pool.map(judge, matches, 2))} | {target} |")
    click.echo(f"\nThis took {(time.monotonic() - began) / 60:.0f} minutes.")


if __name__ == "__main__":
    main()
