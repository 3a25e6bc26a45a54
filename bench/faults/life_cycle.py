"""A longer run of the life-cycle state machine than the tests make. BENCH_SEED picks another."""

import os
from contextlib import closing

from hypothesis import HealthCheck, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from bot.service.runtime.workers import Workers
from tests import stores
from tests.service.life_cycle import LifeCycle

RUNS, STEPS = 300, 30


def main() -> None:
    run(LifeCycle, RUNS)


def run(kind, runs):
    limits = settings(
        max_examples=runs,
        stateful_step_count=STEPS,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    with closing(Workers()) as workers:
        machine = seed(int(os.environ.get("BENCH_SEED", "1")))(lambda: kind(workers, stores.BENCH_KIND))
        run_state_machine_as_test(machine, settings=limits)
    print(f"{runs} runs of up to {STEPS} steps broke no invariant.")
