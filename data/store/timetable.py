"""Deadlines and reminders across all campaigns, and each shard's heartbeat, which measures its downtime."""

from collections.abc import Collection

from data.store.database import Database
from data.store.writer import Transaction

TICKING = "deadline IS NOT NULL AND stopped_at IS NULL"
DUE_AT = "coalesce(remind_at, deadline)"
BEAT = "INSERT OR REPLACE INTO heartbeat VALUES (?, ?)"
ON_SHARD = "(guild_id >> 22) % :shards = :shard"  # Discord's formula
GIVE_BACK = (
    # A clock that was stopped during the gap gets the part before that.
    f"""UPDATE campaigns SET
            deadline = deadline + (coalesce(stopped_at, :now) - :began),
            remind_at = remind_at + (coalesce(stopped_at, :now) - :began)
        WHERE deadline IS NOT NULL AND coalesce(stopped_at, :now) > :began AND {ON_SHARD}""",
    f"UPDATE tournaments SET due_at = due_at + (:now - :began) WHERE phase = 'check-in' AND {ON_SHARD}",
    "INSERT INTO downtime VALUES (:began, :now, :shard, :shards)",
    "UPDATE heartbeat SET at = :now WHERE shard = :shard",
)


class Timetable:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, now: float) -> list[tuple[int, int]]:
        """Each campaign with its server."""
        query = f"SELECT id, guild_id FROM campaigns WHERE {TICKING} AND {DUE_AT} <= ? ORDER BY {DUE_AT}"
        return await self._database.read(query, now)

    async def due_tournaments(self, now: float) -> list[tuple[int, int]]:
        return await self._database.read("SELECT id, guild_id FROM tournaments WHERE due_at <= ?", now)

    async def next_after(self, now: float) -> float | None:
        [soonest] = await self._database.read(
            f"SELECT (SELECT min({DUE_AT}) FROM campaigns WHERE {TICKING} AND {DUE_AT} > ?1),"
            " (SELECT min(due_at) FROM tournaments WHERE due_at > ?1)",
            now,
        )
        return min(filter(None, soonest), default=None)

    async def timed_channels(self, guild_id: int) -> list[tuple[int, bool]]:
        """Where the server has a deadline, with whether that clock stands still."""
        query = """
            SELECT channel_id, stopped_at IS NOT NULL FROM campaigns
            WHERE guild_id = ? AND (phase != 'over') = 1 AND deadline IS NOT NULL AND channel_id"""
        return await self._database.read(query, guild_id)

    async def stop(self, campaign_id: int) -> None:
        """Stop a clock at the moment when it fell due, without reading its campaign."""
        await self._database.write(
            f"UPDATE campaigns SET stopped_at = {DUE_AT} WHERE id = ? AND {TICKING}", campaign_id
        )

    async def beat(self, now: float, shards: Collection[int]) -> None:
        async with self._database.transaction() as transaction:
            await transaction.executemany(BEAT, [(shard, now) for shard in shards])

    async def count_shards(self, shards: int, now: float) -> None:
        """With another number of shards, servers change places, so what is owed is settled first."""
        if await self._database.read("SELECT count(*) FROM heartbeat") != [(shards,)]:
            async with self._database.transaction() as transaction:
                await _give_back(transaction, now, None)
                await transaction.execute("DELETE FROM heartbeat")
                await transaction.executemany(BEAT, [(shard, now) for shard in range(shards)])

    async def give_back_downtime(self, now: float, shards: Collection[int] | None = None) -> None:
        """Move the clocks of these shards, or of all, on by the time since their last heartbeat."""
        async with self._database.transaction() as transaction:
            await _give_back(transaction, now, shards)

    async def downtime(self, guild_id: int, since: float, until: float) -> list[tuple[float, float]]:
        query = "SELECT began, ended FROM downtime WHERE (? >> 22) % shards = shard AND ended > ? AND began < ?"
        return await self._database.read(query, guild_id, since, until)


async def _give_back(transaction: Transaction, now: float, shards: Collection[int] | None) -> None:
    beats = list(await transaction.execute_fetchall("SELECT shard, at FROM heartbeat"))
    for shard, began in beats:
        if began < now and (shards is None or shard in shards):
            for statement in GIVE_BACK:
                await transaction.execute(statement, {"began": began, "now": now, "shard": shard, "shards": len(beats)})
