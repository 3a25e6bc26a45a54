"""A full disk, a locked database and a dead worker: a clear message, and all else plays on."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from bot.sandbox import Sandbox
from data.schedule import DAY
from data.store.sql.database import Unwritable
from tests.data.files import query
from tests.faults.players import until
from tests.meaning import is_turn_post, logged_errors, refused, refuses, round_of, turn_posts
from tests.process import logged

HOUR = 3600
pytestmark = pytest.mark.trouble


async def full(*_):
    raise Unwritable("the disk is full")


def games(database):
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [connection.execute(f"SELECT * FROM {table}").fetchall() for table in ("campaigns", "rounds", "people")]


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit the files of a running process")
async def test_with_no_room_on_the_disk_orders_are_refused_and_the_game_goes_on_once_there_is(tmp_path):
    import resource

    async with Sandbox() as sandbox, logged(tmp_path, sandbox) as (bot, log):
        await sandbox.wait_for_bot()
        ada, ben, general = (
            sandbox.server.member("Ada"),
            sandbox.server.member("Ben"),
            sandbox.server.channel("general"),
        )
        await ada.command(general, "campaign new", map="mediterranean")
        await ben.command(general, "campaign join")
        await ada.command(general, "campaign start")
        await general.wait_for(lambda message: is_turn_post(message) and round_of(message) == 1)
        await ben.command(general, "done")
        assert await until(lambda: not query(tmp_path / "hegemon.db", "SELECT 1 FROM outbox"))
        before = games(tmp_path / "hegemon.db")

        room = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        for name in "done", "play":
            assert "the disk is full" in (await ada.command(general, name)).text
        assert (await ada.command(general, "map")).attachments
        assert games(tmp_path / "hegemon.db") == before

        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, room)
        await ada.command(general, "done")
        await general.wait_for(lambda message: is_turn_post(message) and round_of(message) == 2)
    assert any("Nothing can be saved" in line for line in log)
    assert not any("Traceback" in line for line in log)


@pytest.mark.sqlite
async def test_while_the_database_is_locked_all_are_told_so_and_nobody_loses_a_turn(world, caplog):
    channels = [world.server.add_channel(f"game-{number}") for number in range(3)]
    for channel in channels:
        await world.campaign(world.ada, world.ben, channel=channel)
    await world.wait(DAY - HOUR)
    before = games(world.database)
    with locked(world.database):
        replies = await asyncio.gather(
            *(member.command(channel, "done") for channel in channels for member in (world.ada, world.ben))
        )
        assert all("has locked the database" in reply.text for reply in replies)
        assert not refused(status := await world.ada.command(channels[0], "status")) and round_of(status) == 1
        await world.wait(2 * HOUR)
    assert games(world.database) == before
    await world.wait(60)
    for channel in channels:
        stored = await world.stored(channel)
        assert stored.state.round == 1 and stored.deadline >= world.clock.now() + HOUR
        await world.all_done(channel, world.ada, world.ben)
        assert len(turn_posts(channel)) == 2
    assert len(logged_errors(caplog)) == 1


async def test_a_thread_whose_game_could_not_be_saved_serves_the_next_try(world, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(world.store.campaigns, "save", full)
        for _ in range(2):
            assert refuses(await world.ada.command(world.general, "play"), Unwritable, "the disk is full")
    thread = await world.solo()
    assert world.server.threads == [thread] and len(turn_posts(thread)) == 1


@pytest.mark.parametrize(("part", "write"), [("campaigns", "save"), ("servers", "set_removed")])
async def test_a_removal_or_a_return_that_cannot_be_saved_at_once_is_saved_later(world, monkeypatch, part, write):
    channel = await world.campaign(world.ada, world.ben)
    await world.bot.wait_until_ready()  # as it gets ready, discord.py can lose a server's return
    for change in world.server.remove_bot, world.server.invite_bot:
        with monkeypatch.context() as broken:
            broken.setattr(getattr(world.store, part), write, full)
            change()
            await world.wait()
        await world.wait(60)
        removed = not world.server.has_bot
        assert await world.service.privacy.is_removed(world.server.id) == removed
        assert (await world.stored(channel)).blocked == removed


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot stop a process")
async def test_a_worker_that_dies_while_thinking_costs_no_leader_its_turn(world, caplog):
    channel = await world.campaign(world.ada, world.ben, ai=1, difficulty="normal")
    worker = await world.workers.quick.run(os.getpid)
    os.kill(worker, signal.SIGSTOP)
    for member in world.ada, world.ben:
        await member.command(channel, "done")
    await channel.wait_for(lambda message: is_turn_post(message) and round_of(message) == 2)
    os.kill(worker, signal.SIGKILL)
    await world.quiet()
    stored = await world.stored(channel)
    assert not stored.thinking and stored.state.plans[1].saved
    assert logged_errors(caplog) == []
