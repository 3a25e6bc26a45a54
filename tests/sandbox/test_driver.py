"""Members use a real discord.py client through the driver."""

import asyncio

import discord
import pytest

from bot.sandbox import Choice, NoResponse, NotPossible, Sandbox
from tests.process import PATIENCE
from tests.sandbox.toybot import picture, running
from tests.spec import Spec

pytestmark = pytest.mark.usefixtures("bot")


async def held(bot, member, channel):
    """An interaction for the test to answer, and the task that awaits its reply."""
    reply = asyncio.create_task(member.command(channel, "hold"))
    return await bot.held.get(), reply


async def code_of(request):
    with pytest.raises(discord.HTTPException) as caught:
        await request
    return caught.value.status, caught.value.code


async def test_options_of_every_kind_reach_the_bot(ada, ben, general):
    reply = await ada.command(general, "campaign new", name="isles", ai=0, fog=True, rival=ben)
    assert reply.content == "isles 0 True Ben True"
    reply = await ben.command(general, "campaign new", name="ISLES", ai=" 3", fog="false", rival="@ada")
    assert reply.content == "isles 3 False Ada False"
    assert (await ada.command(general, "read", file=("zoë b.txt", b"hello"))).content == "zoë b.txt: hello"


async def test_what_the_app_would_not_send_is_refused_with_the_reason(ada, general):
    for name, options, reason in [
        ("campaign", {}, "no command"),
        ("attack", {"from": "Peru", "to": " "}, "to is required"),
        ("board", {"zoom": 2}, "no option zoom"),
        ("campaign new", {"name": "mars"}, "one of world, isles"),
        ("campaign new", {"ai": 8}, "at most 7"),
        ("campaign new", {"ai": "two"}, "whole number"),
        ("read", {"file": "notes.txt"}, "a file"),
    ]:
        with pytest.raises(NotPossible, match=reason):
            await ada.command(general, name, **options)


async def test_autocomplete_sees_the_other_options(ada, general):
    choices = await ada.autocomplete(general, "attack", "to", **{"from": "Brazil", "to": "br"})
    assert choices == [Choice("Great Britain · 87%", "Great Britain")]


async def test_a_deferred_reply_and_its_controls(sandbox, ada, ben, general):
    board = await ada.command(general, "board")
    assert board.text == "Round 1\nNews\nGold\n12\nYour turn"
    assert [(file.description, file.data[1:4]) for file in board.attachments] == [("A teal map", b"PNG")]
    assert await ben.click(board, "Repaint") is board
    assert [file.description for file in board.attachments] == ["A maroon map"]
    assert (await ben.click(board, "slowly")).content == "At last"
    assert (await ben.select(board, "Pick a territory", "Brazil")).content == "place ['1']"
    assert (await ben.forge(board, "stale", ["9"])).content == "stale ['9']"
    with pytest.raises(NotPossible, match="disabled"):
        await ben.click(board, "Never")
    assert general.messages == [board]
    assert sandbox.refused == []


async def test_visibility_is_fixed_by_the_first_reply(bot, ada, ben, general):
    interaction, reply = await held(bot, ada, general)
    await interaction.response.defer()
    assert not reply.done()
    await interaction.followup.send("first", ephemeral=True)
    await interaction.followup.send("second", ephemeral=True)
    assert [message.content for message in general.messages] == [(await reply).content] == ["first"]
    with pytest.raises(NotPossible, match="cannot see"):
        await ben.click(general.history[-1], "any")


async def test_a_late_reply_is_refused(sandbox, bot, ada, general):
    sandbox.settings.reply_within = 0.05
    interaction, reply = await held(bot, ada, general)
    with pytest.raises(NoResponse, match="did not respond"):
        await reply
    assert await code_of(interaction.response.send_message("late")) == (404, 10062)
    assert await code_of(interaction.followup.send("late")) == (404, 10015)
    assert [refused.code for refused in sandbox.refused] == [10062, 10015]


async def test_an_interaction_is_answered_once_and_its_token_expires(sandbox, api, bot, ada, general):
    interaction, reply = await held(bot, ada, general)
    callback = f"/interactions/{interaction.id}/{interaction.token}/callback"
    assert await api("POST", callback, {"type": 7, "data": {"content": "no message to update"}}) == (400, 50035)
    await interaction.response.send_message("one")
    assert await api("POST", callback, {"type": 4, "data": {"content": "two"}}) == (400, 40060)
    sandbox.settings.token_life = 0
    assert await code_of(interaction.edit_original_response(content="three")) == (401, 50027)
    assert (await reply).content == "one"


async def test_only_allowed_mentions_ping(bot, ada, ben, general):
    channel, text = bot.get_channel(general.id), f"{ada.mention} {ben.mention}"
    await channel.send(text)
    await channel.send(text, allowed_mentions=discord.AllowedMentions(users=[discord.Object(ben.id)]))
    quiet = await channel.send(f"@everyone {text}", allowed_mentions=discord.AllowedMentions.none())
    await quiet.edit(content=text)
    await channel.send("@everyone")
    everyone = list(general.server.members)
    assert [message.pinged for message in general.messages] == [[ada.id, ben.id], [ben.id], [], everyone]


async def test_a_repeated_nonce_posts_once(bot, general):
    channel = bot.get_channel(general.id)
    first, again, other = [await channel.send("round", nonce=nonce) for nonce in (7, 7, 8)]
    assert first.id == again.id
    assert [message.id for message in general.messages] == [first.id, other.id]


async def test_wait_for_finds_old_new_and_edited_messages(bot, general):
    sent = await bot.get_channel(general.id).send("one")
    first = await general.wait_for()
    with pytest.raises(NoResponse, match="one"):
        await general.wait_for(after=first, within=0.01)
    edited, _ = await asyncio.gather(general.wait_for(lambda m: m.text == "two"), sent.edit(content="two"))
    assert edited is first


