"""Each user's own settings."""

from data.store.sql.database import Database


class Preferences:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def wants_reminders(self, user_id: int) -> bool:
        return not await self._database.read("SELECT 1 FROM preferences WHERE user_id = ? AND NOT reminders", user_id)

    async def set_reminders(self, user_id: int, wanted: bool) -> None:
        await self._database.write("INSERT OR REPLACE INTO preferences VALUES (?, ?)", user_id, wanted)
