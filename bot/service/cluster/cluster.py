"""The shards that this process holds. Only their holder may change their servers' data, or post there."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import AbstractAsyncContextManager, nullcontext
from time import monotonic
from typing import Protocol

from bot.service.runtime.fairness import current_work
from bot.service.runtime.signals import Signal
from data.store.sql.database import Database, Unwritable
from words import lazy

# Translators: {cause} in "I cannot save anything just now, since {cause} where I run."
MOVING = lazy("this server is moving to another of my processes")


class ShardLost(Unwritable):
    """The server is another process's now, and so is whatever was left to do."""


class Gateway(Protocol):
    """The process's connections to Discord."""

    def start_shard(self, shard: int, count: int) -> None: ...

    async def stop_shards(self, shards: Iterable[int]) -> None: ...

    def login_limit(self, shard: int) -> tuple[int, float]:
        """Its bucket, and the seconds between two logins there."""

    async def finish_replies(self) -> None: ...

    def is_cut_off(self) -> bool:
        """Whether Discord has not answered for some time."""


class Cluster:
    """A cluster of one, which holds every shard. `SharedCluster` is one of several."""

    def __init__(self) -> None:
        self.gained = Signal[int]()  # with the shard
        self.announced = Signal[None]()  # another process may have erased someone, or changed a user's settings
        self._last_logins: dict[int, float] = defaultdict(lambda: -math.inf)

    @property
    def held(self) -> Collection[int] | None:
        """None for all."""
        return None

    @property
    def share(self) -> float:
        """The part of Discord's limits that is this process's to use."""
        return 1

    @property
    def leads(self) -> bool:
        """Whether this is the one process that does the work of the whole bot."""
        return True

    @property
    def is_member(self) -> bool:
        """Whether it holds its part of the shards, or stands ready to."""
        return True

    def holds(self, guild_id: int, since: float = math.inf) -> bool:
        """With `since`, by `monotonic`, only if no other process can have held the server since then."""
        return True

    def require(self, guild_id: int, since: float = math.inf) -> None:
        if not self.holds(guild_id, since):
            raise ShardLost(MOVING)

    def require_current(self) -> None:
        """Of the server for which this task works, since it began to."""
        guild_id, began = current_work()
        if guild_id:
            self.require(guild_id, began)

    def among_held(self, shards: Collection[int]) -> frozenset[int]:
        return frozenset(shards) if (held := self.held) is None else frozenset(held).intersection(shards)

    def guard(self, database: Database) -> None:
        """From now on, it refuses what this process may not write."""

    async def run(self, gateway: Gateway, recommended: int) -> None:
        """Keep this process's shards connected, until cancelled."""
        for shard in range(recommended):
            gateway.start_shard(shard, recommended)
        await asyncio.Event().wait()

    async def close(self) -> None:
        pass

    async def wait_to_log_in(self, bucket: int, gap: float) -> None:
        """Until the bucket's last login was so many seconds ago."""
        while (left := self._last_logins[bucket] + gap - monotonic()) > 0:  # noqa: ASYNC110 (another may go first)
            await asyncio.sleep(left)
        self._last_logins[bucket] = monotonic()

    async def note_login(self, bucket: int) -> None:
        """Discord has answered it. The gap counts from here, however long the login was on its way."""
        self._last_logins[bucket] = monotonic()

    def one_at_a_time(self) -> AbstractAsyncContextManager[object]:
        """No two processes are inside at once."""
        return nullcontext()

    async def announce(self) -> None:
        """Emit `announced` in the other processes."""
