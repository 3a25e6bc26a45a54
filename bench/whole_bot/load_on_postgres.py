"""The load of `load`, over two processes on the PostgreSQL server that TEST_POSTGRES names on this machine."""

import asyncio
import sys
from pathlib import Path
from time import perf_counter

from bench.support.crowd import RATE, crowd, processor_seconds, seconds
from tests import stores
from tests.data.files import query
from tests.faults.players import until


def _server_pid(database):
    [(child,)] = query(database, "SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'")
    return int(Path(f"/proc/{child}/stat").read_text().rpartition(")")[2].split()[1])


async def _measure(length):
    async with crowd(2000, store="postgres") as players:
        players.sandbox.settings.shards = 2
        began = perf_counter()
        async with players.bot(), players.bot():
            assert await until(lambda: any("Clocks run" in line for line in players.logs[1])), players.logs
            await players.sandbox.wait_for_bot()
            players.ready_after = perf_counter() - began
            server = [await asyncio.to_thread(_server_pid, players.database)]
            before = processor_seconds(server)
            await players.play(until=lambda elapsed: elapsed >= length)
            spent = processor_seconds(server) - before
    print(f"2,000 campaigns on two processes and PostgreSQL, {RATE} interactions a second for {length} s")
    print("  The memory and the cores are those of both processes together, without the database's.")
    print("  They start one after the other, and are ready once the first has handed a shard over.")
    players.report()
    print(f"  PostgreSQL's own CPU time: {spent / length / RATE * 1000:.2f} ms an interaction.")


def main():
    if not stores.SERVER:
        sys.exit("Set TEST_POSTGRES to a server's address; see docs/contributors/contributing.md.")
    asyncio.run(_measure(seconds(300)))
