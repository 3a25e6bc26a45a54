"""100 live campaigns with the bot and its workers on one core, while `master` leaders think in ten of them."""

import asyncio
import dataclasses
import os

from msgspec.structs import replace

from bench.support.crowd import RATE, crowd, seconds
from bench.support.stock import HUMANS, positions, stocking
from tests.process import FROM_CHECKOUT

THINKING = 10


async def _add_masters(players):
    server = players.sandbox.add_server("Masters")
    channels = [server.add_channel(f"masters-{number}") for number in range(THINKING)]
    async with stocking(players.database) as put:
        for channel, change in zip(channels, positions(), strict=False):
            masters = [replace(seat, level=seat.level and "master") for seat in change.campaign.seats]
            await put(dataclasses.replace(change, campaign=replace(change.campaign, seats=masters)), channel)
    return channels


async def _keep_them_thinking(channels):
    """Their humans are done at once, so the next round is always waiting for the masters."""
    while True:
        for channel in channels:
            for name in HUMANS:
                await channel.server.member(name).command(channel, "done")
        await asyncio.sleep(2)


async def _measure(length):
    async with crowd(100 - THINKING) as players:
        masters = await _add_masters(players)
        [(archived,)] = players.query("SELECT max(rowid) FROM rounds")
        core, *others = sorted(os.sched_getaffinity(0))
        async with players.bot(("taskset", "--cpu-list", str(core), *FROM_CHECKOUT)):
            os.sched_setaffinity(0, others or [core])
            hurrying = asyncio.create_task(_keep_them_thinking(masters))
            await players.play(until=lambda elapsed: elapsed >= length)
            hurrying.cancel()
            os.sched_setaffinity(0, [core, *others])
        theirs = f"campaign_id > {len(players.channels)}"
        [(rounds,)] = players.query(f"SELECT count(*) FROM rounds WHERE rowid > ? AND {theirs}", archived)
        [(thinking,)] = players.query(f"SELECT count(*) FROM campaigns WHERE thinking AND id > {len(players.channels)}")
    print(f"100 campaigns on one core, {RATE} interactions a second for {length} s")
    print(
        f"  Rounds played by four masters meanwhile: {rounds}. Campaigns in which they were still thinking: {thinking}."
    )
    players.report()


def main():
    asyncio.run(_measure(seconds(300)))
