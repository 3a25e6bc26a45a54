"""The bot or the sandbox stops and starts again, and long play stays bounded."""

import asyncio
import os
import sys
from pathlib import Path

import discord
import pytest

from bot.sandbox import Sandbox
from bot.sandbox.state import attachments, messages
from tests.sandbox.toybot import running


async def test_a_killed_bot_is_waited_for_again(sandbox, ada, general):
    command = sys.executable, "-m", "tests.sandbox.toybot", sandbox.api_url, sandbox.gateway_url, sandbox.token
    process = await asyncio.create_subprocess_exec(*command, cwd=Path(__file__).parents[2])
    try:
        await sandbox.wait_for_bot()
        board = await ada.command(general, "board")
    finally:
        process.kill()
    async with running(sandbox):
        assert (await ada.click(board, "Slowly")).content == "At last"
    await process.wait()


async def test_servers_are_spread_over_shards(sandbox):
    sandbox.settings.shards = 2
    servers = [sandbox.server]
    while len({(server.id >> 22) % 2 for server in servers}) < 2:
        servers.append(sandbox.add_server("Other"))
    async with running(sandbox) as bot:
        for server in servers[0], servers[-1]:
            assert (await server.member("Ben").command(server.channel("general"), "campaign new")).content
        assert {guild.shard_id for guild in bot.guilds} == {0, 1}


async def test_a_game_left_in_a_thread_survives_a_restart(tmp_path):
    path = tmp_path / "new" / "state"
    async with Sandbox(state_file=path) as sandbox, running(sandbox) as bot:
        ada, general = sandbox.server.member("Ada"), sandbox.server.channel("general")
        await bot.get_channel(general.id).create_thread(name="war", type=discord.ChannelType.public_thread)
        board = await ada.click(await ada.command(sandbox.server.channel("war"), "board"), "Repaint")
        sandbox.server.channel("tavern").delete()
        commands = sandbox.commands
        assert os.name != "posix" or {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}
    async with Sandbox(state_file=path) as sandbox, running(sandbox):
        [thread] = sandbox.server.threads
        [again] = thread.messages
        assert (again.id, again.text, thread.id, thread.parent.id) == (
            board.id,
            board.text,
            board.channel.id,
            general.id,
        )
        assert [file.data for file in again.attachments] == [board.attachments[0].data]
        assert [channel.name for channel in sandbox.server.channels] == ["general", "war-room"]
        assert (sandbox.server.member("Ada").id, sandbox.commands) == (ada.id, commands)
        assert (await sandbox.server.member("Ada").click(again, "Secret")).id > board.attachments[0].id


async def test_a_damaged_or_busy_state_file_is_named_and_left_alone(tmp_path):
    path = tmp_path / "kept"
    async with Sandbox(state_file=path):
        with pytest.raises(ValueError, match=r"kept.*in use"):
            await Sandbox(state_file=path).__aenter__()
    for damaged in path.read_bytes()[:5000], b"not a state file" * 20:
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match="kept is damaged"):
            await Sandbox(state_file=path).__aenter__()
        assert path.read_bytes() == damaged


async def test_old_messages_and_pictures_make_room(monkeypatch, bot, ada, general):
    first = await ada.command(general, "board")
    monkeypatch.setattr(messages, "KEPT_PUBLIC", 3)
    monkeypatch.setattr(messages, "KEPT_PRIVATE", 2)
    monkeypatch.setattr(attachments, "MAX_FILE_BYTES", 2 * len(first.attachments[0].data))
    boards = [await ada.command(general, "board") for _ in range(4)]
    for _ in range(4):
        await ada.click(boards[-1], "Secret")
    assert general.messages == boards[1:]
    assert len(general.history) == 3 + 2
    assert [len(board.attachments) for board in general.messages] == [0, 1, 1]
