"""2,000 deadlines in the same second, while the players go on as in the load benchmark."""

import asyncio
from time import time

from bench.support.crowd import crowd
from tests.process import is_post

AFTER, GIVE_UP = 20, 240  # seconds from the start


async def _watch(players, due, marks):
    """A round is resolved once it is in the archive. One that the players end early is resolved as well."""
    [(archived,)] = players.query("SELECT max(rowid) FROM rounds")
    resolved = "SELECT count(DISTINCT campaign_id) FROM rounds WHERE rowid > ?"
    unposted = list(players.channels)
    while "posted" not in marks:
        await asyncio.sleep(1)
        if await asyncio.to_thread(players.query, resolved, archived) == [(len(players.channels),)]:
            marks.setdefault("resolved", time() - due)
        unposted = [each for each in unposted if not any(is_post(m) and not m.ephemeral for m in each.messages)]
        if not unposted:
            marks["posted"] = time() - due


async def _measure():
    async with crowd(2000) as players:
        due, marks = time() + AFTER, {}
        players.query("UPDATE campaigns SET deadline = ?, remind_at = NULL", due)
        async with players.bot():
            watching = asyncio.create_task(_watch(players, due, marks))
            await players.play(until=lambda _: time() > due - 1)
            players.forget()
            await players.play(until=lambda elapsed: watching.done() or elapsed > GIVE_UP)
            watching.cancel()
    print("2,000 deadlines in the same second")
    for what, target in ("resolved", 60), ("posted", 180):
        print(f"  All {what} after {marks.get(what, float('inf')):.0f} s (target {target})")
    players.report()


def main():
    asyncio.run(_measure())
