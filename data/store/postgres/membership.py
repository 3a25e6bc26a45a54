"""A process's place among those that share the database: a session of its own, and the advisory locks that it holds.

The server lets go of them when the session ends, and ends it when it falls silent.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import Any, NamedTuple

import asyncpg

from data.store.postgres import server
from data.store.postgres.connection import OUT_OF_REACH
from data.store.sql import schema
from data.store.sql.connection import Transaction
from data.store.sql.errors import StoreError, Unwritable
from data.store.sql.location import Address
from data.store.sqlite.files import APPLICATION_ID

SILENCE = 10  # seconds after which the server ends the session
LEASE = SILENCE - 2  # seconds after which the process takes that to have happened
KEEP_ALIVE, ASK_AGAIN = 1, 0.2  # seconds
# The first half of each lock's key. The second is a random token, the number of shards, a shard, and 0.
SESSION, MEMBER, SHARD, TURN = range(APPLICATION_ID + 1, APPLICATION_ID + 5)
CHANNEL = "hegemon"
HERE = "locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
CENSUS = f"SELECT classid, objid, pid FROM pg_locks WHERE {HERE} AND classid IN ({MEMBER}, {SHARD}) AND granted"
LOCKS_OF = "SELECT classid, objid FROM pg_locks WHERE locktype = 'advisory' AND pid = ?"
# The server's time-outs miss a client that stops in the middle of a statement.
END_THE_STUCK = f"""
    SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE {HERE} AND granted AND (classid = {SESSION} OR (classid, objid) = ({server.WRITING}))
        AND wait_event_type = 'Client' AND state_change < now() - interval '{SILENCE} s'"""
LOG_IN = """
    INSERT INTO last_logins VALUES ($1, now()) ON CONFLICT (bucket) DO UPDATE SET at = now()
    WHERE abs(extract(epoch FROM now() - last_logins.at)) >= $2::float RETURNING 1"""
LOGGED_IN_LATELY = "SELECT 1 FROM last_logins WHERE abs(extract(epoch FROM now() - at)) < $1::float AND bucket = $2"


class Census(NamedTuple):
    counts: dict[int, int]  # by member, the number of shards that it goes by
    holders: dict[int, int]  # by shard


class Membership:
    """Once it has lapsed, it stays so, and whatever is asked of it raises `Unwritable`."""

    def __init__(self, session: asyncpg.Connection) -> None:
        self._session, self._turns = session, asyncio.Lock()
        self.id, self._token = 0, secrets.randbits(31)  # a restarted server reuses ids
        self._lapses_at = monotonic() + LEASE
        self._keeping = asyncio.create_task(self._keep_alive())

    @classmethod
    async def open(cls, address: Address) -> "Membership":
        try:
            membership = cls(await server.connect(address, patience=LEASE))
        except server.FAILURES as error:
            raise Unwritable(OUT_OF_REACH) from error
        try:
            async with membership._using():
                membership.id = await server.id_of(membership._session)
            await membership._ask(f"SET idle_session_timeout = '{SILENCE}s'")
            await membership._lock(SESSION, membership._token)
            await membership._ask(f"SELECT pg_advisory_lock_shared({server.RUNNING})")  # no upgrade or restore now
            if await membership._ask("SELECT version FROM hegemon_version") != [(len(schema.migrations()),)]:
                raise StoreError(f"{address} was upgraded by a newer release of Hegemon. Upgrade this process too.")
        except BaseException:
            await membership.aclose()
            raise
        return membership

    @property
    def is_valid(self) -> bool:
        return monotonic() < self._lapses_at and not self._session.is_closed()

    async def aclose(self) -> None:
        self._lapses_at = 0
        self._keeping.cancel()
        await server.close(self._session)

    async def census(self) -> Census:
        locks = await self._ask(CENSUS)
        return Census(
            {member: count for kind, count, member in locks if kind == MEMBER},
            {shard: member for kind, shard, member in locks if kind == SHARD},
        )

    async def go_by(self, count: int, instead_of: int = 0) -> None:
        """Be counted as a member, and tell the others how many shards this one takes there to be."""
        await self._ask("SELECT pg_advisory_lock_shared($1::int, $2::int)", MEMBER, count)
        if instead_of:
            await self._ask("SELECT pg_advisory_unlock_shared($1::int, $2::int)", MEMBER, instead_of)
        await self.notify()

    async def take(self, shard: int) -> bool:
        return await self._lock(SHARD, shard)

    async def release(self, shard: int) -> None:
        await self._ask("SELECT pg_advisory_unlock($1::int, $2::int)", SHARD, shard)
        await self.notify()

    async def fence(self, transaction: Transaction, shards: Collection[int]) -> None:
        """The transaction has the write lock, for which whoever takes one of the shards next must wait."""
        locks = await transaction.execute_fetchall(LOCKS_OF, (self.id,))
        if not {(SESSION, self._token), *((SHARD, shard) for shard in shards)} <= set(locks):
            self._lapses_at = 0
            raise Unwritable(OUT_OF_REACH)

    async def notify(self, news: str = "") -> None:
        await self._ask("SELECT pg_notify($1, $2)", CHANNEL, news)

    async def listen(self, hear: Callable[[str], None]) -> None:
        async with self._using():
            await self._session.add_listener(CHANNEL, lambda _, __, ___, news: hear(str(news)))

    async def wait_to_log_in(self, bucket: int, gap: float) -> None:
        while not await self._ask(LOG_IN, bucket, gap):  # noqa: ASYNC110
            await asyncio.sleep(ASK_AGAIN)

    async def note_login(self, bucket: int) -> None:
        await self._ask("UPDATE last_logins SET at = now() WHERE bucket = $1", bucket)

    async def could_log_in(self, bucket: int, gap: float) -> bool:
        return not await self._ask(LOGGED_IN_LATELY, gap, bucket)

    async def wait_for_turn(self) -> None:
        """It lasts as long as the session."""
        while not await self._lock(TURN, 0):  # noqa: ASYNC110
            await asyncio.sleep(ASK_AGAIN)

    async def _lock(self, kind: int, number: int) -> bool:
        return await self._ask("SELECT pg_try_advisory_lock($1::int, $2::int)", kind, number) == [(True,)]

    async def _keep_alive(self) -> None:
        with suppress(Unwritable):
            while True:
                await asyncio.sleep(KEEP_ALIVE)
                await self._ask(END_THE_STUCK)

    async def _ask(self, query: str, *values: object) -> list[Any]:
        async with self._using():
            return list(map(tuple, await self._session.fetch(query, *values)))

    @asynccontextmanager
    async def _using(self) -> AsyncIterator[None]:
        """An answer renews the lease from the moment of asking, which was before the server's wait began anew."""
        async with self._turns:
            asked_at = monotonic()
            if not self.is_valid:
                raise Unwritable(OUT_OF_REACH)
            try:
                yield
            except server.FAILURES as error:
                self._lapses_at = 0
                raise Unwritable(OUT_OF_REACH) from error
            if not self.is_valid:
                raise Unwritable(OUT_OF_REACH)
            self._lapses_at = asked_at + LEASE
