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

    async def due_tournaments(self, now: float) -> list[int]:
        return [row[0] for row in await self._database.read("SELECT id FROM tournaments WHERE due_at <= ?", now)]

    async def next_after(self, now: float) -> float | None:
        [soonest] = await self._database.read(
            f"SELECT (SELECT min({DUE_AT}) FROM campaigns WHERE {TICKING} AND {DUE_AT} > ?1),"
            " (SELECT min(due_at) FROM tournaments WHERE due_at > ?1)",
            now,
        )
        return min(filter(None, soonest), default=None)

    async def beat(self, now: float) -> None:
        await self._database.write(BEAT, now)

    async def give_back_downtime(self, now: float) -> None:
        """Move every running clock on by the time since the last heartbeat."""
        async with self._database.transaction() as transaction:
            for (began,) in await transaction.execute_fetchall("SELECT at FROM heartbeat WHERE at < ?", (now,)):
                shift, gap = "deadline = deadline + ?1, remind_at = remind_at + ?1", (now - began,)
                await transaction.execute(f"UPDATE campaigns SET {shift} WHERE {TICKING}", gap)
                await transaction.execute("UPDATE tournaments SET due_at = due_at + ? WHERE phase = 'check-in'", gap)
                await transaction.execute("INSERT INTO downtime VALUES (?, ?)", (began, now))
            await transaction.execute(BEAT, (now,))

    async def downtime(self, since: float, until: float) -> list[tuple[float, float]]:
        return await self._database.read(
            "SELECT began, ended FROM downtime WHERE ended > ? AND began < ?", since, until
        )
