"""Making, reading and spoiling database files."""

import os
import sqlite3
from contextlib import closing

from data.store.sql.database import open_database


async def opened(path):
    async with open_database(path):
        return path


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


def overwrite(path, start):
    content = path.read_bytes()
    path.write_bytes(content[:start] + b"\xff" * 8192 + content[start + 8192 :])


SPOILT = [
    (lambda path: execute(path, "PRAGMA user_version = 999"), "newer release"),
    (lambda path: execute(path, "PRAGMA application_id = 7"), "another program"),
    (lambda path: overwrite(path, 0), "damaged"),
    (lambda path: overwrite(path, 16384), "damaged"),
    (lambda path: os.truncate(path, 16384), "damaged"),
    (lambda path: os.truncate(path, path.stat().st_size - 1), "damaged"),
]
