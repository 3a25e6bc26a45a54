"""The discord.py client: it registers the commands, and passes on what Discord says about connections and threads."""

import logging

import discord
from discord import app_commands
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot import __version__
from bot.chat import threads
from bot.chat.call import Call, Interaction, ServiceClient, answer
from bot.chat.commands import COMMANDS
from bot.chat.errors import Impossible
from bot.chat.message import Message
from bot.chat.sender import Sender
from bot.chat.syncing import sync_if_changed
from bot.chat.taps import on_tap
from bot.chat.venue import ThreadVenue
from bot.service.service import Service

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree[ServiceClient]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Only what fails before a command's own handler comes here: a command or option that we do not have."""

        async def refuse() -> Message:
            raise Impossible("That command or option has changed. Type `/` again and pick from the list.")

        await answer(Call(interaction), refuse())


class Hegemon(ServiceClient):
    def __init__(self, service: Service, api_url: str, gateway_url: str | None) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        discord.http.Route.BASE = api_url
        self._gateway = URL(gateway_url) if gateway_url else None
        if self._gateway:
            DiscordWebSocket.DEFAULT_GATEWAY = self._gateway
        self.service, self.sender = service, Sender(self, service)
        service.director.venue = ThreadVenue(self, self.sender)
        self._connected: set[int] = set()
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await sync_if_changed(self.tree)
        await self.sender.resume()

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(self._gateway or gateway, shard_id, initial=initial)

    async def close(self) -> None:
        await self.service.director.chores.close()
        await self.sender.chores.close()
        await super().close()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await on_tap(interaction)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        if len(self._connected) == self.shard_count:
            log.info("Hegemon %s is connected as %s, on %d servers", __version__, self.user, len(self.guilds))
            self.service.scheduler.go_online()
            await self.service.privacy.roll_call({guild.id for guild in self.guilds})

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        if not self.is_closed():
            await self.service.scheduler.go_offline()

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        mailroom, state = self.service.mailroom, event.data["thread_metadata"]
        locked = state.get("locked", False)
        await mailroom.set_blocked(event.thread_id, locked)
        if not locked:
            self.sender.chores.nudge(event.thread_id)
            if state["archived"] and await mailroom.is_ticking(event.thread_id):
                await threads.reopen(self, event.thread_id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.service.mailroom.set_blocked(event.thread_id, True)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.service.mailroom.set_blocked(channel.id, True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.service.privacy.set_removed(guild.id, True)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if await self.service.servers.is_removed(guild.id):
            await self.service.privacy.set_removed(guild.id, False)
            await self.sender.resume(guild.id)
        await self.service.director.resume(guild.id)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self._try_again(channel.guild)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        await self._try_again(role.guild)

    async def _try_again(self, guild: discord.Guild) -> None:
        """A permission may have come back."""
        await self.sender.resume(guild.id)
        await self.service.director.resume(guild.id)
