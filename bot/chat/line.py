"""Whether players can reach the bot. A connection can look open, and Discord look up, while they cannot."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord

from bot.chat.connection import FAILURES
from bot.service.scheduler import Scheduler

PATIENCE = 10  # seconds for Discord to answer a check
REPLY_WITHIN = 3  # seconds; a shard that resumes this soon can still answer all that it missed


class Replies:
    """Counts the first replies that Discord takes and loses. They can fail while the rest of its API works."""

    def __init__(self) -> None:
        self._balance = 0
        self.trace: aiohttp.TraceConfig = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._on_start)
        self.trace.on_request_end.append(self._on_end)

    def were_mostly_lost(self) -> bool:
        """Since this was last asked."""
        balance, self._balance = self._balance, 0
        return balance < 0

    async def _on_start(self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestStartParams) -> None:
        is_reply = sent.url.raw_path.endswith("/callback")
        request.overdue = is_reply and asyncio.get_running_loop().call_later(REPLY_WITHIN, self._count, -1)

    async def _on_end(self, _: object, request: SimpleNamespace, answer: aiohttp.TraceRequestEndParams) -> None:
        if request.overdue:
            request.overdue.cancel()
            self._count(1 if answer.response.status < 500 and answer.response.status != 429 else -1)

    def _count(self, change: int) -> None:
        self._balance += change


class Line:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        replies: Replies,
        scheduler: Scheduler,
        now: Callable[[], float],
        on_recovery: Callable[[], Awaitable[None]],
    ) -> None:
        self._client, self._replies, self._scheduler = client, replies, scheduler
        self._now, self._on_recovery = now, on_recovery
        self._heard: dict[int, asyncio.Event] = {}  # by connected shard
        self._lost_at: dict[int, float] = {}
        self._asking: asyncio.Task[Any] | None = None
        self._api_is_up = True

    @property
    def shards(self) -> int:
        return self._client.shard_count

    def note_connected(self, shard: int, resumed: bool) -> None:
        self._heard[shard], away = asyncio.Event(), self._now() - self._lost_at.pop(shard, 0)
        self._scheduler.watch(self, missed={shard} if away > REPLY_WITHIN or not resumed else set())

    def note_lost(self, shard: int) -> None:
        self._lost_at.setdefault(shard, self._now())
        if heard := self._heard.pop(shard, None):
            heard.set()

    async def open_shards(self) -> set[int]:
        """Those whose players can act at this moment, as Discord itself has just shown."""
        shards = list(self._heard)
        api_is_up, *answered = await asyncio.gather(self._ask_api(), *map(self._hail, shards))
        api_is_up &= not self._replies.were_mostly_lost()
        if api_is_up and not self._api_is_up:
            await self._on_recovery()
        self._api_is_up = api_is_up
        return {shard for shard, answer in zip(shards, answered, strict=True) if answer and api_is_up}

    async def _ask_api(self) -> bool:
        """A slow request is not cancelled, for the reason given in `SteadyClient`. The next check waits for it."""
        if not self._asking or self._asking.done():
            self._asking = asyncio.create_task(self._get_own_user())
        await asyncio.wait([self._asking], timeout=PATIENCE)
        return self._asking.done() and self._asking.result()

    async def _get_own_user(self) -> bool:
        with suppress(*FAILURES, RuntimeError):  # the last is how aiohttp says that the client has closed
            return bool(await self._client.http.request(discord.http.Route("GET", "/users/@me")))
        return False

    async def _hail(self, shard: int) -> bool:
        """Send a heartbeat ahead of time. discord.py would take a minute to notice a dead connection."""
        socket, heard = self._client._get_websocket(shard_id=shard), self._heard.get(shard)
        if not (heard and socket._keep_alive):
            return False
        heard.clear()
        socket.log_receive = lambda _: heard.set()  # type: ignore[method-assign]
        with suppress(*FAILURES, discord.ConnectionClosed):
            async with asyncio.timeout(PATIENCE):
                await socket.send_heartbeat(socket._keep_alive.beat())
                await heard.wait()
        return heard.is_set() and self._heard.get(shard) is heard