async def test_permissions(sandbox, bot, ada, general):
    general.deny("create_public_threads", "attach_files")
    interaction, reply = await held(bot, ada, general)
    await interaction.response.send_message("A first reply needs none")
    await reply
    channel = interaction.channel
    for permissions in interaction.app_permissions, channel.permissions_for(channel.guild.me):
        assert (permissions.attach_files, permissions.embed_links) == (False, True)
    assert await code_of(channel.create_thread(name="war", type=discord.ChannelType.public_thread)) == (403, 50013)
    assert await code_of(channel.send(file=picture("red"))) == (403, 50013)
    general.allow("attach_files")
    await channel.send(file=picture("red"))
    general.deny("view_channel")
    assert await code_of(channel.send("hello")) == (403, 50001)


async def test_the_life_of_a_thread(sandbox, bot, ada, general):
    remote = await bot.get_channel(general.id).create_thread(name="war", type=discord.ChannelType.public_thread)
    [thread] = sandbox.server.threads
    post = await remote.send("one")
    thread.archive()
    assert (await bot.wait_for("raw_thread_update")).data["thread_metadata"]["archived"]
    assert await code_of(post.edit(content="two")) == (400, 50083)
    with pytest.raises(NotPossible, match="archived"):
        await ada.command(thread, "board")
    await remote.send("reopens it")
    assert not (await bot.fetch_channel(thread.id)).archived
    thread.lock()
    assert await code_of(remote.send("three")) == (403, 160005)
    assert await code_of(remote.edit(locked=False)) == (403, 50013)
    thread.unlock()
    assert (await remote.edit(name="peace")).name == thread.name == "peace"
    thread.delete()
    assert (await bot.wait_for("raw_thread_delete")).thread_id == thread.id
    assert await code_of(remote.send("four")) == (404, 10003)


async def test_a_private_thread_is_for_its_members_and_goes_with_its_channel(sandbox, bot, ben, general):
    remote = await bot.get_channel(general.id).create_thread(name="parley")
    [thread] = sandbox.server.threads
    with pytest.raises(NotPossible, match="cannot see"):
        ben.say(thread, "hello")
    await remote.add_user(discord.Object(ben.id))
    assert thread.members == [ben]
    assert (await ben.command(thread, "board")).channel is thread
    general.delete()
    assert (await bot.wait_for("guild_channel_delete")).id == general.id
    assert sandbox.server.threads == []


async def test_a_server_added_later_has_the_same_people(sandbox, bot, ada):
    other = sandbox.add_server("Other")
    channel = other.add_channel("war")
    assert (await other.add_member("Zoë").command(channel, "board")).channel is channel
    assert bot.get_channel(channel.id).guild.name == "Other"
    assert other.member("Ada").id == ada.id


async def test_a_command_sent_while_the_gateway_is_down_arrives_on_resuming(sandbox, bot, ada, general):
    sandbox.drop_gateway()
    reply, _ = await asyncio.gather(ada.command(general, "board"), bot.wait_for("resumed", timeout=PATIENCE))
    assert "Round 1" in reply.text


async def test_staged_failures_are_not_refusals(sandbox, bot, general):
    channel = bot.get_channel(general.id)
    sandbox.fail_next(503, 2, path_contains="/messages")
    await bot.fetch_channel(general.id)
    assert [await code_of(channel.send("lost")) for _ in range(2)] == [(503, 0)] * 2
    await channel.send("kept")
    assert [message.content for message in general.messages] == ["kept"]
    assert sandbox.refused == []


@pytest.mark.skipif(not Spec.available, reason=Spec.absent_reason)
async def test_the_inspector_passes_real_requests_and_reports_bad_ones():
    spec = Spec()
    async with Sandbox(inspect=spec) as sandbox, running(sandbox) as bot:
        ada, general = sandbox.server.member("Ada"), sandbox.server.channel("general")
        board = await ada.command(general, "board")
        for button in "Repaint", "Slowly", "Secret":
            await ada.click(board, button)
        await ada.autocomplete(general, "attack", "to")
        thread = await bot.get_channel(general.id).create_thread(name="parley")
        await thread.add_user(discord.Object(ada.id))
        mentions = discord.AllowedMentions(users=[discord.Object(ada.id)])
        await thread.send(ada.mention, file=picture("red"), allowed_mentions=mentions)
    assert spec.problems == []
    assert spec.checked > 10
    spec("POST", "/channels/1/threads", {"name": ""})
    spec("POST", "/interactions/1/token/callback", {"type": 4, "data": {"embeds": [{"title": "x" * 257}]}})
    spec("GET", "/nowhere", None)
    assert len(spec.problems) == 3


async def test_the_driver_sees_into_a_v2_message(bot, ada, ben, general):
    line = discord.ui.Section(f"Go, {ben.mention}", accessory=discord.ui.Button(label="Go", custom_id="go"))
    shown = discord.ui.MediaGallery(discord.MediaGalleryItem("attachment://map.png"))
    view = discord.ui.LayoutView().add_item(discord.ui.TextDisplay("Top")).add_item(discord.ui.Container(line, shown))
    view.stop()
    files = [picture("teal"), picture("red", "hidden.png")]
    await bot.get_channel(general.id).send(view=view, files=files, silent=True)
    [post] = general.messages
    assert (post.text, post.pinged, post.silent) == (f"Top\nGo, {ben.mention}", [ben.id], True)
    assert [each.filename for each in post.attachments] == ["map.png"]
    assert (await ada.click(post, "Go")).content == "go None"
