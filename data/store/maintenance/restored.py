"""What a backup needs before it can stand in for a database that had gone further."""

from data.store.sql.database import Database

COUNTED = "SELECT name FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"


async def reset_after_restore(database: Database, now: float) -> None:
    """Drop posts that were sent long ago, and skip the ids that buttons still carry in Discord.

    Ids go on from the time in milliseconds, which is past any that an earlier restore can have led to.
    """
    async with database.transaction() as transaction:
        await transaction.execute("DELETE FROM outbox")
        await transaction.execute("DELETE FROM acts WHERE NOT done")
        for (table,) in await transaction.execute_fetchall(COUNTED):
            await transaction.execute(
                "DELETE FROM sqlite_sequence WHERE name = ? AND seq < ?", (table, int(now * 1000))
            )
            missing = "SELECT ?1, ?2 WHERE ?1 NOT IN (SELECT name FROM sqlite_sequence)"
            await transaction.execute(f"INSERT INTO sqlite_sequence {missing}", (table, int(now * 1000)))
