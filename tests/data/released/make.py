"""Makes 7948a2d.zip. It is written for that release, so run it in a checkout of it:

PYTHONPATH=. .venv/bin/python path/to/make.py path/to/7948a2d.zip
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from bot.sandbox import Sandbox
from bot.service.backups import back_up
from bot.service.workers import Workers
from data.acts import Act
from data.campaign import Record
from data.changes import Entry
from data.contest import ContestRecord
from data.posts import Post
from tests.chat.test_maps import add, squares
from tests.world import World, laid_out

BEGAN = 1_767_603_600  # 5 January 2026, 09:00 UTC
HOUR = 3600


async def fogged_game(world, channel):
    """In round 2, Ada has a march under way, a pact, and a saved order of each kind but Hold."""
    ada, ben = world.ada, world.ben
    await world.campaign(ada, ben, channel=channel, map="our town", ai=1, fog=True, turns="simultaneous")
    mine = {"*0_0": 90, "*1_0": 20, "*2_0": 20, "*3_0": 20, "*0_1": 80, "*1_1": 20, "*2_1": 20}
    await world.rig(channel, laid_out([mine, {"*0_4": 60, "*1_4": 20}, {"*4_4": 30}]))
    await ada.command(channel, "move", **{"from": "0_0", "to": "3_0", "men": "50"})
    await ada.command(channel, "attack", **{"from": "0_1", "to": "0_2", "men": "40"})
    await ada.command(channel, "pact offer", leader="Ben", rounds=5)
    await world.quiet()
    await ben.click(channel.messages[-1], "Accept")
    await world.all_done(channel, ada, ben)
    await ada.command(channel, "standing", order="train")
    await ada.command(channel, "hire", territory="0_0", men="5", type="archers")
    await ada.command(channel, "build", territory="2_0")
    await ada.command(channel, "train", territory="3_0")
    await ada.command(channel, "move", **{"from": "2_1", "to": "1_1", "men": "7"})
    await ada.command(channel, "attack", **{"from": "1_1", "to": "1_2", "men": "19"})


async def conquest(world, channel, winner, loser, *others, **options):
    await world.campaign(winner, loser, *others, channel=channel, map="our town", turns="simultaneous", **options)
    await world.all_done(channel, winner, loser, *others)
    await world.rig(channel, laid_out([{"*0_0": 900}, {"*1_0": 1}, {"*4_4": 50}][: 2 + len(others)], gold=0))
    await winner.command(channel, "attack", **{"from": "0_0", "to": "1_0", "men": "800"})
    await world.all_done(channel, winner, loser, *others)


async def play(world, backup):
    ada, ben, cleo, dev, server = world.ada, world.ben, world.cleo, world.dev, world.server
    fog, lobby, duel, left, ended, fall = map(server.add_channel, ("fog", "lobby", "duel", "left", "ended", "fall"))
    erin, zuleika = server.add_member("Erin"), server.add_member("Zuleika")
    await ada.click(await add(world, file=squares(5, 5)), "Add it")
    await ada.command(fog, "admin settings", **{"game-master": server.role("Game master"), "most-games": 50})
    await conquest(world, duel, cleo, dev, rated=True)
    await fogged_game(world, fog)
    await world.confirmed(ada, fog, "admin extend", by="2h", reason="A long weekend")
    await world.campaign(ada, erin, zuleika, channel=left, map="our town")
    await erin.click(await erin.command(left, "forget-me"), "Erase me")
    await world.solo(dev, map="our town")
    await world.tournament(ben, cleo, ai=2, map="our town", pace="1 day")
    for table in server.threads[1:]:
        [member] = [each for each in (ben, cleo) if each.mention in table.messages[0].text]
        await member.click(table.messages[0], "Ready")
        await world.quiet()
        await member.command(table, "train", territory="all")
    await cleo.command(lobby, "campaign new", map="our town")
    await world.quiet()
    await back_up(world.database, backup)

    await zuleika.click(await zuleika.command(left, "forget-me"), "Erase me")
    await world.quiet()
    await world.bot.sender.chores.close()  # what follows stays in the outbox
    await dev.command(lobby, "campaign join")
    await world.wait(21 * HOUR)
    await conquest(world, ended, ben, dev)
    await conquest(world, fall, ada, ben, cleo)
    await ada.command(fall, "campaign pause")
    await world.confirmed(ada, world.general, "organize pause", reason="Lunch")


async def make(folder, target):
    database, backup, channels = (folder / name for name in ("hegemon.db", "backup.db", "sandbox.channels"))
    with closing(Workers()) as workers:
        async with Sandbox(state_file=channels, rate_limit=None) as sandbox:
            world = World(sandbox, database, workers)
            world.clock.time = BEGAN
            async with world:
                await play(world, backup)
            for picture in list(sandbox._world.files.values()):
                picture.delete()
    with closing(sqlite3.connect(channels)) as connection:
        connection.execute("VACUUM")
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        for file in database, backup, channels:
            archive.write(file, file.name)
        archive.writestr("schema.json", json.dumps(msgspec.json.schema(tuple[Record, ContestRecord, Post, Entry, Act])))
        archive.writestr("stopped-at.json", json.dumps(world.clock.now()))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(make(Path(folder), sys.argv[1]))
