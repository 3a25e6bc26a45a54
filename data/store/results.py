"""Finished campaigns' scores, with the people who made them."""

import msgspec

from data.changes import Score
from data.store.codec import unpack
from data.store.database import Database

SELECT = """
    SELECT scores, (SELECT json_group_object(seat, user_id) FROM people
                    WHERE campaign_id = results.campaign_id AND NOT applying)
    FROM results WHERE guild_id = ?"""


class GameResult(msgspec.Struct, frozen=True):
    scores: list[Score]  # by seat
    users: dict[int, int]  # by seat


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def version(self, guild_id: int) -> tuple[object, ...]:
        """It changes whenever the server's rated results do, or anyone is erased."""
        query = "SELECT count(*), max(id), (SELECT max(at) FROM erasures) FROM results WHERE guild_id = ? AND rated = 1"
        return tuple((await self._database.read(query, guild_id))[0])

    async def rated(self, guild_id: int) -> list[GameResult]:
        """In the order that they ended."""
        return await self._select("AND rated = 1 ORDER BY id", guild_id)

    async def of_user(self, guild_id: int, user_id: int) -> list[GameResult]:
        theirs = "AND campaign_id IN (SELECT campaign_id FROM people WHERE user_id = ? AND NOT applying)"
        return await self._select(theirs, guild_id, user_id)

    async def _select(self, more: str, *values: object) -> list[GameResult]:
        return [
            GameResult(unpack(scores, list[Score]), msgspec.json.decode(users, type=dict[int, int]))
            for scores, users in await self._database.read(f"{SELECT} {more}", *values)
        ]
