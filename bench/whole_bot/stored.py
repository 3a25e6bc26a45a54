"""20,000 stored campaigns beside 20 live ones, against those 20 alone."""

import asyncio
from collections import defaultdict
from itertools import count, cycle, islice, product
from statistics import median
from time import perf_counter

from bench.support.crowd import crowd, seconds
from bench.support.stock import HUMANS, rounds_of, stocking
from bot.service.campaign import deadlines, flow

LIVE, STORED, ROUNDS, DIFFERENT = 20, 20_000, 25, 10
SEARCHES = ("games", "admin games", "profile", "leaderboard", "history", "play")


def _finished():
    """Games of six leaders on `world`, ended after their 25th round."""
    for seed in count():
        for change in rounds_of(seed):
            if change.campaign.state.round > ROUNDS:
                deadlines.stop(change)
                flow.settle(change)
                yield change
                break


def _elsewhere(sandbox, number):
    server = sandbox.add_server(f"Old {number}")
    return server.channel("general"), [server.add_member(f"{name} {number}").name for name in HUMANS]


async def _add_finished(players):
    """On 500 other servers, but a tenth of them in the very channels and with the very people that are timed."""
    elsewhere = [_elsewhere(players.sandbox, number) for number in range(500)]
    places = cycle([*elsewhere, *((channel, HUMANS) for channel in players.channels * 3)])
    games = list(islice(_finished(), DIFFERENT))
    before = players.database.stat().st_size
    async with stocking(players.database) as put:
        for change in islice(cycle(games), STORED - LIVE):
            await put(change, *next(places))
    return (players.database.stat().st_size - before) / (STORED - LIVE)


async def _time_searches(players):
    """The commands that look through more than their own campaign, in ms: the median over the live channels."""
    times = defaultdict(list)
    for name, channel in product(SEARCHES, players.channels):
        began = perf_counter()
        await channel.server.member("Ada").command(channel, name)
        times[name].append(perf_counter() - began)
    return ", ".join(f"/{name} {median(each) * 1000:.1f}" for name, each in times.items())


async def _measure(length):
    for stored in LIVE, STORED:
        async with crowd(LIVE) as players:
            print(f"{stored:,} stored campaigns, {LIVE} of them live, for {length} s")
            if stored > LIVE:
                size = await _add_finished(players)
                print(f"  A finished game of {ROUNDS} rounds takes {size / 1000:.0f} KB of the file (target 100)")
            async with players.bot():
                await players.play(until=lambda elapsed: elapsed >= length)
                print(f"  Milliseconds, with nothing else going on: {await _time_searches(players)}")
        players.report()


def main():
    asyncio.run(_measure(seconds(60)))
