"""Roles, and the bot's coming and going."""

import discord
import pytest

from bot.sandbox import NotPossible, Sandbox
from tests.process import PATIENCE
from tests.sandbox.toybot import running


async def test_roles_and_channels_are_options_and_a_member_carries_their_roles(sandbox, bot, general, ben):
    server = sandbox.server
    judge, tavern = server.add_role("Judge"), server.channel("tavern")

    async def holds(member, role):
        reply = await member.command(general, "appoint", role=role, channel=tavern)
        return reply.content.removeprefix(f"{judge.mention} rules <#{tavern.id}>: ")

    assert await holds(server.add_member("Eve", roles=[judge]), judge) == "True"
    ben.grant(judge)
    assert await holds(ben, "@judge") == "True"
    ben.revoke(judge)
    assert await holds(ben, judge) == "False"
    assert (await holds(server.member("Dev"), "Game master")).endswith("True")
    thread = await bot.get_channel(general.id).create_thread(name="aside", type=discord.ChannelType.public_thread)
    with pytest.raises(NotPossible, match="one of general, war-room, tavern"):
        await ben.command(general, "appoint", role="everyone", channel=thread.id)


async def test_only_active_threads_are_listed(sandbox, bot, general):
    for name in "old", "new":
        await bot.get_channel(general.id).create_thread(name=name)
    sandbox.server.channel("old").archive()
    assert [thread.name for thread in await bot.guilds[0].active_threads()] == ["new"]


async def test_a_removed_bot_is_shut_out_until_it_is_invited_again(sandbox, bot, general, ada, api):
    await bot.wait_until_ready()
    sandbox.server.remove_bot()
    assert (await bot.wait_for("guild_remove", timeout=PATIENCE)).id == sandbox.server.id
    assert await api("POST", f"/channels/{general.id}/messages", {"content": "Hello?"}) == (403, 50001)
    with pytest.raises(NotPossible, match="not on this server"):
        await ada.command(general, "board")
    sandbox.server.invite_bot()
    assert (await bot.wait_for("guild_join", timeout=PATIENCE)).get_channel(general.id)
    assert await api("POST", f"/channels/{general.id}/messages", {"content": "Back"}) == (200, None)


async def test_roles_and_a_removal_outlive_a_restart(tmp_path):
    async with Sandbox(state_file=tmp_path / "state") as sandbox:
        sandbox.server.remove_bot()
        sandbox.add_server("Other")
    async with Sandbox(state_file=tmp_path / "state") as sandbox, running(sandbox) as bot:
        await bot.wait_until_ready()
        assert [guild.name for guild in bot.guilds] == ["Other"]
        assert sandbox.server.member("Dev").role_ids == [sandbox.server.role("Game master").id]
