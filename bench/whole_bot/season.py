"""A ladder's whole season of 200 players of known strengths; `tests/service/ladder_season.py` says how it is played."""

import asyncio
import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.service.runtime import openings
from bot.service.runtime.workers import Workers
from tests.service.ladder_season import Hall, Season, rank_correlation

PLAYERS, DAYS = 200, 30  # a dozen games long, as the usual season of 90 days is likely to be


async def _measure(folder, workers):
    hall = Hall(folder / "bench.db", workers)
    await hall.start()
    season = Season(hall, PLAYERS, DAYS, seed=int(os.environ.get("BENCH_SEED", "1")))
    final = [each.standing for each in await season.play()]
    ranked = [each for each in final if each.place]
    games = [table for table in await hall.tables(2) if table.season == 1]
    fed = sum(0 in table.entrants and not season.feeders.isdisjoint(table.entrants) for table in games)
    await hall.stack.aclose()
    print(f"{len(games)} games; {len(ranked)} of {PLAYERS} ranked; {dict(season.events)}")
    print(f"Rank correlation with strength: {rank_correlation(ranked, season.strength):.3f} (target 0.9)")
    print(f"Rematches with a like opponent free: {len(season.needless_rematches)} (target 0)")
    print(f"The player with two feeders, in {fed} games: place {next(e.place for e in final if not e.entrant)}")


def main():
    openings.EFFORT = 0  # no game is decided by its opening
    with TemporaryDirectory() as folder, closing(Workers()) as workers:
        asyncio.run(_measure(Path(folder), workers))
