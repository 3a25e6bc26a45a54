"""The one connection that writes. Whatever returns from here is on disk."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiosqlite

from data.store.sqlite.files import StoreError
from words import Phrase, lazy

OUTSIDE_CAUSES = {
    # Translators: {cause} in "I cannot save anything just now, since {cause} where I run."
    sqlite3.SQLITE_FULL: lazy("the disk is full"),
    sqlite3.SQLITE_IOERR: lazy("the disk is full or failing"),
    sqlite3.SQLITE_READONLY: lazy("the disk is read-only"),
    sqlite3.SQLITE_BUSY: lazy("another program has locked the database"),
}

Transaction = aiosqlite.Connection
Statement = tuple[str, Sequence[object]]

log = logging.getLogger(__name__)


class Unwritable(StoreError):
    """Nothing was written, for a cause outside the program that may pass."""


class _Batch(NamedTuple):
    statements: list[Statement]
    committing: asyncio.Task[None]


async def run(transaction: Transaction, statements: Iterable[Statement]) -> None:
    """They are handed over all at once and run in order. Awaiting each in turn would leave the connection idle."""
    await asyncio.gather(*(transaction.execute(*statement) for statement in statements))


class Writer:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._turns = asyncio.Lock()
        self._batch: _Batch | None = None
        self._trouble: Phrase | None = None
        self.failures = 0  # how often it could not write

    async def write(self, statements: Sequence[Statement]) -> None:
        """All or none. Those who come while the connection is busy share the next commit, and its wait for the disk."""
        batch = self._batch = self._batch or _Batch([], asyncio.create_task(self._commit_batch()))
        batch.statements.extend(statements)
        try:
            await asyncio.shield(batch.committing)
        except asyncio.CancelledError:
            await asyncio.wait([batch.committing])  # the caller's lock must not be let go while it is under way
            raise
        except sqlite3.Error:  # the fault may be another's
            async with self.transaction() as transaction:
                await run(transaction, statements)

    async def _commit_batch(self) -> None:
        batch = self._batch
        assert batch
        try:
            async with self.transaction() as transaction:
                self._batch = None
                await run(transaction, batch.statements)
        finally:
            if self._batch is batch:
                self._batch = None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._turn():
            try:
                await self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise

    async def empty_log(self) -> None:
        """The write-ahead log holds pages as they were before."""
        async with self._turn():
            await self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        failures = self.failures
        async with self._turns:
            if self.failures > failures:  # or else each in the queue would wait out the same lock in turn
                raise Unwritable(self._trouble)
            try:
                yield
            except sqlite3.OperationalError as error:
                if not (cause := OUTSIDE_CAUSES.get(error.sqlite_errorcode & 0xFF)):
                    raise
                if cause != self._trouble:
                    log.error("Nothing can be saved, since %s. Games wait until that is mended.", cause.message)
                self._trouble, self.failures = cause, self.failures + 1
                raise Unwritable(cause) from error
            if self._trouble:
                log.warning("Saving works again")
                self._trouble = None
