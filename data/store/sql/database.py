"""The database file: opening it, migrating it, and transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite

from data.store.sql.writer import Unwritable, Writer
from data.store.sqlite.files import (
    APPLICATION_ID,
    StoreError,
    aside,
    check,
    creating_folder,
    damage_note,
    damaged,
    keep_private,
    note_damage,
    parts,
    publish,
    reading,
    require_content,
    require_sqlite,
    temporary_for,
    version_of,
    write_copy,
)

__all__ = ["Database", "StoreError", "Unwritable", "examine", "open_database"]

CHECKED_AT_START = 100 * 2**20  # bytes; a larger file would delay the start, and is checked just after it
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
        with creating_folder(path):
            await asyncio.to_thread(_create_if_missing, path)
            await require_content(path)
            # On a full disk SQLite may roll back by itself. Statements that were already handed over then begin a new
            # transaction, which is rolled back too, rather than commit one by one.
            writing = await stack.enter_async_context(
                aiosqlite.connect(path, isolation_level="IMMEDIATE", timeout=PATIENCE)
            )
            await _prepare(writing, path)
            reader = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
            reader.text_factory = partial(str, errors="replace")  # or one damaged value would fail a whole list
        try:
            yield Database(Writer(writing), reader)
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CORRUPT:
                note_damage(path)
                raise damaged(path, str(error)) from error
            raise


def _create_if_missing(path: Path) -> None:
    """It never exists without its header, so an empty file is always a damaged one."""
    if not path.exists():
        with temporary_for(path) as draft:
            with closing(sqlite3.connect(draft)) as connection:
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            for leftover in parts(path)[1:]:
                leftover.unlink(missing_ok=True)  # SQLite would play a lost file's log into the new one
            publish(draft, path)


def _migrations() -> list[str]:
    scripts = sorted((files("data.store") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts]


async def _prepare(connection: aiosqlite.Connection, path: Path) -> None:
    """Whatever is refused is left untouched."""
    migrations = _migrations()
    version = await _known_version(connection, path)
    if await asyncio.to_thread(damage_note(path).exists):
        await check(connection, path)
        await asyncio.to_thread(damage_note(path).unlink)
    elif (await asyncio.to_thread(path.stat)).st_size <= CHECKED_AT_START:
        await check(connection, path, "quick_check")
    if 0 < version < len(migrations):
        await write_copy(path, aside(path, "before-upgrade"))
    keep_private(path)
    await connection.executescript(PRAGMAS)
    for number, script in enumerate(migrations[version:], version + 1):
        await connection.executescript(
            f"BEGIN; {script}\nPRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
        )


async def examine(path: Path) -> None:
    """Raise unless the file is ours, sound from end to end, and of a release that we know."""
    async with reading(path) as connection:
        await _known_version(connection, path)
        await check(connection, path)


async def _known_version(connection: aiosqlite.Connection, path: Path) -> int:
    """How many migrations it has had, if it is ours and this release knows them all."""
    version = await version_of(connection, path)
    if version > len(_migrations()):
        raise StoreError(f"The database {path} is from a newer release of Hegemon. Upgrade to open it.")
    return version
