import asyncio
import re

import pytest

from bot.chat.wording.lessons import TOPICS
from bot.service.runtime import jobs
from data.campaign import Phase
from tests.world import button, laid_out, turn_posts


async def test_a_first_game_is_small_and_easy_in_its_own_thread_and_says_what_to_do(world):
    thread = await world.solo()
    stored, [post] = await world.stored(thread), thread.messages
    assert (stored.map.name, [seat.level for seat in stored.seats]) == ("mediterranean", [None, "easy", "easy"])
    assert (stored.deadline, stored.state.events, thread.members) == (None, [], [world.ada])
    assert "Tap **Orders**" in post.text and post.attachments[0].description


async def test_play_again_offers_resume_or_new_and_new_acts_once(world):
    first = await world.solo()
    first.archive()
    offer = await world.ada.command(world.general, "play")
    new = button(offer, "New")
    assert "War room" in (await world.ada.click(offer, "Resume")).text and not first.archived
    await asyncio.gather(world.ada.forge(offer, new), world.ada.forge(offer, new))
    await world.quiet()
    [_, second] = world.server.threads
    assert (await world.stored(second)).map.name == "world" and "💡" not in second.messages[0].text
    assert (await world.ada.command(world.general, "games")).text.count("waiting for you") == 2


async def test_without_threads_it_is_played_here(world):
    world.general.deny("create_public_threads")
    await world.ada.command(world.general, "play")
    await world.quiet()
    assert len(turn_posts(world.general)) == 1
    assert "already under way" in (await world.ben.command(world.general, "play")).text


async def test_a_missing_permission_is_named_before_anything_starts(world):
    world.general.deny("attach_files")
    assert "**Attach Files**" in (await world.ada.command(world.general, "play")).text
    assert world.server.threads == []


async def test_twenty_rounds_put_twenty_one_messages_in_the_thread(world):
    thread = await world.solo(difficulty="classic")
    await world.rig(thread, laid_out([{"Alps": 10**6}, {"Iberia": 5}, {"Egypt": 5}]))
    for _ in range(19):
        await world.ada.click(turn_posts(thread)[-1], "Done")
        await world.quiet()
    [rival, *_] = await world.ada.autocomplete(thread, "pact offer", "leader", leader="")
    await world.ada.command(thread, "pact offer", leader=rival.value)
    await world.ada.click(await world.ada.command(thread, "campaign end"), "End it")
    await world.quiet()
    assert len(thread.messages) == 21 and "in round 20" in thread.messages[-1].text
    tips = [post.text.partition("💡")[2].partition("\n")[0] for post in turn_posts(thread)]
    assert len(set(tips[:8]) - {""}) == 8 and not any(tips[8:])


async def test_after_resigning_only_the_result_is_posted_and_a_rematch_starts_at_once(world):
    thread = await world.solo()
    await world.ada.click(await world.ada.command(thread, "resign"), "Resign")
    await world.quiet()
    [_, ending] = thread.messages
    assert "🏆" in ending.text and ending.pinged == [world.ada.id] and len(ending.attachments) == 2
    assert (await world.ada.click(ending, "Replay")).attachments[0].data.startswith(b"GIF")
    assert "is over" in (await world.ada.command(thread, "done")).text
    replies = await asyncio.gather(*(world.ada.click(ending, "Rematch") for _ in range(2)))
    await world.quiet()
    assert sum("has begun" in reply.text for reply in replies) == 1
    assert sum("open in this channel already" in reply.text for reply in replies) == 1
    first, second = [post.attachments[0].description for post in turn_posts(thread)]
    assert set(re.findall(r"(\w+) holds", first)) == set(re.findall(r"(\w+) holds", second))


async def test_taking_the_last_capital_wins(world):
    thread = await world.solo()
    await world.rig(thread, laid_out([{"Italy": 5000, "Alps": 5000}, {"Carthage": 1}, {"Gaul": 1}]))
    await world.ada.command(thread, "attack", **{"from": "Italy", "to": "Carthage"})
    reply = await world.ada.command(thread, "attack", **{"from": "Alps", "to": "Gaul"})
    await world.quiet()
    assert "has fallen" in reply.text and "**Ada** wins in round 1" in thread.messages[-1].text
    assert (await world.stored(thread)).phase is Phase.OVER


@pytest.mark.trouble
async def test_a_leader_that_fails_leaves_its_turn_to_the_governor(world, monkeypatch, caplog):
    monkeypatch.setattr(jobs, "plan_turn", divmod)  # a function that the worker can find, and that raises
    thread = await world.solo()
    await world.all_done(thread, world.ada)
    assert len(turn_posts(thread)) == 2
    assert "the governor's orders stand" in caplog.text


async def test_help_reads_its_numbers_from_the_rules_in_play(world):
    usual = await world.ada.command(world.general, "help", topic="orders")
    assert "up to 500." in usual.text
    await world.campaign(world.ada, ai=1, rules="classic")
    assert "up to 5,000." in (await world.ada.command(world.general, "help", topic="orders")).text
    for title, _ in TOPICS.values():
        assert str(title) in (await world.ada.select(usual, "More topics", str(title))).text
