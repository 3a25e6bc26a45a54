import asyncio

import pytest

from data.campaign import DAY, Pace, Phase
from tests.world import button, laid_out, turn_posts


async def open_lobby(world, **options):
    await world.ada.command(world.general, "campaign new", **options)
    await world.quiet()
    return world.general.messages[-1]


async def test_a_lobby_is_run_by_its_buttons_in_one_message(world):
    lobby = await open_lobby(world)
    assert lobby.attachments and "nobody to fight" in (await world.ada.click(lobby, "Start")).text
    await world.ben.click(lobby, "Join")
    await world.cleo.command(world.general, "campaign join")
    await world.quiet()
    assert "Only the host" in (await world.ben.click(lobby, "Add AI")).text
    add = button(lobby, "Add AI")
    await asyncio.gather(world.ada.forge(lobby, add), world.ada.forge(lobby, add))
    await world.quiet()
    assert "4 of 8" in lobby.text and "Cleo" in lobby.text and world.general.messages == [lobby]
    await world.ada.click(lobby, "Start")
    await world.quiet()
    stored = await world.stored(world.general)
    assert (stored.rules.name, stored.options.simultaneous, stored.options.pace) == ("standard", True, Pace(DAY))
    assert not lobby.buttons and len(turn_posts(world.general)) == 1


async def test_the_host_who_leaves_hands_over_and_the_last_closes_it(world):
    lobby = await open_lobby(world, ai=1)
    await world.ben.click(lobby, "Join")
    await world.ada.click(lobby, "Leave")
    await world.quiet()
    assert "**Ben** (host)" in lobby.text
    await world.ben.command(world.general, "campaign leave")
    await world.quiet()
    assert "closed" in lobby.text and (await world.stored(world.general)).phase is Phase.OVER


async def test_after_a_day_any_player_may_start(world):
    lobby = await open_lobby(world)
    await world.ben.click(lobby, "Join")
    await world.wait(DAY)
    await world.ben.click(lobby, "Start")
    assert (await world.stored(world.general)).phase is Phase.RUNNING


async def test_what_cannot_be_played_is_refused_and_nothing_is_opened(world):
    cases = [
        ({"pace": "-5m"}, "`12h`"),
        ({"pace": "soon"}, "`12h`"),
        ({"pace": "daily 20:00", "turns": "sequential"}, "simultaneous"),
        ({"map": "atlantis"}, "world"),
        ({"map": "random:500"}, "12 to 150"),
        ({"map": "mediterranean", "ai": 7}, "no room"),
    ]
    for options, advice in cases:
        assert advice in (await world.ada.command(world.general, "campaign new", **options)).text
    assert await world.stored(world.general) is None


async def test_nobody_sits_twice_and_eight_is_full(world):
    lobby = await open_lobby(world, ai=7)
    assert "already" in (await world.ada.click(lobby, "Join")).text
    assert "at most 8" in (await world.ben.click(lobby, "Join")).text
    await world.ada.click(lobby, "Remove AI")
    await world.ben.click(lobby, "Join")
    assert len((await world.stored(world.general)).people) == 2


async def test_teams(world):
    lobby = await open_lobby(world, teams="2")
    await world.ben.click(lobby, "Join")
    await world.ben.click(lobby, "Team 1")
    assert "nobody to fight" in (await world.ada.click(lobby, "Start")).text
    await world.ada.click(lobby, "Add AI")
    assert (await world.stored(world.general)).setup.teams == (0, 0, 1)
    tavern = await world.campaign(
        world.ada, world.ben, channel=world.server.channel("tavern"), ai=2, teams="humans-vs-ai"
    )
    assert (await world.stored(tavern)).setup.teams == (0, 1, 1, 0)


async def test_a_seed_fixes_the_map_and_the_opening_but_not_the_dice(world):
    other = world.sandbox.add_server("Other")
    here = await world.campaign(world.ada, world.ben, map="random:20", seed=7)
    there = await world.campaign(
        *map(other.member, ("Ada", "Ben")), channel=other.channel("general"), map="RANDOM 20", seed=7
    )
    one, two = await world.stored(here), await world.stored(there)
    assert (one.map, one.state.lands) == (two.map, two.state.lands) and one.secret != two.secret


async def test_a_second_campaign_in_a_channel_gets_a_thread(world, duel):
    await world.cleo.command(duel, "campaign new")
    await world.quiet()
    assert "gathering" in world.server.threads[0].messages[0].text


async def test_ending_takes_the_others_agreement_and_a_rematch_seats_them_again(world, secret_duel):
    assert "Only the host" in (await world.ben.command(secret_duel, "campaign end")).text
    await world.ada.command(secret_duel, "campaign end")
    await world.quiet()
    assert (await world.stored(secret_duel)).phase is Phase.RUNNING
    await world.ben.click(secret_duel.messages[-1], "Agree to end")
    await world.quiet()
    assert "**Ada** wins" in secret_duel.messages[-1].text
    assert "no seat" in (await world.cleo.command(secret_duel, "campaign rematch")).text
    await world.ben.command(secret_duel, "campaign rematch")
    await world.quiet()
    rematch = await world.stored(secret_duel)
    assert [each.name for each in rematch.people.values()] == ["Ada", "Ben"] and rematch.host == 1
    assert secret_duel.messages[-1].pinged == [world.ada.id]


async def test_names_stay_text(world):
    name = "@everyone **[x](http://e.vil)**"
    channel = await world.campaign(world.server.add_member(name), world.ben)
    await world.all_done(channel, world.ben)
    texts = [message.text for message in channel.messages] + [(await world.ben.command(channel, "status")).text]
    assert any("e.vil" in text for text in texts)
    assert not any(raw in text for text in texts for raw in ("@everyone", "[x]", "http://"))


async def test_the_done_that_ends_the_game_says_that_the_turn_is_over(world, secret_duel):
    await world.rig(secret_duel, laid_out([{"Alps": 5000}, {"Gaul": 1}]))
    await world.ada.command(secret_duel, "attack", **{"from": "Alps", "to": "Gaul"})
    await world.all_done(secret_duel, world.ben)
    assert "is over" in (await world.ada.command(secret_duel, "done")).text


@pytest.mark.parametrize(("options", "told"), [({}, True), ({"rules": "classic"}, False), ({"map": "random:12"}, True)])
async def test_the_first_post_says_why_homes_start_unequal(world, options, told):
    channel = await world.campaign(world.ada, world.ben, **options)
    assert ("hard to hold" in turn_posts(channel)[0].text) == told


async def test_a_lobby_counts_the_seats_that_its_map_has(world):
    await world.ada.command(world.general, "campaign new", map="mediterranean", ai=4)
    await world.quiet()
    assert "5 of 5 seats" in world.general.messages[-1].text
    assert "no room" in (await world.ben.command(world.general, "campaign join")).text
