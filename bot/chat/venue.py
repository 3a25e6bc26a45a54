"""Threads for tournament tables."""

import discord

from bot.chat.call import ServiceClient
from bot.chat.connection import FAILURES, may_pass
from bot.chat.sender import Sender
from bot.chat.threads import NAME_SIZE, WEEK
from bot.service.chores import TryLater
from bot.service.tournaments.director import NoThreads


class ThreadVenue:
    def __init__(self, client: ServiceClient, sender: Sender) -> None:
        self._client, self._sender = client, sender

    async def thread_for(self, guild_id: int, channel_id: int, name: str) -> int:
        guild, name = self._client.get_guild(guild_id), name[:NAME_SIZE].strip()
        if guild is None or guild.unavailable:
            raise TryLater("its server is not available")
        channel = guild.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise NoThreads("its channel is gone")
        # Making a thread cannot be repeated safely, so one left by a crash is taken up. Discord tells us of them all.
        for thread in channel.threads:
            is_ours = thread.name == name and thread.owner_id == guild.me.id
            if is_ours and not await self._client.service.was_used(thread.id):
                return thread.id
        await self._sender.wait_for_slot()
        try:
            kind = discord.ChannelType.public_thread
            return (await channel.create_thread(name=name, type=kind, auto_archive_duration=WEEK)).id
        except FAILURES as error:
            raise (TryLater if may_pass(error) else NoThreads)(error) from error

    async def is_gone(self, thread_id: int) -> bool:
        try:
            self._client.get_channel(thread_id) or await self._client.fetch_channel(thread_id)
        except FAILURES as error:
            if may_pass(error):
                raise TryLater(error) from error
            return isinstance(error, discord.NotFound)
        return False
