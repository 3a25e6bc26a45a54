"""The database file: opening it, migrating it, and transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite

APPLICATION_ID = int.from_bytes(b"HGMN")
PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;"

Transaction = aiosqlite.Connection


class StoreError(Exception):
    """The database cannot be used; the message says why, in one line."""


class Database:
    """Reads have a connection of their own: they see only what is committed, and never wait for a commit."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader
        self._writing = asyncio.Lock()

    async def read(self, query: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(query, values))

    async def write(self, statement: str, *values: object) -> None:
        """One statement as a transaction of its own."""
        async with self._writing:
            await self._writer.execute(statement, values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._writing:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    async with AsyncExitStack() as stack:
        try:
            _create(path)
            writer = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
            await _prepare(writer, path)
            reader = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
        except OSError as error:
            raise StoreError(f"Cannot write the database {path}: {error.strerror}. Set HEGEMON_DB.") from error
        except sqlite3.OperationalError as error:
            raise StoreError(f"Cannot use the database {path}: {error}.") from error
        except sqlite3.DatabaseError as error:
            raise _damaged(path, str(error)) from error
        yield Database(writer, reader)


def _create(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)  # it holds the dice seeds and secret orders


def _damaged(path: Path, cause: str) -> StoreError:
    return StoreError(f"The database {path} is damaged ({cause}). Put a copy back, or move it away to start afresh.")


def _migrations() -> list[str]:
    scripts = sorted((files("data.store") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts]


async def _prepare(connection: aiosqlite.Connection, path: Path) -> None:
    """Whatever is refused is left untouched."""
    migrations = _migrations()
    [(owner, version, tables)] = await connection.execute_fetchall(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
    )
    if tables and owner != APPLICATION_ID:
        raise StoreError(f"{path} is another program's database. Set HEGEMON_DB to a new file.")
    if version > len(migrations):
        raise StoreError(f"The database {path} is from a newer release of Hegemon. Upgrade to open it.")
    [(verdict,)] = await connection.execute_fetchall("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise _damaged(path, verdict.splitlines()[-1])
    await connection.executescript(PRAGMAS)
    for number, script in enumerate(migrations[version:], version + 1):
        await connection.executescript(
            f"BEGIN; {script}\nPRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
        )
