"""A second tap does nothing if it comes before its screen can have been read."""

from datetime import timedelta

import pytest

from tests.meaning import control, tap, turn_posts
from tests.world import laid_out


async def tap_after(seconds, member, message, *action):
    custom_id = control(message, *action).custom_id
    await member.start_click(message, custom_id, message.changed_at + timedelta(seconds=seconds)).acknowledged()


@pytest.fixture
async def solo(world):
    thread = await world.solo()
    await world.rig(thread, laid_out([{"Alps": 10**6, "Italy": 50}, {"Iberia": 5}, {"Egypt": 5}]))
    return thread


@pytest.mark.parametrize("path", [[], ["saved", "room"], ["advice", "adopt"]])
async def test_the_done_that_comes_under_the_finger_ends_no_turn(world, solo, path):
    room = await tap(world.ada, turn_posts(solo)[-1], "orders")
    for name in path:
        await tap(world.ada, room, name)
    shown, messages = room.text, len(solo.history)
    await tap_after(0.2, world.ada, room, "ready", True)
    await world.quiet()
    assert ((await world.stored(solo)).state.round, room.text, len(solo.history)) == (1, shown, messages)
    await tap_after(0.6, world.ada, room, "ready", True)
    await world.quiet()
    assert (await world.stored(solo)).state.round == 2


async def test_done_twice_ends_one_turn_whichever_post_the_second_lands_on(world, solo):
    [first] = turn_posts(solo)
    await tap(world.ada, first, "ready", True)
    await world.quiet()
    await tap(world.ada, first, "ready", True)
    await tap_after(0.2, world.ada, turn_posts(solo)[1], "ready", True)
    await world.quiet()
    assert (await world.stored(solo)).state.round == 2


async def test_the_tap_that_picks_from_a_menu_sends_no_army(world, solo):
    room = await tap(world.ada, await world.ada.command(solo, "orders"), "territory")
    await tap_after(0.2, world.ada, room, "order")
    await world.quiet()
    assert not (await world.stored(solo)).state.spent


async def test_a_lobby_ignores_only_the_one_whose_tap_has_just_changed_it(world):
    await world.ada.command(world.general, "campaign new", map="mediterranean")
    await world.quiet()
    [lobby] = world.general.messages
    await tap(world.ada, lobby, "add-ai")
    await world.quiet()
    lobby.edited = (lobby.changed_at + timedelta(minutes=1)).isoformat()  # the lobby itself is no longer new
    await tap_after(0.2, world.ada, lobby, "add-ai")
    await tap_after(0.2, world.ben, lobby, "join")
    await world.quiet()
    assert [seat.level is None for seat in (await world.stored(world.general)).seats] == [True, False, True]


async def test_a_second_tap_sent_before_the_screen_changes_shows_no_refusal(world, duel):
    room = await world.ada.command(duel, "orders")
    attack, messages = control(room, "order").custom_id, len(duel.history)
    read_at = room.changed_at + timedelta(seconds=5)
    both = [world.ada.start_click(room, attack, read_at + timedelta(seconds=delay)) for delay in (0, 0.2)]
    for each in both:
        await each.acknowledged()
    await world.quiet()
    assert (await world.stored(duel)).state.spent and len(duel.history) == messages
