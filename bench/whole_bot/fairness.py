"""How long a solo round takes on one server, from Done to the next post, while another has a backlog."""

import asyncio
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from bot.sandbox import Sandbox
from bot.service.runtime.workers import Workers
from bot.service.servers.limits import Cost
from tests.meaning import tap, turn_posts
from tests.world import World

ROUNDS, GIVE_UP = 3, 60


async def _resigned_games(world):
    channels = [world.server.add_channel(f"game-{number}") for number in range(30)]
    hosts = [world.server.add_member(f"Host {number}") for number in range(30)]
    for host, channel in zip(hosts, channels, strict=True):
        await host.command(channel, "campaign new", ai=7, difficulty="master")
        await host.command(channel, "campaign start")
        await tap(host, await host.command(channel, "resign"), "resign")
    return lambda: world.rows("SELECT count(*) FROM campaigns WHERE thinking")[0][0]


async def _swiss(world):
    await world.tournament(start=False, format="swiss", map="world", **{"round-limit": 30})
    for _ in range(4):
        await world.ada.command(world.general, "organize add-ai", count=64, difficulty="normal")
    await world.ada.command(world.general, "organize start")
    while world.rows("SELECT count(*) FROM campaigns WHERE tournament_id")[0][0] < 64:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return lambda: world.rows("SELECT count(*) FROM campaigns WHERE thinking")[0][0]


async def _replays(world):
    channel = await world.campaign(world.ada, map="world", ai=7, difficulty="normal")
    await tap(world.ada, await world.ada.command(channel, "resign"), "resign")
    await world.quiet()
    _, most_on_a_server = Cost.REPLAY.value
    viewers = [world.server.add_member(f"Viewer {number}") for number in range(most_on_a_server)]
    asked = [viewer.start_command(channel, "replay", {}) for viewer in viewers]
    await asyncio.gather(*(each.acknowledged() for each in asked))
    return lambda: sum(message.loading for message in channel.history)


async def _rounds(player, channel):
    """The slowest."""
    times = []
    for _ in range(ROUNDS):
        posts, began = turn_posts(channel), perf_counter()
        await player.command(channel, "done")
        await channel.wait_for(lambda each, seen=posts: each in turn_posts(channel)[len(seen) :], within=GIVE_UP)
        times.append(perf_counter() - began)
    return max(times)


async def _measure(make_backlog, level, workers):
    with TemporaryDirectory() as folder:
        async with Sandbox() as sandbox, World(sandbox, Path(folder, "bench.db"), workers) as world:
            other = sandbox.add_server("Other")
            await world.wait()
            player = other.member("Ada")
            warm_up, first, second = [
                await world.campaign(player, channel=other.add_channel(name), map="world", ai=3, difficulty=level)
                for name in ("warm-up", "first", "second")
            ]
            await _rounds(player, warm_up)
            alone = await _rounds(player, first)
            backlog = await make_backlog(world)
            return alone, await _rounds(player, second), backlog()


def main():
    print(f"The slowest of {ROUNDS} solo rounds on another server, in seconds")
    for name, make_backlog, level in (
        ("30 resigned games of seven master leaders", _resigned_games, "master"),
        ("A Swiss of 256 normal leaders", _swiss, "normal"),
        ("30 replays", _replays, "normal"),
    ):
        with closing(Workers()) as workers:
            alone, beside, left = asyncio.run(_measure(make_backlog, level, workers))
        print(f"  {name}: {beside:.2f} against {level} leaders ({alone:.2f} before it; {left} still queued after)")
