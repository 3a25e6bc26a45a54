import pytest

from data.campaign import DAY
from tests.world import turn_posts

pytestmark = pytest.mark.trouble


def rounds_posted(channel):
    return [int(post.content.split()[2]) for post in turn_posts(channel)]


async def test_posts_outlast_an_outage_and_a_restart_in_order_and_nobody_loses_time(world, secret_duel):
    world.sandbox.fail_next(503, count=1000, path_contains=f"/channels/{secret_duel.id}/messages")
    for _ in range(2):
        await world.all_done(secret_duel, world.ada, world.ben)
    await world.wait(2 * DAY)
    assert rounds_posted(secret_duel) == [1]
    assert len((await world.solo(world.cleo)).messages) == 1
    world.sandbox._rest.failures.clear()
    await world.restart()
    assert rounds_posted(secret_duel) == [1, 2, 3]
    assert (await world.stored(secret_duel)).deadline == world.clock.now() + DAY


async def test_a_post_that_was_sent_but_not_struck_off_is_not_doubled(world, secret_duel, monkeypatch):
    with monkeypatch.context() as broken:
        broken.delattr(world.service.mailroom, "discard")
        await world.all_done(secret_duel, world.ada, world.ben)
    await world.restart()
    assert rounds_posted(secret_duel) == [1, 2] and await world.service.mailroom.channels() == []


async def test_a_withdrawn_permission_holds_the_post_until_it_is_back(world, secret_duel):
    secret_duel.deny("send_messages")
    await world.all_done(secret_duel, world.ada, world.ben)
    secret_duel.allow("send_messages")
    await world.wait(60)
    assert rounds_posted(secret_duel) == [1, 2]


async def test_a_deleted_channels_game_is_kept_and_stands_still(world, secret_duel):
    secret_duel.delete()
    await world.wait(5 * DAY)
    assert (await world.stored(secret_duel)).state.round == 1 and world.sandbox.refused == []
