import asyncio
from contextlib import aclosing

import pytest

from data.store.postgres import membership
from data.store.postgres.membership import Membership
from data.store.postgres.server import WRITING, connect, connected
from data.store.sql.errors import StoreError, Unwritable
from tests.data.files import execute
from tests.process import PATIENCE

pytestmark = pytest.mark.postgres


async def test_a_writer_that_stops_in_the_middle_of_a_statement_is_ended(database, monkeypatch):
    monkeypatch.setattr(membership, "END_THE_STUCK", membership.END_THE_STUCK.replace("'10 s'", "'0.1 s'"))
    stuck = await connect(database)
    await stuck.execute(f"BEGIN; SELECT pg_advisory_xact_lock({WRITING})")
    await stuck.prepare("SELECT 1")
    async with connected(database) as other:
        assert not await other.fetchval(f"SELECT pg_try_advisory_xact_lock({WRITING})")
        async with aclosing(await Membership.open(database)), asyncio.timeout(PATIENCE):
            await other.execute(f"SELECT pg_advisory_xact_lock({WRITING})")
    stuck.terminate()


async def test_a_lapsed_membership_is_not_renewed_though_its_session_lives(database, monkeypatch):
    async with aclosing(await Membership.open(database)) as member:
        monkeypatch.setattr(membership, "monotonic", lambda: float("inf"))
        with pytest.raises(Unwritable):
            await member.census()


async def test_a_process_cannot_join_a_database_that_was_upgraded_while_it_was_away(database):
    execute(database, "UPDATE hegemon_version SET version = version + 1")
    try:
        with pytest.raises(StoreError, match="newer release"):
            await Membership.open(database)
    finally:
        execute(database, "UPDATE hegemon_version SET version = version - 1")
