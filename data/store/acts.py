"""The log of admins' and organisers' acts."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import astuple, replace

from data.acts import Act
from data.store.codec import Unreadable, convert
from data.store.database import Database
from data.store.writer import Statement

COLUMNS = ", ".join(Act.__struct_fields__[:-1])


def mark_done(act_id: int | None) -> Iterator[Statement]:
    if act_id is not None:
        yield "UPDATE acts SET done = TRUE WHERE id = ?", (act_id,)


class Acts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, act: Act, done: bool) -> Act:
        values = (done, *astuple(act)[:-1])
        async with self._database.transaction() as transaction:
            insert = f"INSERT INTO acts (done, {COLUMNS}) VALUES ({', '.join('?' * len(values))}) RETURNING id"
            [(act_id,)] = await transaction.execute_fetchall(insert, values)
        return replace(act, id=act_id)

    async def get(self, act_id: int, done: bool) -> Act | None:
        return next(iter(await self._select("id = ? AND done = ?", act_id, done)), None)

    async def log(self, guild_id: int, offset: int, limit: int) -> list[Act]:
        """Newest first."""
        return await self._select(
            "guild_id = ? AND done = 1 ORDER BY at DESC, id DESC LIMIT ?, ?", guild_id, offset, limit
        )

    async def drop_unconfirmed(self, before: float) -> None:
        await self._database.write("DELETE FROM acts WHERE NOT done AND at < ?", before)

    async def _select(self, where: str, *values: Any) -> list[Act]:
        rows = await self._database.read(f"SELECT {COLUMNS}, id FROM acts WHERE {where}", *values)
        acts = []
        for row in rows:
            with suppress(Unreadable):  # a damaged entry hides no other
                acts.append(convert(dict(zip(Act.__struct_fields__, row, strict=True)), Act))
        return acts
