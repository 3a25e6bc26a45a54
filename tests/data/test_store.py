import sqlite3
from contextlib import closing

import pytest

from data.store.codec import Unreadable, pack, unpack
from data.store.database import StoreError, open_database


async def opened(path):
    async with open_database(path):
        return path


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


async def test_it_is_created_for_its_owner_alone_and_commits_durably(tmp_path):
    async with open_database(tmp_path / "new" / "a.db") as database, database.transaction() as transaction:
        pragmas = "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_secure_delete"
        assert list(await transaction.execute_fetchall(pragmas)) == [("wal", 2, 1)]
        assert {file.stat().st_mode & 0o077 for file in (tmp_path / "new").iterdir()} == {0}


async def test_a_failed_transaction_leaves_nothing_and_is_never_seen(tmp_path):
    async with open_database(tmp_path / "a.db") as database:
        with pytest.raises(RuntimeError):
            async with database.transaction() as transaction:
                await transaction.execute("INSERT INTO preferences VALUES (1, 0)")
                assert await database.read("SELECT * FROM preferences") == []
                raise RuntimeError
        await database.write("INSERT INTO preferences VALUES (2, 0)")
        assert await database.read("SELECT user_id FROM preferences") == [(2,)]


def overwrite(path, start):
    content = path.read_bytes()
    path.write_bytes(content[:start] + b"\xff" * 8192 + content[start + 8192 :])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: execute(path, "PRAGMA user_version = 999"), "newer release"),
        (lambda path: execute(path, "PRAGMA application_id = 7"), "another program"),
        (lambda path: overwrite(path, 0), "damaged"),
        (lambda path: overwrite(path, 16384), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
    ],
)
async def test_a_database_that_cannot_be_used_is_refused_untouched(tmp_path, spoil, cause):
    path = await opened(tmp_path / "a.db")
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause) as raised:
        await opened(path)
    assert path.read_bytes() == before and "\n" not in str(raised.value)


@pytest.mark.parametrize("blob", [b"", b"\x02" + pack(1)[1:], pack(1)[:-3], pack("text")])
def test_a_record_that_does_not_decode_says_so(blob):
    with pytest.raises(Unreadable):
        unpack(blob, int)


async def test_people_are_named_in_one_table_only(world):
    thread = await world.solo(world.server.add_member("Zuleika"))
    await world.all_done(thread, world.server.member("Zuleika"))
    with closing(sqlite3.connect(world.database)) as connection:
        blobs = connection.execute("SELECT record FROM campaigns UNION ALL SELECT record FROM rounds").fetchall()
    decoded = repr([unpack(blob, object) for (blob,) in blobs])
    assert len(blobs) == 3 and "zuleika" not in decoded.lower()
    assert str(world.server.member("Zuleika").id) not in decoded
