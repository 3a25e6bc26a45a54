"""All four formats at once, with the bot as its own process, killed at random moments."""

import asyncio
import re
from contextlib import suppress
from random import Random

from bot.sandbox import Sandbox
from game.tournament_formats import Format
from tests.process import hegemon
from tests.world import said, turn_posts

KILLS = 4


async def keep_playing(server):
    """Every human taps Ready and Done wherever that is awaited. A tap that a kill swallowed is simply made again."""
    tapped = set()
    while not all(said(server.channel(kind), " wins Cup") for kind in Format):
        for thread in list(server.threads):
            for message in (turn_posts(thread) or thread.messages)[-1:]:
                for member in thread.members:
                    labels = [each.label for each in message.buttons if each.label in ("Ready", "Done")]
                    if labels and (member, message) not in tapped:
                        await member.click(message, labels[0])
                        tapped.add((member, message))
        await asyncio.sleep(0.01)


async def test_every_format_reaches_one_champion_with_nothing_doubled(tmp_path):
    rng = Random(1)
    async with Sandbox() as sandbox:
        server = sandbox.server
        ada, *humans = map(server.member, ("Ada", "Ben", "Cleo", "Dev"))
        channels = [server.add_channel(kind.value) for kind in Format]
        for life in range(KILLS + 1):
            async with hegemon(tmp_path, sandbox=sandbox):
                await sandbox.wait_for_bot()
                for channel in channels if life == 0 else ():
                    await ada.command(channel, "organize new", name="Cup", format=channel.name, **{"round-limit": 1})
                    await ada.command(channel, "organize add-ai", count=2, difficulty="easy")
                    for member in humans:
                        await member.command(channel, "tournament join")
                for channel in channels if life == 0 else ():
                    await ada.command(channel, "organize start")
                with suppress(TimeoutError):
                    await asyncio.wait_for(keep_playing(server), rng.uniform(0, life) if life < KILLS else 120)
                if life == KILLS:
                    leaderboard = (await ada.command(channels[0], "leaderboard")).text
        assert [(len(said(channel, " wins Cup")), len(channel.messages)) for channel in channels] == [(1, 2)] * 4
        threads = server.threads
        assert len({(thread.parent_id, thread.name) for thread in threads}) == len(threads)
        assert {(len(turn_posts(thread)), len(said(thread, "🏆"))) for thread in threads} == {(1, 1)}
        rated = sum(len(thread.members) for thread in threads if len(thread.members) == 2)
        assert sum(map(int, re.findall(r"(\d+) game", leaderboard))) == rated > 0
