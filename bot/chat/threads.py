"""Where a campaign is played: finding it a channel or a thread, with the permissions that it needs."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Final

import discord

from bot.chat.call import Call, Interaction
from bot.chat.connection import FAILURES, may_pass
from bot.chat.errors import Impossible, MissingPermissions
from bot.service.refusals import ChannelBusy
from bot.service.service import Service

FOR_POSTS = ("embed_links", "attach_files")
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_private_threads=True,
    **dict.fromkeys(FOR_POSTS, True),
)
NAME_SIZE = 100
WEEK: Final = 10080  # minutes: the longest that Discord keeps a quiet thread in the list


async def find_room(call: Call, name: str, own_thread: bool) -> int:
    """This channel if it is free, unless a thread of its own is wanted and can be made; or else a new thread."""
    interaction, here = call.interaction, call.caller.channel_id
    is_free = await call.service.is_free(here)
    in_thread = isinstance(interaction.channel, discord.Thread)
    allowed = interaction.app_permissions
    wants_thread = not is_free or (own_thread and not in_thread) or await _is_named_for_a_game(call)
    if wants_thread and allowed.create_public_threads and allowed.send_messages_in_threads:
        require_permissions(interaction, in_thread=True)
        with suppress(discord.HTTPException), _patiently():
            if parent := _parent(interaction):
                return await open_public(call.service, parent, name)
    if not is_free:
        raise ChannelBusy
    require_permissions(interaction, in_thread)
    return here


async def _is_named_for_a_game(call: Call) -> bool:
    thread = call.interaction.channel
    is_ours = isinstance(thread, discord.Thread) and thread.owner_id == thread.guild.me.id
    return is_ours and await call.service.was_used(call.caller.channel_id)


def require_permissions(interaction: Interaction, in_thread: bool) -> None:
    needed = ("view_channel", "send_messages_in_threads" if in_thread else "send_messages", *FOR_POSTS)
    if missing := [name for name in needed if not getattr(interaction.app_permissions, name)]:
        raise MissingPermissions([name.replace("_", " ").title() for name in missing])


async def open_public(service: Service, parent: discord.TextChannel, name: str) -> int:
    """The bot may not delete threads, so one that a crash or a failed write left without a game is taken up."""
    name = name[:NAME_SIZE].strip()
    for thread in parent.threads:
        is_ours = thread.name == name and thread.owner_id == parent.guild.me.id
        if is_ours and not thread.locked and not await service.was_used(thread.id):
            return thread.id
    kind = discord.ChannelType.public_thread
    return (await parent.create_thread(name=name, type=kind, auto_archive_duration=WEEK)).id


async def open_private(interaction: Interaction, name: str, user_ids: Iterable[int]) -> int:
    parent = _parent(interaction)
    if parent is None:
        raise Impossible("This kind of channel has no private threads. Use a direct message.")
    try:
        with _patiently():
            thread = await parent.create_thread(name=name[:NAME_SIZE], invitable=False, auto_archive_duration=WEEK)
            for user_id in user_ids:
                await thread.add_user(discord.Object(user_id))
    except discord.Forbidden:
        raise MissingPermissions(["Create Private Threads", "Send Messages In Threads"]) from None
    except discord.HTTPException as error:  # such as too many threads, or someone who has left the server
        raise Impossible(f"Discord would not open that thread: {error.text.rstrip('.')}.") from None
    return thread.id


async def look_up(client: discord.Client, channel_id: int) -> object | None:
    """None if it is gone or hidden from the bot. Only active threads are in the cache."""
    try:
        return client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    except (discord.NotFound, discord.Forbidden):
        return None


def is_shut(channel: object) -> bool:
    """Whether players are known to be kept out, even if the bot can post there."""
    in_outage = isinstance(channel, discord.Thread | discord.abc.GuildChannel) and channel.guild.unavailable
    return in_outage or (isinstance(channel, discord.Thread) and channel.locked)


async def reopen(client: discord.Client, channel_id: int) -> bool:
    """Whether the channel can be used, after unarchiving it if need be."""
    with suppress(discord.HTTPException), _patiently():
        channel = await look_up(client, channel_id)
        if channel is None or is_shut(channel):
            return False
        if isinstance(channel, discord.Thread) and channel.archived:
            await channel.edit(archived=False)
        return True
    return False


@contextmanager
def _patiently() -> Iterator[None]:
    """Discord's trouble is not taken for its answer."""
    try:
        yield
    except FAILURES as error:
        if may_pass(error):
            raise Impossible("Discord is not answering properly just now. Try again in a moment.") from error
        raise


def _parent(interaction: Interaction) -> discord.TextChannel | None:
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent if isinstance(parent, discord.TextChannel) and not parent.is_news() else None
