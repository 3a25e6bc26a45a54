"""A longer run of the ladder's state machine than the tests make. BENCH_SEED picks another."""

from bench.faults.life_cycle import run
from bot.service.runtime import openings
from tests.service.ladder_life_cycle import LadderLifeCycle


def main() -> None:
    openings.EFFORT = 0
    run(LadderLifeCycle, runs=40)
