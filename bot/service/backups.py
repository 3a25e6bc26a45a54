"""The operator's care of the database: daily backups, and going back to one."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.service.clock import Clock
from bot.service.recovery import prepare_restored
from data.campaign import DAY
from data.store import backups
from data.store.backups import DAYS_ASIDE, back_up, dailies, damaged_campaigns, examine
from data.store.files import StoreError, explained, held, require_sqlite

__all__ = [
    "DAYS_ASIDE",
    "DailyBackups",
    "StoreError",
    "back_up",
    "dailies",
    "damaged_campaigns",
    "examine",
    "held",
    "require_sqlite",
    "restore",
]

RETRY = 3600

log = logging.getLogger(__name__)


class DailyBackups(NamedTuple):
    """One for each day, by UTC, on which the bot runs. With none to be kept, none is taken."""

    database: Path
    folder: Path
    kept: int

    @asynccontextmanager
    async def running(self, clock: Clock) -> AsyncIterator[None]:
        task = asyncio.create_task(self._keep_up(clock))
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def _keep_up(self, clock: Clock) -> None:
        while self.kept:
            now = clock.now()
            again = (now // DAY + 1) * DAY
            try:
                await self._take(now)
            except Exception as error:
                unexpected = not isinstance(error, StoreError)
                log.error("The daily backup failed, and is tried again in an hour: %s", error, exc_info=unexpected)
                again = now + RETRY
            await clock.wait(again, asyncio.Event())

    async def _take(self, now: float) -> None:
        target = self.folder / backups.daily_name(self.database, datetime.fromtimestamp(now, UTC).date())
        with explained(self.folder, "keep backups in"):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not target.exists():
                await back_up(self.database, target)
                log.info("Backed up to %s", target)
            await asyncio.to_thread(backups.prune, self.database, self.folder, self.kept, now)


async def restore(database: Path, backup: Path, folder: Path) -> Path | None:
    """Put the backup in the database's place, and return where the replaced one is kept."""
    if backup == await asyncio.to_thread(database.resolve):
        raise StoreError(f"{backup} is the database itself. Name a backup of it.")
    with held(database):
        async with backups.successor(database, backup) as copy:
            erasures = await backups.erasures_in([database, *dailies(database, folder)])
            await prepare_restored(copy, erasures)
            return backups.replace(database, copy)
