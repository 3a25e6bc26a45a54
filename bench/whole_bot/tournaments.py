"""Tournaments through the real client: 64 AI leaders to a champion, 128 tables opened, and replies meanwhile."""

import asyncio
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.support.meanwhile import with_replies
from bot.sandbox import Sandbox
from bot.service.runtime.workers import Workers
from tests.meaning import is_champion_post
from tests.world import World


async def _measure(folder, workers):
    async with Sandbox() as sandbox, World(sandbox, folder / "bench.db", workers) as world:
        for map_name in "mediterranean", "world":
            channel = world.server.add_channel(map_name)
            await world.ada.command(channel, "organize new", name="Cup", format="single-elimination", map=map_name)
            await world.ada.command(channel, "organize add-ai", count=64, difficulty="normal")
            await world.ada.command(channel, "organize start")
            crowned = channel.wait_for(is_champion_post, within=600)
            print(
                "64 normal leaders on {}: {:.1f} s (target 60); slowest reply {:.0f} ms".format(
                    map_name, *await with_replies(world, crowned)
                )
            )

        await world.tournament(
            *(world.server.add_member(f"Player {n}") for n in range(256)), start=False, format="swiss"
        )
        await world.ada.command(world.general, "organize start")
        took, slowest = await with_replies(world, world.quiet())
        opened = sum(bool(thread.messages) for thread in world.server.threads)
        print(f"256 Swiss entrants: {opened} tables open in {took:.1f} s; slowest reply {slowest:.0f} ms")
        print(f"Requests refused, under Discord's global rate limit: {len(sandbox.refused)} (target 0)")


def main():
    with TemporaryDirectory() as folder, closing(Workers()) as workers:
        asyncio.run(_measure(Path(folder), workers))
