"""A finished game's thread is archived, and all that it offers still works."""

import pytest

from bot.chat.channels.archiving import KEPT_OPEN
from tests.meaning import is_ending, refused, tap, turn_posts


async def finish(world, thread):
    await world.confirmed(world.ada, thread, "admin end")
    return await thread.wait_for(is_ending)


@pytest.fixture
async def thread(world):
    thread = await world.solo()
    await world.all_done(thread, world.ada)
    return thread


async def test_a_thread_is_archived_a_while_after_its_game_ends(world, thread):
    running = await world.solo(world.ben)
    await finish(world, thread)
    await world.wait(KEPT_OPEN - 1)
    assert not thread.archived
    await world.wait(1)
    assert thread.archived and not running.archived


async def test_a_restart_does_not_leave_it_open(world, thread):
    await finish(world, thread)
    await world.restart()
    await world.wait(KEPT_OPEN)
    assert thread.archived


async def test_a_members_own_thread_is_left_alone(world):
    thread = world.ada.start_thread(world.general, "Mine")
    await world.ada.command(thread, "play")
    await finish(world, thread)
    await world.wait(KEPT_OPEN)
    assert not thread.archived


async def test_the_endings_buttons_work_in_the_archived_thread(world, thread):
    ending = await finish(world, thread)
    for name in "replay", "report", "rematch":
        await world.wait(KEPT_OPEN)
        assert thread.archived
        assert not refused(await tap(world.ada, ending, name))
    await world.wait(KEPT_OPEN)
    playing = await tap(world.ada, turn_posts(thread)[-1], "orders")
    assert playing.attachments and not thread.archived


async def test_a_rollback_reopens_it(world, thread):
    await finish(world, thread)
    await world.wait(KEPT_OPEN)
    game, posts = str((await world.stored(thread)).id), len(turn_posts(thread))
    await world.confirmed(world.ada, world.general, "admin rollback", game=game, round=1)
    await world.wait(KEPT_OPEN)
    assert not thread.archived and len(turn_posts(thread)) == posts + 1
