"""Backups: taking one, and putting one back."""

import asyncio
import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from data.store.sql.database import examine
from data.store.sqlite.files import (
    Foreign,
    StoreError,
    aside,
    damage_note,
    origin_of,
    parts,
    publish,
    reading,
    temporary_for,
    version_of,
    write_copy,
)

Erasures = dict[bytes, float]  # when each was made, by the hash of the user's id


async def back_up(database: Path, target: Path) -> None:
    if await asyncio.to_thread(os.path.lexists, target) or target in parts(database):
        raise StoreError(f"{target} is taken, and a backup overwrites nothing. Give it a new name.")
    with temporary_for(target) as moved:
        if await _opens_in_place(database):
            await write_copy(database, target)
        else:
            await asyncio.to_thread(_copy_files, database, moved)
            await write_copy(moved, target)


async def _opens_in_place(database: Path) -> bool:
    """Even to read, SQLite makes files beside a stopped bot's database, which a full or read-only disk refuses."""
    async with reading(database) as connection:
        try:
            await version_of(connection, database)
        except sqlite3.OperationalError:
            return False
    return True


def _copy_files(database: Path, target: Path) -> None:
    def stamps() -> dict[Path, tuple[int, int]]:
        return {part: (part.stat().st_mtime_ns, part.stat().st_size) for part in _with_content(database)}

    before, copies = stamps(), dict(zip(parts(database), parts(target), strict=True))
    for part in before:
        shutil.copyfile(part, copies[part])
    if stamps() != before:
        raise StoreError(f"{database} changed while it was being copied. Try again.")


def _with_content(database: Path) -> list[Path]:
    return [
        part for part in parts(database) if part.exists() and not part.name.endswith("-shm") and part.stat().st_size
    ]


async def erasures_in(path: Path, since: float = 0) -> Erasures:
    async with reading(path) as connection:
        rows = await connection.execute_fetchall("SELECT digest, at FROM erasures WHERE at >= ?", (since,))
        return {row[0]: row[1] for row in rows}


async def erasures_for(backup: Path, database: Path, copies: Iterable[Path]) -> tuple[Erasures, bool]:
    """From every file that can be read, and whether the database that the backup came from is among them."""
    origin, merged, complete = await origin_of(backup), Erasures(), False
    async with reading(backup) as connection:
        [(made_at,)] = await connection.execute_fetchall("SELECT coalesce(max(at), 0) FROM heartbeat")
    for path in database, *copies:
        with suppress(StoreError):
            related = await origin_of(path) == origin
            # Someone who left an earlier database, and is in the backup, has come back since.
            for digest, at in (await erasures_in(path, since=0 if related else made_at)).items():
                merged[digest] = max(at, merged.get(digest, 0))
            complete |= related and path == database
    return merged, complete


@asynccontextmanager
async def successor(database: Path, backup: Path) -> AsyncIterator[Path]:
    """A checked copy of the backup, to be made ready and then given to `replace`."""
    await examine(backup)
    try:
        async with reading(database) as connection:
            await version_of(connection, database)
    except Foreign:
        raise
    except StoreError:
        pass  # a lost or damaged database is what a restore is for
    with temporary_for(database) as copy:
        await write_copy(backup, copy)
        yield copy


def replace(database: Path, copy: Path) -> Path | None:
    """Return where the old one is kept. At every step, the database is either the old one or the new."""
    kept = aside(database, "replaced")
    for part, keepsake in zip(parts(database), parts(kept), strict=True):
        if part in _with_content(database):
            with temporary_for(keepsake) as draft:
                shutil.copyfile(part, draft)
                publish(draft, keepsake)
    for each in database, copy:
        _checkpoint(each)
    for part in parts(database)[1:]:
        part.unlink(missing_ok=True)  # SQLite would play the old file's log into the new one
    publish(copy, database)
    damage_note(database).unlink(missing_ok=True)
    return kept if kept.exists() else None


def _checkpoint(path: Path) -> None:
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
