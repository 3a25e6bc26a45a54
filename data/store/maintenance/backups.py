"""Backups: taking one, and putting one back."""

import asyncio
import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from data.store.sql.errors import Foreign, StoreError
from data.store.sql.location import Address, Location, home_of
from data.store.sqlite.connection import examine
from data.store.sqlite.files import (
    UNFINISHED,
    aside,
    damage_note,
    explained,
    held,
    origin_of,
    parts,
    publish,
    reading,
    temporary_for,
    version_of,
    write_copy,
)

Erasures = dict[bytes, float]  # when each was made, by the hash of the user's id
Replace = Callable[[Path], Awaitable[Path | None]]  # it returns where the old database is kept


async def back_up(database: Location, target: Path) -> None:
    if await asyncio.to_thread(os.path.lexists, target) or (isinstance(database, Path) and target in parts(database)):
        raise StoreError(f"{target} is taken, and a backup overwrites nothing. Give it a new name.")
    with temporary_for(target) as moved:
        if isinstance(database, Address) or await _opens_in_place(database):
            await copy_to(database, target)
        else:
            await asyncio.to_thread(_copy_files, database, moved)
            await write_copy(moved, target)


async def copy_to(database: Location, target: Path) -> None:
    if isinstance(database, Path):
        return await write_copy(database, target)
    from data.store.postgres import copying  # only with the extra

    return await copying.export(database, target)


async def require_rights(address: Address) -> None:
    from data.store.postgres import server

    await server.require_rights(address)


async def origin_at(database: Location) -> int:
    if isinstance(database, Path):
        return await origin_of(database)
    from data.store.postgres import copying

    return await copying.origin_of(database)


@asynccontextmanager
async def as_file(database: Location, folder: Path | None = None) -> AsyncIterator[Path]:
    """A file to examine: SQLite's own, or a temporary copy of PostgreSQL's. It is missing while there is none."""
    if isinstance(database, Path):
        yield database
        return
    from data.store.postgres import copying

    with explained(folder or Path(gettempdir()), "write in"):
        if folder:
            await asyncio.to_thread(folder.mkdir, 0o700, parents=True, exist_ok=True)
        temporary = TemporaryDirectory(prefix=UNFINISHED, dir=folder)
    with temporary as name:
        copy = Path(name, "hegemon.db")
        if await copying.is_set_up(database):
            await copying.export(database, copy)
        yield copy


@asynccontextmanager
async def replacing(database: Location) -> AsyncIterator[tuple[Path, Replace]]:
    """While no bot can run: the database as a file, and a way to put another file in its place."""
    if isinstance(database, Path):
        with held(database):
            yield database, partial(_replace_file, database)
        return
    from data.store.postgres import copying

    async with copying.held(database) as session, as_file(database, database.folder) as current:

        async def replace(copy: Path) -> Path | None:
            kept = aside(home_of(database), "replaced") if current.exists() else None
            await copying.load(session, database, copy)
            if kept:
                publish(current, kept)
            return kept

        yield current, replace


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
    """A checked copy of the backup, to be made ready and then put in the database's place."""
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


async def _replace_file(database: Path, copy: Path) -> Path | None:
    """At every step, the database is either the old one or the new."""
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
