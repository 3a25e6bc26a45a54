"""The database, of either kind: opening it, reads, and writes."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Any

from data.store.sql.connection import Connection
from data.store.sql.errors import StoreError, Unwritable
from data.store.sql.location import Location
from data.store.sql.writer import Writer
from data.store.sqlite.connection import open_sqlite

__all__ = ["Database", "Location", "StoreError", "Unwritable", "open_database"]


class Database:
    """Reads see only what is committed, and never wait for a commit."""

    def __init__(self, location: Location, connection: Connection) -> None:
        self.location, self._connection = location, connection
        self.is_shared = not isinstance(location, Path)  # whether other processes may write to it
        self.writer = Writer(connection)
        self.transaction = self.writer.transaction

    async def read(self, query: str, *values: object) -> list[Any]:
        return await self._reading(self._connection.read(query, values))

    async def look_up(self, query: str, *values: object) -> list[Any]:
        """Only for one row that an index finds at once: other replies may wait meanwhile."""
        return await self._reading(self._connection.look_up(query, values))

    async def _reading(self, rows: Awaitable[list[Any]]) -> list[Any]:
        try:
            return await rows
        except Exception as error:
            self.writer.raise_if_outage(error)  # a player who is turned away here is owed time too
            raise

    async def column(self, query: str, *values: object) -> list[Any]:
        return [value for (value,) in await self.read(query, *values)]

    async def column_by_server(self, query: str, guild_id: int | None) -> list[Any]:
        """Of one server, or with None of all. The query ends in its conditions."""
        return await (self.column(query) if guild_id is None else self.column(f"{query} AND guild_id = ?", guild_id))

    async def write(self, statement: str, *values: object) -> None:
        await self.writer.write([(statement, values)])


@asynccontextmanager
async def open_database(location: Location) -> AsyncIterator[Database]:
    """It is created or upgraded first, if need be."""
    async with _connected(location) as connection:
        yield Database(location, connection)


def _connected(location: Location) -> AbstractAsyncContextManager[Connection]:
    if isinstance(location, Path):
        return open_sqlite(location)
    from data.store.postgres.connection import open_postgres  # only with the extra

    return open_postgres(location)
