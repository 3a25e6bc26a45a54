"""Each user's own settings."""

from data.store.sql.database import Database


class Preferences:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def wants_reminders(self, user_id: int) -> bool:
        return not await self._database.read("SELECT 1 FROM preferences WHERE user_id = ? AND NOT reminders", user_id)

    async def set_reminders(self, user_id: int, wanted: bool) -> None:
        upsert = """
            INSERT INTO preferences (user_id, reminders) VALUES (?1, ?2)
            ON CONFLICT (user_id) DO UPDATE SET reminders = ?2"""
        await self._database.write(upsert, user_id, wanted)
