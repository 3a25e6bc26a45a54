"""Where a campaign is played: finding it a channel or a thread, with the permissions that it needs."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Final

import discord

from bot.chat.call import Call, Interaction
from bot.chat.errors import Impossible, MissingPermissions
from bot.service.refusals import ChannelBusy

NAME_SIZE = 100
WEEK: Final = 10080  # minutes: the longest that Discord keeps a quiet thread in the list


async def find_room(call: Call, name: str, own_thread: bool) -> int:
    """This channel if it is free, unless a thread of its own is wanted and can be made; or else a new thread."""
    interaction, here = call.interaction, call.caller.channel_id
    is_free = await call.service.is_free(here)
    in_thread = isinstance(interaction.channel, discord.Thread)
    allowed = interaction.app_permissions
    wants_thread = not is_free or (own_thread and not in_thread)
    if wants_thread and allowed.create_public_threads and allowed.send_messages_in_threads:
        require_permissions(interaction, in_thread=True)
        with suppress(discord.HTTPException):
            if parent := _parent(interaction):
                kind = discord.ChannelType.public_thread
                return (await parent.create_thread(name=name[:NAME_SIZE], type=kind, auto_archive_duration=WEEK)).id
    if not is_free:
        raise ChannelBusy
    require_permissions(interaction, in_thread)
    return here


def require_permissions(interaction: Interaction, in_thread: bool) -> None:
    needed = (
        "view_channel",
        "send_messages_in_threads" if in_thread else "send_messages",
        "embed_links",
        "attach_files",
    )
    if missing := [name for name in needed if not getattr(interaction.app_permissions, name)]:
        raise MissingPermissions([name.replace("_", " ").title() for name in missing])


async def open_private(interaction: Interaction, name: str, user_ids: Iterable[int]) -> int:
    parent = _parent(interaction)
    if parent is None:
        raise Impossible("This kind of channel has no private threads. Use a direct message.")
    try:
        thread = await parent.create_thread(name=name[:NAME_SIZE], invitable=False, auto_archive_duration=WEEK)
        for user_id in user_ids:
            await thread.add_user(discord.Object(user_id))
    except discord.Forbidden:
        raise MissingPermissions(["Create Private Threads", "Send Messages In Threads"]) from None
    return thread.id


async def reopen(client: discord.Client, channel_id: int) -> bool:
    """Whether the channel can be used, after unarchiving it if need be. Only active threads are in the cache."""
    try:
        channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
        if isinstance(channel, discord.Thread) and channel.archived:
            await channel.edit(archived=False)
    except (discord.NotFound, discord.Forbidden):
        return False
    return True


def _parent(interaction: Interaction) -> discord.TextChannel | None:
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent if isinstance(parent, discord.TextChannel) and not parent.is_news() else None
