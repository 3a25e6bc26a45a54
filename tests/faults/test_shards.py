"""Several shards in one process. Each has a clock of its own."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.chat.connection import reconnecting
from bot.sandbox import sockets
from data.schedule import DAY
from tests.faults.players import rounds_posted
from tests.process import PATIENCE

HOUR = 3600


async def reshard(world, shards, down_for=0):
    await world.stop()
    world.sandbox.settings.shards = shards
    world.clock.move(down_for)
    await world.start()


@pytest.fixture
async def games(world, monkeypatch):
    """One on each of two shards, in their order."""
    monkeypatch.setattr(reconnecting, "LOGIN_GAP", 0)
    await reshard(world, 2)
    servers = {world.server.shard: world.server}
    while len(servers) < 2:
        servers.setdefault((server := world.sandbox.add_server("Other")).shard, server)
    return [await world.campaign(*people(each), channel=each.channel("general")) for _, each in sorted(servers.items())]


def people(server):
    return server.member("Ada"), server.member("Ben")


async def hours_left(world, games):
    return [((await world.stored(game)).deadline - world.clock.now()) / HOUR for game in games]


async def test_games_play_on_every_shard_and_resume_with_another_number_of_them(world, games):
    for shards in 2, 3:
        await world.wait(HOUR)
        await reshard(world, shards, down_for=DAY)
        assert await hours_left(world, games) == [23, 23]
        for game in games:
            await world.all_done(game, *people(game.server))
    assert [rounds_posted(game) for game in games] == [[1, 2, 3]] * 2


async def test_a_shard_that_is_cut_off_loses_no_time_and_holds_up_no_other(world, games):
    world.sandbox.silence_gateway(shard=1)
    world.bot.dispatch("shard_disconnect", 1)
    await world.quiet()
    world.clock.move(DAY)
    await world.quiet()
    assert [rounds_posted(game) for game in games] == [[1, 2], [1]]
    world.sandbox.drop_gateway(shard=1)
    await world.wait()
    assert await hours_left(world, games) == [24, 24]
    down = [await world.store.timers.downtime(game.server.id, 0, world.clock.now()) for game in games]
    assert down == [[], [(world.clock.now() - DAY, world.clock.now())]]


async def test_a_shard_that_resumes_in_time_to_answer_moves_no_deadline(world, games):
    await world.wait(HOUR)
    world.sandbox.drop_gateway(shard=0)
    await world.wait()
    assert await hours_left(world, games) == [23, 23]


async def test_a_server_that_removes_the_bot_between_two_sessions_is_noticed_and_no_other_is_touched(world, games):
    neighbour = world.sandbox.add_server("Neighbour")
    while neighbour.shard != 1:
        neighbour = world.sandbox.add_server("Neighbour")
    await world.wait()
    world.sandbox.drop_gateway(shard=1, resumable=False)
    games[1].server.remove_bot()
    await world.wait(DAY)
    assert [rounds_posted(game) for game in games] == [[1, 2], [1]]
    assert world.rows("SELECT guild_id FROM servers WHERE removed_at IS NOT NULL") == [(games[1].server.id,)]
    assert (await world.stored(games[1])).blocked


async def test_a_shard_that_is_taken_while_another_gets_ready_leaves_that_one_hearing_of_its_servers(world, games):
    await world.bot.wait_until_ready()
    await world.bot.stop_shards({0, 1})
    for shard in 0, 1:
        connected = asyncio.create_task(world.bot.wait_for("shard_connect", timeout=PATIENCE))
        world.bot.start_shard(shard, 2)
        await connected
    await world.bot.wait_for("shard_ready", check=lambda shard: shard == 1, timeout=PATIENCE)
    games[0].server.remove_bot()
    await world.wait()
    games[0].server.invite_bot()
    await world.wait()
    assert world.rows("SELECT guild_id FROM servers WHERE removed_at IS NOT NULL") == []


async def test_half_an_emoji_from_discord_ends_no_connection(world, monkeypatch):
    """JSON can spell what is no character, as when a name has been cut short by its length in UTF-16."""
    encode = sockets.json.encode
    halved = SimpleNamespace(encode=lambda payload: encode(payload).replace("😀".encode(), rb"\ud83d"))
    monkeypatch.setattr(sockets, "json", halved)
    channel = await world.campaign(world.server.add_member("Zoé 😀"), world.ben)
    assert (await world.stored(channel)).people[0].name == "Zoé ?"
