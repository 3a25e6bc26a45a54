"""The maps that a server has imported."""

from msgspec import Struct

from data.store.sql.codec import pack, unpack
from data.store.sql.database import Database
from game.board import Map


class MapEntry(Struct, frozen=True):
    id: int
    name: str
    territories: int


class ServerMaps:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def entries(self, guild_id: int, drafts: bool = False) -> list[MapEntry]:
        query = "SELECT id, name, territories FROM server_maps WHERE guild_id = ? AND draft = ? ORDER BY name"
        return [MapEntry(*row) for row in await self._database.read(query, guild_id, drafts)]

    async def load(self, guild_id: int, map_id: int) -> Map | None:
        query = "SELECT body FROM server_maps WHERE guild_id = ? AND id = ?"
        return next((unpack(body, Map) for (body,) in await self._database.read(query, guild_id, map_id)), None)

    async def add_draft(self, guild_id: int, map_: Map) -> int:
        async with self._database.transaction(exclusive=False) as transaction:
            await transaction.execute("DELETE FROM server_maps WHERE guild_id = ? AND draft", (guild_id,))
            [(map_id,)] = await transaction.execute_fetchall(
                "INSERT INTO server_maps (guild_id, name, territories, draft, body)"
                " VALUES (?, ?, ?, TRUE, ?) RETURNING id",
                (guild_id, map_.name, len(map_.shapes), pack(map_)),
            )
        return int(map_id)

    async def confirm(self, guild_id: int, map_id: int) -> None:
        await self._database.write(
            "UPDATE server_maps SET draft = FALSE WHERE guild_id = ? AND id = ?", guild_id, map_id
        )

    async def remove(self, guild_id: int, map_id: int) -> None:
        await self._database.write("DELETE FROM server_maps WHERE guild_id = ? AND id = ?", guild_id, map_id)
