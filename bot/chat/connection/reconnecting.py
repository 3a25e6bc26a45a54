"""A client that keeps coming back. discord.py's own retries wait too long, give up, and count no logins."""

import asyncio
import logging
from functools import partial
from time import monotonic
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from yarl import URL

INTENTS = discord.Intents(guilds=True)
# Of any request; a timeout is an OSError.
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
LONGEST_RATE_LIMIT = 30  # seconds that a request sits out, and the least that discord.py takes; a longer one raises
REQUEST_TIME = 30  # seconds; well within Discord's memory for nonces, which aiohttp's five minutes are not
LOGIN_GAP = 5  # seconds that Discord wants between two shards' logins
LONGEST_BACKOFF = 4  # as a power of two; discord.py's 10 can keep the bot away for 17 minutes after an outage
SPARE_LOGINS = 50  # left for reconnecting

log = logging.getLogger(__name__)


def configure_library(api_url: str) -> None:
    """Set up discord.py, which keeps these for the whole process."""
    discord.http.Route.BASE = api_url
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def is_transient(error: Exception) -> bool:
    """Whether one of the `FAILURES` is Discord's trouble, rather than its answer to what was asked."""
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500


async def pause_between_logins(client: discord.Client) -> float:
    """Discord resets the token of a bot that uses up its day's logins, so the second half are spread out."""
    shards, _, logins = await client.http.get_bot_gateway()
    if logins["remaining"] >= logins["total"] / 2:
        return 0
    pause = logins["reset_after"] / 1000 / max((logins["remaining"] - SPARE_LOGINS) // shards, 1)
    log.warning("Only %d of today's logins to Discord are left; keeping %d s between them", logins["remaining"], pause)
    return pause


class ReconnectingClient(discord.AutoShardedClient):
    def __init__(self, api_url: str, gateway_url: str | None, trace: aiohttp.TraceConfig) -> None:
        configure_library(api_url)
        super().__init__(intents=INTENTS, max_messages=None, http_trace=trace, max_ratelimit_timeout=LONGEST_RATE_LIMIT)
        # Not asyncio.timeout: a request cancelled while it waits out a global 429 blocks all others for ever.
        limited = partial(self.http.request, timeout=aiohttp.ClientTimeout(REQUEST_TIME))
        self.http.request = limited  # type: ignore[method-assign]
        self._gateway = URL(gateway_url) if gateway_url else None
        self._launched: set[int] = set()
        self._last_logins: dict[int, float] = {}
        self._connection.parsers["READY"] = self._begin_session

    def _begin_session(self, ready: Any) -> None:
        """No event tells of a server that removed the bot between two sessions, and discord.py would keep it."""
        listed = {int(guild["id"]) for guild in ready["guilds"]}
        for guild in list(self.guilds):
            if guild.shard_id == ready["shard"][0] and guild.id not in listed:
                self._connection.parse_guild_delete({"id": guild.id})
        self._connection.parse_ready(ready)

    async def connect(self, *, reconnect: bool = True) -> None:
        """discord.py swallows a cancellation that comes while it reconnects, so the bot could not be stopped then."""
        running = asyncio.create_task(super().connect(reconnect=reconnect))
        try:
            await asyncio.shield(running)
        finally:
            running.cancel()

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        if shard_id in self._launched:
            return  # discord.py retries by recursion, which a long outage would exhaust; the loop below does it
        self._launched.add(shard_id)
        DiscordWebSocket.DEFAULT_GATEWAY = gateway = self._gateway or gateway
        while not (shard := self.get_shard(shard_id)):
            await super().launch_shard(gateway, shard_id, initial=initial)
        shard._parent._backoff._max = LONGEST_BACKOFF
        # A connection that closes before its greeting is otherwise retried with no pause, or ends the client.
        shard._parent._handled_exceptions += (ReconnectWebSocket,)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """discord.py may cut this short and call it again, so the pause counts from the shard's last login."""
        assert shard_id is not None
        if shard_id in self._last_logins:
            await asyncio.sleep(self._last_logins[shard_id] + await pause_between_logins(self) - monotonic())
        if not initial:
            await asyncio.sleep(LOGIN_GAP)
        self._last_logins[shard_id] = monotonic()
