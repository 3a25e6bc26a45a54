"""The file in which the sandbox outlives its process: a SQLite row for each record, written as it changes."""

import sqlite3
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

from msgspec import msgpack

from bot.sandbox.records import Json, Record

SCHEMA = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS records (key TEXT UNIQUE, kind TEXT, fields BLOB);
"""


class StateFile:
    """Records in the order they were made, so each follows those that it refers to."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        path.chmod(0o600)
        self._db = sqlite3.connect(path, isolation_level=None, timeout=0)

    def load(self) -> Iterator[tuple[str, Json]]:
        """Each record's class name and fields."""
        self._db.executescript(SCHEMA)
        for kind, packed in self._db.execute("SELECT kind, fields FROM records ORDER BY rowid").fetchall():
            yield kind, msgpack.decode(packed)

    def put(self, record: Record) -> None:
        """Write a new or changed record."""
        kept = {part.name: getattr(record, part.name) for part in fields(record) if part.init and part.name != "world"}
        self._db.execute(
            "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE SET fields = excluded.fields",
            (record.key, type(record).__name__, msgpack.encode(kept)),
        )

    def remove(self, record: Record) -> None:
        """Erase a record."""
        self._db.execute("DELETE FROM records WHERE key = ?", (record.key,))

    def close(self) -> None:
        """Release the file."""
        self._db.close()
