import asyncio
import json
from unittest.mock import AsyncMock

import discord

from bot.chat.errors import Impossible, NotAdmin
from bot.service.refusals import MapNameTaken, TooManyMaps
from bot.service.servers import maps
from data.admin_actions import AdminActionKind
from game.maps.errors import BadMapFile, UnknownMap
from tests.meaning import carries, refused, refuses, tap, turn_posts


def squares(width, height):
    def square(x, y):
        return {"type": "Polygon", "coordinates": [[[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]]}

    cells = [(x, y) for x in range(width) for y in range(height)]
    features = [{"type": "Feature", "properties": {"name": f"*{x}_{y}"}, "geometry": square(x, y)} for x, y in cells]
    return "Our Town.geojson", json.dumps({"type": "FeatureCollection", "features": features}).encode("utf-8-sig")


async def add(world, **options):
    """The reply shows progress first."""
    reply = await world.ada.command(world.general, "admin map-add", **options)
    await world.sandbox._world.until(lambda: not reply.text.startswith("⏳"))
    return reply


async def test_an_imported_map_is_previewed_confirmed_played_and_removed(world):
    preview = await add(world, file=squares(4, 3))
    assert carries(preview, 12) and preview.attachments
    assert "Our Town" not in (await world.ben.command(world.general, "maps list")).text
    await world.restart()
    await tap(world.ada, preview, "keep-map")
    assert [each.value for each in await world.ben.autocomplete(world.general, "play", "map", map="our")] == [
        "Our Town"
    ]
    thread = await world.solo(world.ben, map="our town")

    other = world.sandbox.add_server("Other")
    assert (
        refused(await other.member("Ada").command(other.channel("general"), "maps preview", map="Our Town"))
        is UnknownMap
    )
    assert refused(await add(world, file=squares(4, 3))) is MapNameTaken

    await world.ada.command(world.general, "admin settings", map="our t")
    question = await world.ada.command(world.general, "admin map-remove", map="our")
    await asyncio.gather(*[world.ada.forge(question, question.buttons[0].custom_id) for _ in range(2)])
    assert world.rows("SELECT detail FROM acts WHERE done AND deed = ?", AdminActionKind.MAP_REMOVE) == [("Our Town",)]
    assert not (await world.service.settings.of(world.server.id)).map
    await world.restart()
    await world.all_done(thread, world.ben)
    assert len(turn_posts(thread)) == 2 and await world.service.maps.own(world.server.id) == []


async def test_a_refused_import_says_why_and_stores_nothing(world, monkeypatch):
    assert refused(await world.ben.command(world.general, "admin map-add", file=squares(4, 3))) is NotAdmin
    assert refused(await add(world, file=("notes.txt", b"hello"))) is BadMapFile
    assert refuses(await add(world, file=squares(2, 2)), BadMapFile, 6)
    assert refused(await add(world, file=squares(4, 3), name="World")) is MapNameTaken
    monkeypatch.setattr(maps, "MOST_MAPS", 0)
    assert refuses(await add(world, file=squares(4, 3)), TooManyMaps, 0)
    assert await world.service.maps.own(world.server.id, drafts=True) == []


async def test_a_file_that_cannot_be_fetched_is_asked_for_again(world, monkeypatch):
    monkeypatch.setattr(discord.Attachment, "read", AsyncMock(side_effect=ConnectionResetError))
    assert refused(await add(world, file=squares(4, 3))) is Impossible


async def test_any_map_can_be_previewed(world):
    reply = await world.ben.command(world.general, "maps preview", map="random:30", seed=5)
    assert carries(reply, 30, 5) and reply.attachments
