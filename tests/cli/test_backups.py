"""`hegemon backup`, `restore` and the daily backups, in this process."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from itertools import chain, repeat

import pytest

from bot.service import backups
from bot.service.backups import DailyBackups, held
from data.campaign import DAY
from data.store import database as store
from tests.cli.calling import hegemon
from tests.data.files import SPOILT, execute, opened, overwrite, query
from tests.process import PATIENCE
from tests.world import HandClock, turn_posts

NOTE = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('{}');"


@pytest.fixture
async def live(tmp_path):
    """A database that says "live", beside `backup.db`, which says "backup"."""
    for name, text in ("hegemon.db", "live"), ("backup.db", "backup"):
        execute(await opened(tmp_path / name), NOTE.format(text))
    return tmp_path / "hegemon.db"


def note(path):
    return query(path, "SELECT text FROM notes")[-1][0]


def replaced(folder):
    [kept] = folder.glob("hegemon-replaced-*.db")
    return kept


async def test_a_backup_taken_under_load_restores_on_a_fresh_install_and_its_games_play_on(world, tmp_path):
    ada, ben, file = world.ada, world.ben, tmp_path / "copy #1?.db"
    timed = await world.campaign(ada, ben, turns="simultaneous")
    thread = await world.solo(world.cleo)
    taking = asyncio.create_task(hegemon(tmp_path, "backup", file))
    solo = chain(["done"] * 5, repeat("status"))  # however long the backup takes, her game must not end
    while not taking.done():
        hiring = (each.command(timed, "hire", territory="all") for each in (ada, ben))
        await asyncio.gather(world.cleo.command(thread, next(solo)), *hiring)
    assert taking.result().exit_code == 0 and file.stat().st_mode & 0o077 == 0
    await world.all_done(timed, ada, ben)
    await world.stop()

    world.database = tmp_path / "fresh" / "install" / "hegemon.db"
    assert (await hegemon(tmp_path, "restore", file, HEGEMON_DB=str(world.database))).exit_code == 0
    assert {each.stat().st_mode & 0o077 for each in (world.database.parent, *world.database.parent.iterdir())} == {0}
    posts = [len(turn_posts(channel)) for channel in (timed, thread)]
    await world.start()
    assert (await world.stored(timed)).state.round == 1 and len(turn_posts(timed)) == posts[0]
    assert "back at round 1" in timed.messages[-1].text
    await ada.command(timed, "campaign resume")
    await world.all_done(timed, ada, ben)
    assert (await world.stored(timed)).state.round == 2
    before = (await world.stored(thread)).state.round
    await world.all_done(thread, world.cleo)
    assert (await world.stored(thread)).state.round == before + 1


async def test_someone_erased_since_the_backup_stays_erased(world, tmp_path):
    zuleika = world.server.add_member("Zuleika")
    await world.campaign(world.ada, zuleika)
    await hegemon(tmp_path, "backup", "backup.db")
    await zuleika.click(await zuleika.command(world.general, "forget-me"), "Erase me")
    await world.stop()
    assert (await hegemon(tmp_path, "restore", "backup.db")).exit_code == 0
    assert b"Zuleika" in (tmp_path / "backup.db").read_bytes()
    assert b"zuleika" not in world.database.read_bytes().lower()
    await world.start()


@pytest.mark.parametrize("name", ["backup.db", "hegemon.db", "hegemon.db-journal", "no/such/folder.db"])
async def test_a_backup_overwrites_nothing(live, tmp_path, name):
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    result = await hegemon(tmp_path, "backup", name)
    assert result.exit_code == 1 and name in result.output
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("spoil", [os.unlink, lambda path: overwrite(path, 16384), lambda path: os.truncate(path, 0)])
async def test_no_backup_is_made_of_a_missing_or_damaged_database(live, tmp_path, spoil):
    spoil(live)
    result = await hegemon(tmp_path, "backup", "new.db")
    assert result.exit_code == 1 and str(live) in result.output
    assert {file.name.partition(".db")[0] for file in tmp_path.iterdir()} <= {"hegemon", "backup"}


@pytest.mark.parametrize(
    ("spoil", "cause"), [*SPOILT, (lambda path: os.truncate(path, 0), "empty"), (os.unlink, "No such file")]
)
async def test_a_bad_file_is_refused_and_the_database_is_untouched(live, tmp_path, spoil, cause):
    spoil(tmp_path / "backup.db")
    before = live.read_bytes()
    result = await hegemon(tmp_path, "restore", "backup.db")
    [line] = result.output.splitlines()
    assert result.exit_code == 1 and cause in line and "backup.db" in line
    assert live.read_bytes() == before and not list(tmp_path.glob("*replaced*"))


async def test_restore_refuses_while_the_bot_runs_by_any_name_and_over_another_programs_database(live, tmp_path):
    (tmp_path / "link.db").symlink_to(live)
    with held(live):
        assert "already running" in (await hegemon(tmp_path, "restore", "backup.db", HEGEMON_DB="link.db")).output
    execute(live, "PRAGMA application_id = 7")
    assert "another program" in (await hegemon(tmp_path, "restore", "backup.db")).output
    assert note(live) == "live"


async def test_the_database_is_no_backup_of_itself(live, tmp_path):
    assert "the database itself" in (await hegemon(tmp_path, "restore", live)).output


@pytest.mark.parametrize("spoil", [lambda path: execute(path, "PRAGMA user_version = 999"), SPOILT[2][0], SPOILT[4][0]])
async def test_a_newer_or_damaged_database_is_replaced_and_kept(live, tmp_path, spoil):
    spoil(live)
    before = live.read_bytes()
    assert "is kept" in (await hegemon(tmp_path, "restore", "backup.db")).output
    assert note(live) == "backup" and replaced(tmp_path).read_bytes() == before


async def test_what_a_killed_bot_left_in_its_log_is_kept_and_can_itself_be_restored(live, tmp_path):
    crashed = tmp_path / "crashed"
    crashed.mkdir()
    with closing(sqlite3.connect(live)) as connection:
        connection.executescript("INSERT INTO notes VALUES ('last')")
        for name in "hegemon.db", "hegemon.db-wal":
            shutil.copy(tmp_path / name, crashed)
    await hegemon(crashed, "restore", tmp_path / "backup.db")
    assert note(crashed / "hegemon.db") == "backup"
    await hegemon(crashed, "restore", replaced(crashed))
    assert note(crashed / "hegemon.db") == "last" and len(list(crashed.glob("hegemon-replaced-*.db"))) == 2


async def test_the_erased_are_read_from_the_database_or_else_the_newest_readable_daily(live, tmp_path, monkeypatch):
    folder, handed = tmp_path / "backups", []
    folder.mkdir()
    files = [live, *[await opened(folder / f"hegemon-daily-2027-01-0{day}.db") for day in (3, 2, 1)]]
    for number, file in enumerate(files):
        execute(file, f"INSERT INTO erasures VALUES (x'0{number}', {number})")

    async def prepare(copy, erasures):
        handed.append(erasures)

    monkeypatch.setattr(backups, "prepare_restored", prepare)
    await backups.restore(live, tmp_path / "backup.db", folder)
    for file in files[:2]:
        overwrite(file, 0)
    await backups.restore(live, tmp_path / "backup.db", folder)
    await backups.restore(tmp_path / "new.db", tmp_path / "backup.db", folder)
    assert handed == [[(b"\0", 0)], [(b"\2", 2)], []]


async def test_a_failure_while_preparing_changes_nothing(live, tmp_path, monkeypatch):
    async def prepare(copy, erasures):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(backups, "prepare_restored", prepare)
    assert "No space left" in (await hegemon(tmp_path, "restore", "backup.db")).output
    assert note(live) == "live" and not list(tmp_path.glob(".hegemon-*"))


async def test_going_back_from_an_upgrade(live, tmp_path, monkeypatch):
    later = [*store._migrations(), "UPDATE notes SET text = 'upgraded';"]
    with monkeypatch.context() as upgrade:
        upgrade.setattr(store, "_migrations", lambda: later)
        for _ in range(2):
            assert note(await opened(live)) == "upgraded"
    [before] = tmp_path.glob("*before-upgrade*")
    assert (await hegemon(tmp_path, "restore", before)).exit_code == 0
    assert note(await opened(live)) == "live" and before.stat().st_mode & 0o077 == 0


async def after(clock, seconds):
    clock.move(seconds)
    async with asyncio.timeout(PATIENCE):
        while not any(map(clock.is_asleep, clock.waiting)):  # noqa: ASYNC110
            await asyncio.sleep(0.001)


async def test_one_backup_a_day_with_a_bounded_history(live, tmp_path):
    clock, folder = HandClock(), tmp_path / "backups"
    daily = DailyBackups(live, folder, kept=2)
    for text in "first", "restarted":
        execute(live, f"INSERT INTO notes VALUES ('{text}')")
        async with daily.running(clock):
            await after(clock, 0)
    assert [note(file) for file in folder.iterdir()] == ["first"]
    mine = [folder / "hegemon-daily-mine.db", tmp_path / "hegemon-replaced-mine.db"]
    aside, unfinished = tmp_path / "hegemon-replaced-2027-01-01-1.db", folder / ".hegemon-unfinished-x"
    for file in *mine, aside:
        file.touch()
    unfinished.mkdir()
    async with daily.running(clock):
        await after(clock, 0)
        for _ in range(3):
            await after(clock, DAY)
        assert [note(file) for file in backups.dailies(live, folder)] == ["restarted"] * 2 and aside.exists()
        await after(clock, 30 * DAY)
    assert all(file.exists() for file in mine) and not aside.exists() and not unfinished.exists()
    assert {file.stat().st_mode & 0o077 for file in (folder, *backups.dailies(live, folder))} == {0}


async def test_a_failed_daily_backup_is_logged_and_tried_again_and_costs_no_older_one(live, tmp_path, caplog):
    clock, folder = HandClock(), tmp_path / "backups"
    folder.touch()
    async with DailyBackups(live, folder, kept=1).running(clock):
        await after(clock, 0)
        folder.unlink()
        await after(clock, 3600)
        [sound] = folder.iterdir()
        overwrite(live, 16384)
        await after(clock, DAY)
    assert list(folder.iterdir()) == [sound]
    first, second = caplog.messages
    assert f"Cannot keep backups in {folder}" in first and f"{live} is damaged" in second
