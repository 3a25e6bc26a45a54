"""200 SIGKILLs at random moments of play, against the bot in its own process. It exits with 1 if it finds a fault.

They are shared among eight bots, each with a sandbox and a database of its own, since a start takes most of the time.
"""

import asyncio
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from tests import stores
from tests.faults.kills import ALONE, MASTER, SECRET, TIMED, CrashTrial

KILLS, BOTS = int(os.environ.get("BENCH_KILLS", 200)), 8


async def _run_trials():
    with ExitStack() as stack:
        folders = [Path(stack.enter_context(TemporaryDirectory())) for _ in range(BOTS)]
        for folder in folders:
            stores.for_benchmark(folder)
        trials = [CrashTrial(folder, [SECRET, TIMED, ALONE, MASTER], seed) for seed, folder in enumerate(folders)]
        await asyncio.gather(*(trial.run(KILLS // BOTS) for trial in trials))
    return trials


def main():
    began = monotonic()
    trials = asyncio.run(_run_trials())
    referees, tables = [each.referee for each in trials], [table for each in trials for table in each.tables]
    counts = {
        "kills": sum(each.kills for each in trials),
        "of them with a post in the outbox": sum(each.unsent for each in referees),
        "of them with an AI leader thinking": sum(each.unthought for each in referees),
        "campaigns": len(tables),
        "of them played to the end": sum(table.is_over for table in tables),
        "rounds replayed from their orders": sum(len(each.rounds) for each in referees),
        "orders acknowledged": sum(len(table.orders) for table in tables),
        "Dones acknowledged": sum(len(table.dones) for table in tables),
        "posts": sum(len(table.channel.messages) for table in tables),
        "seconds": round(monotonic() - began),
    }
    for name, count in counts.items():
        print(f"{count:7,} {name}")
    faults = sorted(fault for each in referees for fault in each.faults)
    print(f"{len(faults):7,} faults (target 0)", *faults, sep="\n")
    if faults:
        sys.exit(1)
