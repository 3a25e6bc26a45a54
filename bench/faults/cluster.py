"""200 SIGKILLs, 20 freezes and 10 restarts of PostgreSQL, with three processes in play. It exits with 1 on a fault.

They are shared among five such clusters, each with a sandbox and a server of its own, since Discord's five seconds
between two logins take most of the time. BENCH_PLANT=fence or BENCH_PLANT=time plants a fault, which it should find.
"""

import asyncio
import os
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

from tests.faults.cluster.failover import SLOW_THINKING, FailoverTrial

CLUSTERS, TROUBLES = int(os.environ.get("BENCH_CLUSTERS", 5)), {"kills": 40, "freezes": 4, "restarts": 2}
TAKEOVER = 30  # seconds


def _always(*_, **__):
    return True


async def _nothing(*_):
    pass


SHARED = "bot.service.cluster.shared.SharedCluster"
PLANTS = {
    "": {},
    "fence": {f"{SHARED}.holds": _always, f"{SHARED}._fence": _nothing},
    "time": {"data.store.timers.GIVE_BACK": ("UPDATE heartbeat SET at = :now WHERE shard = :shard",)},
}


async def _run_trials(root):
    troubles = {name: int(os.environ.get(f"BENCH_{name.upper()}", each)) for name, each in TROUBLES.items()}
    trials = []
    for seed in range(CLUSTERS):
        (folder := root / str(seed)).mkdir()
        trials.append(FailoverTrial(folder, seed, PLANTS[os.environ.get("BENCH_PLANT", "")]))
    await asyncio.gather(*(trial.run(**troubles) for trial in trials))
    return trials


def main():
    began = monotonic()
    with TemporaryDirectory() as root:
        trials = asyncio.run(_run_trials(Path(root)))
    tables, faults = [table for each in trials for table in each.tables], []
    print(f"{'Seconds until every shard plays again':46}{'median':>7}{'slowest':>9}")
    for trouble in "kill", "freeze", "restart":
        if times := [seconds for each in trials for seconds in each.recoveries[trouble]]:
            print(f"{len(times):7,} times a {trouble:30}{median(times):7.1f}{max(times):9.1f}")
            if trouble != "restart" and max(times) > TAKEOVER:
                faults.append(f"a takeover after a {trouble} took more than {TAKEOVER} s")
    counts = {
        "freezes inside a transaction": sum(each.frozen_in_transaction for each in trials),
        "campaigns": len(tables),
        "rounds replayed from their orders": sum(len(each.referee.rounds) for each in trials),
        f"turns of one minute, of which the players used {SLOW_THINKING} s": sum(t.slow_turns for t in tables),
        "of them longer than a minute, with the lost time": sum(table.overlong_turns for table in tables),
        "orders acknowledged": sum(len(table.orders) for table in tables),
        "Dones acknowledged": sum(len(table.dones) for table in tables),
        "seconds": round(monotonic() - began),
    }
    for name, count in counts.items():
        print(f"{count:7,} {name}")
    faults += sorted(fault for each in trials for fault in each.referee.faults)
    print(f"{len(faults):7,} faults (target 0)", *faults, sep="\n")
    if faults:
        sys.exit(1)
