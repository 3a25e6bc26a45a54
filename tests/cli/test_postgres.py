"""The operator's commands on PostgreSQL."""

import pytest

from bot.service.maintenance.backups import DailyBackups, dailies, home_of
from data.campaign import DAY
from tests import stores
from tests.cli.calling import hegemon
from tests.cli.test_daily_backups import after
from tests.data.files import opened, query
from tests.meaning import tap, turn_posts
from tests.process import hegemon as process
from tests.world import HandClock

NOWHERE = "127.0.0.1:9"


@pytest.mark.postgres
async def test_a_backup_is_taken_while_it_runs_and_restored_only_once_it_has_stopped(world, tmp_path):
    channel = await world.campaign(world.ada, world.ben, world.cleo)
    assert (await hegemon(tmp_path, "backup", "backup.db")).exit_code == 0
    await world.all_done(channel, world.ada, world.ben, world.cleo)
    await tap(world.cleo, await world.cleo.command(channel, "forget-me"), "forget")
    assert "already running" in (await hegemon(tmp_path, "restore", "backup.db")).output
    assert "ok    Database" in (await hegemon(tmp_path, "doctor")).output

    await world.stop()
    assert "has games already" in (await hegemon(tmp_path, "restore", "backup.db", "--move")).output
    restored = await hegemon(tmp_path, "restore", "backup.db")
    assert restored.exit_code == 0 and "cannot be known" not in restored.output
    [replaced] = tmp_path.glob("backups/hegemon-replaced-*.db")
    assert query(replaced, "SELECT max(round) FROM rounds") == [(1,)]
    await world.start()
    stored = await world.stored(channel)
    assert stored.state.round == 1 and stored.pauses
    assert world.rows("SELECT * FROM people WHERE user_id = ?", world.cleo.id) == []
    thread = await world.solo()
    assert turn_posts(thread) and (await world.stored(thread)).id > 10**12


@pytest.mark.postgres
async def test_daily_backups_are_taken_and_the_old_ones_deleted(world):
    await world.campaign(world.ada, world.ben)
    folder, seen, clock = world.database.folder, set(), HandClock()
    async with DailyBackups(world.database, folder, kept=2).running(clock):
        for seconds in 0, DAY, DAY:
            await after(clock, seconds)
            seen.add(dailies(home_of(world.database), folder)[0])
    kept = sorted(folder.iterdir())
    assert len(seen) == 3 and len(kept) == 2 and query(kept[0], "SELECT count(*) FROM people") == [(2,)]


@pytest.mark.postgres
async def test_a_new_database_is_left_alone_by_doctor_and_backup(store, tmp_path):
    address = stores.untouched(tmp_path)
    settings = {"HEGEMON_DB": address.url, "HEGEMON_BACKUPS": str(address.folder)}
    assert "will be made" in (await hegemon(tmp_path, "doctor", **settings)).output
    assert "is empty" in (await hegemon(tmp_path, "backup", "copy.db", **settings)).output
    assert query(address, "SELECT 1 FROM pg_namespace WHERE nspname = 'hegemon'") == []
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "address",
    [
        f"postgresql://ada:s3cret@{NOWHERE}/games",
        f"postgres://{NOWHERE}/games?user=ada&password=s3cret",
        f"postgresql://{NOWHERE}/games?password=x&s3cret",
        f"postgresql://ada:s3cret@{NOWHERE}/games?sslmode=perhaps",
        f"postgresql://ada:s3cret@{NOWHERE}/games?target_session_attrs=perhaps",
        f"postgresql://ada:x@s3cret@{NOWHERE}/games",
        f"postgresql://ada:1/s3cret@{NOWHERE}/games",
        f"postgresql://ada:s3cret#@{NOWHERE}/games",
        "postgresql://ada:s3cret@127.0.0.1:99999/games",
        f"postgresql:/ada:s3cret@{NOWHERE}/games",
        f"mysql://ada:s3cret@{NOWHERE}/games",
        "host=127.0.0.1 port=9 password=s3cret",
    ],
)
async def test_an_address_that_leads_nowhere_is_named_without_its_password(tmp_path, address):
    await opened(tmp_path / "backup.db")
    for command in ["doctor"], ["backup", "copy.db"], ["restore", "backup.db"]:
        result = await hegemon(tmp_path, *command, HEGEMON_DB=address, HEGEMON_BACKUPS=str(tmp_path / "backups"))
        assert result.exit_code == 1 and "HEGEMON_DB" in result.output and "s3cret" not in result.output


async def test_a_bot_that_cannot_reach_its_database_says_so_in_one_line(tmp_path):
    address = f"postgresql://ada:s3cret@{NOWHERE}/games"
    async with process(tmp_path, "run", HEGEMON_DB=address, DISCORD_TOKEN="token") as bot:
        [line] = (await bot.stdout.read()).decode().splitlines()
    assert f"postgresql://{NOWHERE}/games" in line and "s3cret" not in line
