"""A second tap does nothing if it comes before its screen can have been read."""

from datetime import timedelta

import pytest

from tests.world import laid_out, pick, turn_posts


async def tap_after(seconds, member, message, label):
    await member.start_click(message, label, message.changed_at + timedelta(seconds=seconds)).acknowledged()


@pytest.fixture
async def solo(world):
    thread = await world.solo()
    await world.rig(thread, laid_out([{"Alps": 10**6, "Italy": 50}, {"Iberia": 5}, {"Egypt": 5}]))
    return thread


@pytest.mark.parametrize("path", [[], ["Governor", "Back"], ["Advice", "Adopt this plan"]])
async def test_the_done_that_comes_under_the_finger_ends_no_turn(world, solo, path):
    room = await world.ada.click(turn_posts(solo)[-1], "Orders")
    for label in path:
        await world.ada.click(room, label)
    shown, messages = room.text, len(solo.history)
    await tap_after(0.2, world.ada, room, "Done")
    await world.quiet()
    assert ((await world.stored(solo)).state.round, room.text, len(solo.history)) == (1, shown, messages)
    await tap_after(0.6, world.ada, room, "Done")
    await world.quiet()
    assert (await world.stored(solo)).state.round == 2


async def test_done_twice_ends_one_turn_whichever_post_the_second_lands_on(world, solo):
    [first] = turn_posts(solo)
    await world.ada.click(first, "Done")
    await world.quiet()
    await world.ada.click(first, "Done")
    await tap_after(0.2, world.ada, turn_posts(solo)[1], "Done")
    await world.quiet()
    assert (await world.stored(solo)).state.round == 2


async def test_the_tap_that_picks_from_a_menu_sends_no_army(world, solo):
    room = await pick(world.ada, await world.ada.command(solo, "orders"), "Attack")
    await tap_after(0.2, world.ada, room, room.buttons[0].custom_id)
    await world.quiet()
    assert not (await world.stored(solo)).state.spent


async def test_a_lobby_ignores_only_the_one_whose_tap_has_just_changed_it(world):
    await world.ada.command(world.general, "campaign new", map="mediterranean")
    await world.quiet()
    [lobby] = world.general.messages
    await world.ada.click(lobby, "Add AI")
    await world.quiet()
    lobby.edited = (lobby.changed_at + timedelta(minutes=1)).isoformat()  # the lobby itself is no longer new
    await tap_after(0.2, world.ada, lobby, "Add AI")
    await tap_after(0.2, world.ben, lobby, "Join")
    await world.quiet()
    assert [seat.level is None for seat in (await world.stored(world.general)).seats] == [True, False, True]
