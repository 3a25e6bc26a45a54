"""Erasing a person. Records name only seats, so just the tables that name people change."""

import secrets
from collections.abc import Iterable
from hashlib import blake2b

from data.store.database import Database

ERASED_NAME = "Forgotten player"
USER_COLUMNS = [
    ("people", "user_id"),
    ("entrants", "user_id"),
    ("acts", "user_id"),
    ("acts", "subject_id"),
    ("acts", "successor_id"),
    ("preferences", "user_id"),
]
NAMES = (
    "SELECT name, username FROM people WHERE user_id = ?1 UNION SELECT name, username FROM entrants WHERE user_id = ?1"
)


def _digest(user_id: int) -> bytes:
    return blake2b(str(user_id).encode(), digest_size=16, person=b"hegemon erasure").digest()


class Erasure:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def erase(self, user_id: int, now: float, names: Iterable[str] = ()) -> None:
        """One random id takes their place everywhere, so that others' results and ratings work out as before."""
        stranger = -1 - secrets.randbits(62)
        known = {name for row in await self._database.read(NAMES, user_id) for name in row}
        async with self._database.transaction() as transaction:
            await transaction.execute("DELETE FROM preferences WHERE user_id = ?", (user_id,))
            involved = "? IN (user_id, subject_id, successor_id)"
            await transaction.execute(f"DELETE FROM acts WHERE NOT done AND {involved}", (user_id,))
            await transaction.execute(f"UPDATE acts SET reason = '' WHERE {involved}", (user_id,))
            for text in filter(None, {str(user_id), *known, *names}):
                await transaction.execute("UPDATE acts SET reason = '' WHERE instr(lower(reason), lower(?))", (text,))
            for table in "people", "entrants":
                rename = f"UPDATE {table} SET name = ?, username = '' WHERE user_id = ?"
                await transaction.execute(rename, (ERASED_NAME, user_id))
            for table, column in USER_COLUMNS:
                await transaction.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (stranger, user_id))
            await transaction.execute("INSERT OR REPLACE INTO erasures VALUES (?, ?)", (_digest(user_id), now))
        await self._database.writer.empty_log()

    async def merge(self, erasures: Iterable[tuple[bytes, float]]) -> list[tuple[int, float]]:
        """Take in a later database's erasures, and return the users here whom they name, with when."""
        had = dict(await self._database.read("SELECT digest, at FROM erasures"))
        later = {digest: at for digest, at in erasures if at > had.get(digest, 0)}
        async with self._database.transaction() as transaction:
            await transaction.executemany("INSERT OR REPLACE INTO erasures VALUES (?, ?)", later.items())
        users = await self._database.read(
            " UNION ".join(f"SELECT {column} FROM {table}" for table, column in USER_COLUMNS)
        )
        return [(user_id, later[_digest(user_id)]) for (user_id,) in users if _digest(user_id) in later]
