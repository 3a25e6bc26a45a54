"""Sessions with the server: connecting, its locks, and Hegemon's schema there."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import asyncpg
from asyncpg.connect_utils import SessionAttribute

from data.store.postgres.dialect import translate
from data.store.sql import schema
from data.store.sql.errors import Foreign, StoreError
from data.store.sql.location import Address
from data.store.sqlite.files import APPLICATION_ID

OLDEST = 14  # for idle_session_timeout
CONNECTING, ANSWERING = 5, 15  # seconds until the server counts as out of reach
WRITING = f"{APPLICATION_ID}, 0"  # an advisory lock: shared by most writes, exclusive for what spans servers
RUNNING = f"{APPLICATION_ID}, 1"  # shared by the bot's processes, exclusive for an upgrade or a restore
SETTINGS = """
    SET search_path = hegemon; SET jit = off; SET default_transaction_isolation = 'read committed';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"""
UNHURRIED = "SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0"
BOOKKEEPING = """
    CREATE TABLE hegemon_version AS SELECT 0 AS version;
    CREATE TABLE last_logins (bucket integer PRIMARY KEY, at timestamptz NOT NULL);
    CREATE TABLE last_commits (writer bigint PRIMARY KEY, number bigint NOT NULL, at timestamptz NOT NULL)"""
LOST = (
    OSError,  # time-outs too
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.IdleInTransactionSessionTimeoutError,
)
FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)


@contextmanager
def explained(address: Address) -> Iterator[None]:
    """Turn what goes wrong with the server into one line."""
    try:
        yield
    except FAILURES as error:
        cause = str(error).partition("\n")[0].rstrip(".") or "it does not answer"
        raise StoreError(f"Cannot use {address}: {cause}. Check HEGEMON_DB, and the server.") from error


async def connect(address: Address, patience: float | None = ANSWERING) -> asyncpg.Connection:
    try:
        session = await asyncpg.connect(
            address.url,
            timeout=CONNECTING,
            command_timeout=patience,
            statement_cache_size=512,
            target_session_attrs=SessionAttribute.primary,  # a standby's game would be saved over a newer one
        )
    except asyncpg.TargetServerAttributeNotMatched as error:
        raise asyncpg.InterfaceError("it is a standby, and not the primary server") from error
    except asyncpg.UndefinedObjectError as error:  # the driver hands the server each option that it does not know
        raise asyncpg.InterfaceError(f"{error.args[0]}. Take that option out of the address") from error
    except FileNotFoundError as error:
        raise asyncpg.InterfaceError("a certificate or socket that the address names does not exist") from error
    except (ValueError, OverflowError) as error:  # such as a port that is none
        raise asyncpg.InterfaceError(str(error)) from error
    try:
        await session.execute(SETTINGS)
    except BaseException:
        session.terminate()
        raise
    return session


@asynccontextmanager
async def connected(address: Address) -> AsyncIterator[asyncpg.Connection]:
    """For an operator's task, which may take long."""
    with explained(address):
        session = await connect(address, patience=None)
        try:
            yield session
        finally:
            await close(session)


async def close(session: asyncpg.Connection) -> None:
    """By the time this returns, a server that answers has let go of the session's locks."""
    try:
        await session.close(timeout=1)
    except FAILURES:
        session.terminate()


async def id_of(session: asyncpg.Connection) -> int:
    """As the server knows it. A pooler greets its client with a number of its own."""
    return int(await session.fetchval("SELECT pg_backend_pid()"))


async def require_own(session: asyncpg.Connection, address: Address) -> None:
    """A pooler in transaction mode passes a session from client to client, and its locks with it."""
    async with connected(address) as other:
        first, others, second = [await id_of(each) for each in (session, other, session)]
    if not first == second != others:
        raise StoreError(f"{address} is a pooler that shares sessions. Connect directly, or set it to session mode.")


async def version_of(session: asyncpg.Connection, address: Address) -> int:
    """How many migrations it has had, if this release can use it. Other schemas than `hegemon` are left alone."""
    if session.get_server_version().major < OLDEST:
        raise StoreError(f"Hegemon needs PostgreSQL {OLDEST} or later, and {address} is older.")
    if (encoding := session.get_settings().server_encoding) not in ("UTF8", "SQL_ASCII"):
        raise StoreError(f"{address} cannot hold every name, since it is in {encoding}. Create it with ENCODING UTF8.")
    tables = await session.fetchval("SELECT array_agg(tablename::text) FROM pg_tables WHERE schemaname = 'hegemon'")
    if not tables:
        return 0
    if "hegemon_version" not in tables:
        raise Foreign(f"The schema `hegemon` in {address} is another program's.")
    return schema.require_known(await session.fetchval("SELECT version FROM hegemon.hegemon_version"), address)


async def require_rights(address: Address) -> None:
    query = """
        SELECT current_setting('transaction_read_only') = 'off' AND coalesce(
            has_schema_privilege(to_regnamespace('hegemon'), 'CREATE'),
            has_database_privilege(current_database(), 'CREATE'))"""
    async with connected(address) as session:
        await require_own(session, address)
        if not await session.fetchval(query):
            raise StoreError(f"This user cannot write {address}. Name the database's owner, or make it writable.")


async def require_alone(session: asyncpg.Connection, address: Address) -> None:
    """Until the transaction ends, no process can start on the database."""
    if not await session.fetchval(f"SELECT pg_try_advisory_xact_lock({RUNNING})"):
        raise StoreError(f"Hegemon is already running on {address}. Stop all its processes first.")


async def migrate(session: asyncpg.Connection, version: int) -> None:
    """In the caller's transaction."""
    if not version:
        if not await session.fetchval("SELECT to_regnamespace('hegemon')::text"):  # IF NOT EXISTS needs the right too
            await session.execute("CREATE SCHEMA hegemon")
        await session.execute(BOOKKEEPING)
    for script in schema.migrations()[version:]:
        await session.execute(translate(script).sql, timeout=24 * 3600)
        await session.execute("UPDATE hegemon_version SET version = version + 1")
