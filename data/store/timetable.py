"""Deadlines and reminders across all campaigns, and the heartbeat that measures downtime."""

from data.store.database import Database

TICKING = "deadline IS NOT NULL AND stopped_at IS NULL"
DUE_AT = "coalesce(remind_at, deadline)"
BEAT = "INSERT OR REPLACE INTO heartbeat VALUES (1, ?)"


class Timetable:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, now: float) -> list[int]:
        query = f"SELECT id FROM campaigns WHERE {TICKING} AND {DUE_AT} <= ? ORDER BY {DUE_AT}"
        return [row[0] for row in await self._database.read(query, now)]

    async def next_after(self, now: float) -> float | None:
        query = f"SELECT {DUE_AT} FROM campaigns WHERE {TICKING} AND {DUE_AT} > ? ORDER BY {DUE_AT} LIMIT 1"
        return next((row[0] for row in await self._database.read(query, now)), None)

    async def beat(self, now: float) -> None:
        await self._database.write(BEAT, now)

    async def give_back_downtime(self, now: float) -> None:
        """Move every running clock on by the time since the last heartbeat."""
        async with self._database.transaction() as transaction:
            for (gap,) in await transaction.execute_fetchall("SELECT max(0, ? - at) FROM heartbeat", (now,)):
                shift = "deadline = deadline + :gap, remind_at = remind_at + :gap"
                await transaction.execute(f"UPDATE campaigns SET {shift} WHERE {TICKING}", {"gap": gap})
            await transaction.execute(BEAT, (now,))
