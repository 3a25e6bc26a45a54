"""Backups: taking one, keeping a history of them, and putting one back."""

import asyncio
import glob
import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing, suppress
from datetime import date
from pathlib import Path

from data.campaign import DAY, Record
from data.store.codec import Unreadable, unpack
from data.store.database import known_version
from data.store.files import (
    UNFINISHED,
    Foreign,
    StoreError,
    aside,
    check,
    draft_of,
    parts,
    publish,
    reading,
    version_of,
    write_copy,
)

DAYS_ASIDE = 30  # for what an upgrade or a restore set aside, which holds people's names like any backup
UNFINISHED_RECORDS = "SELECT id, record FROM campaigns WHERE phase != 'over'"
ANY_DATE = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"


async def back_up(database: Path, target: Path) -> None:
    if await asyncio.to_thread(os.path.lexists, target) or target in parts(database):
        raise StoreError(f"{target} is taken, and a backup overwrites nothing. Give it a new name.")
    await write_copy(database, target)


async def examine(path: Path) -> None:
    """Raise unless the file is ours, sound from end to end, and of a release that we know."""
    async with reading(path) as connection:
        await known_version(connection, path)
        await check(connection, path)


async def damaged_campaigns(path: Path) -> list[int]:
    """The unfinished ones whose record does not decode, which SQLite's own check cannot tell."""
    damaged = []
    async with reading(path) as connection:
        if await version_of(connection, path):
            async for campaign_id, record in await connection.execute(UNFINISHED_RECORDS):
                try:
                    unpack(record, Record)
                except Unreadable:
                    damaged.append(campaign_id)
    return damaged


def daily_name(database: Path, day: date) -> str:
    return f"{database.stem}-daily-{day}.db"


def dailies(database: Path, folder: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob(f"{glob.escape(database.stem)}-daily-{ANY_DATE}.db"), reverse=True)


def prune(database: Path, folder: Path, kept: int, now: float) -> None:
    """Delete old dailies, old copies that were set aside, and what a killed backup left. Only names of our making."""
    for old in dailies(database, folder)[kept:]:
        old.unlink()
    for reason in "before-upgrade", "replaced":
        for file in database.parent.glob(f"{glob.escape(database.stem)}-{reason}-{ANY_DATE}-*.db*"):
            if file.stat().st_mtime < now - DAYS_ASIDE * DAY:
                file.unlink()
    for unfinished in {*folder.glob(f"{UNFINISHED}*"), *database.parent.glob(f"{UNFINISHED}*")}:
        if unfinished.stat().st_mtime < now - DAY:
            shutil.rmtree(unfinished)


async def erasures_in(candidates: Iterable[Path]) -> list[tuple[bytes, float]]:
    """From the first file that can tell."""
    for path in candidates:
        with suppress(StoreError):
            async with reading(path) as connection:
                rows = await connection.execute_fetchall("SELECT digest, at FROM erasures")
                return [(digest, at) for digest, at in rows]
    return []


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
    with draft_of(database) as copy:
        await write_copy(backup, copy)
        yield copy


def replace(database: Path, copy: Path) -> Path | None:
    """Return where the old one is kept. At every step, the database is either the old one or the new."""
    kept = aside(database, "replaced")
    for part, keepsake in zip(parts(database), parts(kept), strict=True):
        if part.exists() and not part.name.endswith("-shm") and part.stat().st_size:
            with draft_of(keepsake) as draft:
                shutil.copyfile(part, draft)
                publish(draft, keepsake)
    for each in database, copy:
        _fold_log(each)
    for part in parts(database)[1:]:
        part.unlink(missing_ok=True)  # SQLite would play the old file's log into the new one
    publish(copy, database)
    return kept if kept.exists() else None


def _fold_log(path: Path) -> None:
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
