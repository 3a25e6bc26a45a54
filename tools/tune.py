"""Tunes the strategist's weights by self-play with CMA-ES, and writes game/leaders/tuned.py.

./run tool tune [standard|classic] [--generations N] [--step SIGMA]

It starts from the weights in use. Each generation plays a tournament among itself on seeds from FIRST_SEED up, which
the strength table never uses.
"""

from collections import defaultdict
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import fmean

import click
import cma
import numpy as np
from msgspec.structs import astuple
from rich.progress import track

from data.rulesets import rule_sets
from game.arena import Match, play
from game.leaders import tuned
from game.leaders.classic import classic
from game.leaders.steward import weights_for
from game.leaders.strategist import Strategist
from game.leaders.weights import Weights
from game.rules import Rules, Setup
from tools._grounds import ground

FIRST_SEED = 1_000_000
POPULATION = 48
FOG = 0.2  # of the games
# A generation's tables: how many of its members sit at each, how many classic leaders join them, and how often.
TABLES = {"standard": [(2, 0, 8), (4, 0, 1), (6, 0, 1)], "classic": [(2, 0, 4), (3, 3, 1), (1, 5, 2)]}


def scores(match: Match) -> list[float]:
    """By entrant: the share of the land held, on average up to the round limit; a winner holds it all from then on."""
    game = play(match)
    assert game.state.result
    limit, seats = match.setup.rules.round_limit, [match.seat(entrant) for entrant in range(len(match.entrants))]
    held = [sum(land.owner == seat for record in game.records for land in record.lands) for seat in seats]
    after = limit - game.state.round + limit / 2
    return [
        (count / len(game.state.lands) + after * (seat in game.state.result.winners)) / (1.5 * limit)
        for seat, count in zip(seats, held, strict=True)
    ]


def tournament(rules: Rules, members: list[Strategist], rng: Random) -> list[tuple[list[int], Match]]:
    """Each match with the members who play in it. The tables of one draw share a start, and play it twice."""
    fixtures = []
    for size, outsiders, draws in TABLES[rules.name]:
        for _ in range(draws):
            seed, order = FIRST_SEED + rng.randrange(FIRST_SEED), rng.sample(range(len(members)), len(members))
            seats = tuple(range(size + outsiders))
            setup = Setup(ground(seed), rules, seats, simultaneous=rng.random() < 0.5, fog=rng.random() < FOG)
            for first in range(0, len(order), size):
                table = order[first : first + size]
                entrants = [*(members[member] for member in table), *[classic] * outsiders]
                fixtures += [(table, Match(setup, entrants, seed, turn)) for turn in range(min(size, 2))]
    return fixtures


def write(rules: Rules, weights: Weights) -> None:
    """The other rule set's lines stay as they are, so both can be tuned at once."""
    name, file = "WITH_CAPITALS" if rules.capitals else "WITHOUT_CAPITALS", Path(tuned.__file__)
    figures = "".join(f"    {field}={getattr(weights, field):.3g},\n" for field in Weights.__struct_fields__)
    head, rest = file.read_text().split(f"\n{name} = Weights(")
    file.write_text(f"{head}\n{name} = Weights(\n{figures}){rest.partition(')')[2]}")


@click.command()
@click.argument("rules_name", type=click.Choice(list(TABLES)), default="standard")
@click.option("--generations", default=40)
@click.option("--step", default=0.3, help="The first spread of each weight, as the logarithm of a factor.")
def main(rules_name: str, generations: int, step: float) -> None:
    rules = rule_sets()[rules_name]
    start = np.log(astuple(weights_for(rules)))
    rng = Random(str(start))
    search = cma.CMAEvolutionStrategy(start, step, {"popsize": POPULATION, "seed": 1, "verbose": -9})
    means = []
    with Pool() as pool:
        for _ in track(range(generations), "Tuning"):
            points = search.ask()
            members = [Strategist(weights=Weights(*np.exp(point).tolist())) for point in points]
            tables, matches = zip(*tournament(rules, members, rng), strict=True)
            results = defaultdict(list)
            for table, shares in zip(tables, pool.map(scores, matches, 4), strict=True):
                for member, share in zip(table, shares, strict=False):
                    results[member].append(share)
            search.tell(points, [-fmean(results[member]) for member in range(len(members))])
            # Games are noisy, so the mean wanders; its average over the last third of the run is steadier.
            means.append(search.mean.copy())
            write(rules, Weights(*np.exp(np.mean(means[len(means) * 2 // 3 :], axis=0)).tolist()))


if __name__ == "__main__":
    main()
