"""The database file: opening it, migrating it, and transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite

from data.store.files import (
    APPLICATION_ID,
    StoreError,
    aside,
    check,
    damaged,
    keep_private,
    making_room,
    require_sqlite,
    version_of,
    write_copy,
)
from data.store.writer import Unwritable, Writer

__all__ = ["Database", "StoreError", "Unwritable", "known_version", "open_database"]

CHECKED_AT_START = 100 * 2**20  # bytes; a larger file would delay the start, and is checked by its daily backup
PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;"
PATIENCE = 1.0  # seconds to wait for another program's lock


class Database:
    """Reads have a connection of their own: they see only what is committed, and never wait for a commit."""

    def __init__(self, writer: Writer, reader: aiosqlite.Connection) -> None:
        self.writer, self._reader = writer, reader
        self.transaction = writer.transaction

    async def read(self, query: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(query, values))

    async def column(self, query: str, *values: object) -> list[Any]:
        return [value for (value,) in await self.read(query, *values)]

    async def column_by_server(self, query: str, guild_id: int | None) -> list[Any]:
        """Of one server, or with None of all. The query ends in its conditions."""
        return await (self.column(query) if guild_id is None else self.column(f"{query} AND guild_id = ?", guild_id))

    async def write(self, statement: str, *values: object) -> None:
        await self.writer.write([(statement, values)])


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    require_sqlite()
    async with AsyncExitStack() as stack:
        with making_room(path):
            await asyncio.to_thread(path.touch, 0o600)  # it holds the dice seeds and secret orders
            # On a full disk SQLite may roll back by itself. Statements that were already handed over then begin a new
            # transaction, which is rolled back too, rather than commit one by one.
            writing = await stack.enter_async_context(
                aiosqlite.connect(path, isolation_level="IMMEDIATE", timeout=PATIENCE)
            )
            await _prepare(writing, path)
            reading = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
        try:
            yield Database(Writer(writing), reading)
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CORRUPT:
                raise damaged(path, str(error)) from error
            raise


def _migrations() -> list[str]:
    scripts = sorted((files("data.store") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts]


async def _prepare(connection: aiosqlite.Connection, path: Path) -> None:
    """Whatever is refused is left untouched."""
    migrations = _migrations()
    version = await known_version(connection, path)
    if (await asyncio.to_thread(path.stat)).st_size <= CHECKED_AT_START:
        await check(connection, path, "quick_check")
    if 0 < version < len(migrations):
        await write_copy(path, aside(path, "before-upgrade"))
    keep_private(path)
    await connection.executescript(PRAGMAS)
    for number, script in enumerate(migrations[version:], version + 1):
        await connection.executescript(
            f"BEGIN; {script}\nPRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
        )


async def known_version(connection: aiosqlite.Connection, path: Path) -> int:
    """How many migrations it has had, if it is ours and this release knows them all."""
    version = await version_of(connection, path)
    if version > len(_migrations()):
        raise StoreError(f"The database {path} is from a newer release of Hegemon. Upgrade to open it.")
    return version
