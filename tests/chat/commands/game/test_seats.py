from game.events import Outcome
from tests.world import laid_out, turn_posts


async def test_the_saved_orders_of_someone_who_resigned_never_run(world):
    secret_duel = await world.campaign(world.ada, world.ben, ai=1)
    await world.rig(secret_duel, laid_out([{"Alps": 100}, {"Egypt": 100}, {"Iberia": 60, "Gaul": 20}]))
    await world.ben.command(secret_duel, "attack", **{"from": "Gaul", "to": "Alps", "men": "3"})
    [saved] = (await world.stored(secret_duel)).state.plans[2].saved
    await world.ben.click(await world.ben.command(secret_duel, "resign"), "Resign")
    await world.all_done(secret_duel, world.ada)
    [ended] = await world.store.campaigns.rounds((await world.stored(secret_duel)).id, 1, 1)
    ran = [event.dispatch for event in ended.events if isinstance(event, Outcome) and event.seat == 2]
    assert ran and saved not in ran
    assert any("**Ben** has resigned" in message.text for message in secret_duel.messages)
    assert "nobody gets two" in (await world.ben.command(secret_duel, "campaign join")).text


async def test_joining_a_running_game_takes_an_ai_seat_with_the_hosts_consent(world):
    channel = await world.campaign(world.ada, ai=1, turns="simultaneous", fog=True)
    await world.ben.command(channel, "campaign join")
    await world.quiet()
    request = channel.messages[-1]
    assert request.pinged == [world.ada.id] and "no seat" in (await world.ben.click(request, "Let them in")).text
    await world.restart()
    await world.ada.click(request, "Let them in")
    assert "no longer open" in (await world.ada.click(request, "Let them in")).text
    stored = await world.stored(channel)
    assert (stored.awaited, stored.state.plans[1].saved) == ([0, 1], ())
    assert "No AI leader's seat" in (await world.cleo.command(channel, "campaign join")).text


async def test_under_fog_posts_show_nobodys_figures_since_a_reader_may_yet_join(world):
    alone = await world.campaign(world.ada, ai=1, fog=True, turns="simultaneous")
    group = await world.campaign(world.ada, world.ben, channel=world.server.channel("tavern"), fog=True)
    for channel in alone, group:
        same, other = [(await each.command(channel, "map")).attachments[0].data for each in (world.cleo, world.ada)]
        assert same == turn_posts(channel)[0].attachments[0].data != other


async def test_pacts_are_offered_in_public_enforced_and_ended_by_notice(world, secret_duel):
    await world.ada.command(secret_duel, "pact offer", leader="ben", rounds=5)
    await world.quiet()
    offer = secret_duel.messages[-1]
    assert offer.pinged == [world.ben.id] and "No such offer" in (await world.ada.click(offer, "Accept")).text
    await world.ben.click(offer, "Accept")
    await world.all_done(secret_duel, world.ada, world.ben)
    assert "pact with you" in (await world.ada.command(secret_duel, "attack", **{"from": "Alps", "to": "Gaul"})).text
    assert "rounds 2 to 6" in (await world.cleo.command(secret_duel, "pact list")).text
    assert "ends after round 3" in (await world.ben.command(secret_duel, "pact notice", leader=world.ada.mention)).text


async def test_a_parley_is_one_private_thread_for_the_two(world, secret_duel):
    for member, other in (world.ada, world.ben), (world.ben, world.ada):
        reply = await member.command(secret_duel, "parley", player=other)
    [thread] = world.server.threads
    assert thread.private and set(thread.members) == {world.ada, world.ben} and f"<#{thread.id}>" in reply.text
    [invitation] = thread.messages
    assert invitation.pinged == [world.ben.id] and f"<#{secret_duel.id}>" in invitation.text
    assert "no seat" in (await world.ada.command(secret_duel, "parley", player=world.cleo)).text


async def test_resigning_while_away_announces_only_that(world, secret_duel):
    await world.ben.command(secret_duel, "away")
    await world.ben.click(await world.ben.command(secret_duel, "resign"), "Resign")
    await world.quiet()
    assert "has resigned" in secret_duel.messages[-2].text and "is away" in secret_duel.messages[-3].text
