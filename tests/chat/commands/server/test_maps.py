import asyncio
import json
from unittest.mock import AsyncMock

import discord

from bot.service.servers import maps
from tests.world import turn_posts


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
    assert "12 territories" in preview.text and preview.attachments
    assert "Our Town" not in (await world.ben.command(world.general, "maps list")).text
    await world.restart()
    await world.ada.click(preview, "Add it")
    assert [each.value for each in await world.ben.autocomplete(world.general, "play", "map", map="our")] == [
        "Our Town"
    ]
    thread = await world.solo(world.ben, map="our town")

    other = world.sandbox.add_server("Other")
    assert (
        "no map" in (await other.member("Ada").command(other.channel("general"), "maps preview", map="Our Town")).text
    )
    assert "already a map" in (await add(world, file=squares(4, 3))).text

    await world.ada.command(world.general, "admin settings", map="our t")
    question = await world.ada.command(world.general, "admin map-remove", map="our")
    await asyncio.gather(*[world.ada.forge(question, question.buttons[0].custom_id) for _ in range(2)])
    assert (await world.ada.command(world.general, "admin log")).text.count("removed the map") == 1
    assert "Default map: world" in (await world.ada.command(world.general, "admin settings")).text
    await world.restart()
    await world.all_done(thread, world.ben)
    assert len(turn_posts(thread)) == 2 and await world.service.maps.own(world.server.id) == []


async def test_a_refused_import_says_why_and_stores_nothing(world, monkeypatch):
    assert "Manage Server" in (await world.ben.command(world.general, "admin map-add", file=squares(4, 3))).text
    assert "JSON" in (await add(world, file=("notes.txt", b"hello"))).text
    assert "200" in (await add(world, file=squares(15, 15))).text
    assert "already a map" in (await add(world, file=squares(4, 3), name="World")).text
    monkeypatch.setattr(maps, "MOST_MAPS", 0)
    assert "can keep 0 maps" in (await add(world, file=squares(4, 3))).text
    assert await world.service.maps.own(world.server.id, drafts=True) == []


async def test_a_file_that_cannot_be_fetched_is_asked_for_again(world, monkeypatch):
    monkeypatch.setattr(discord.Attachment, "read", AsyncMock(side_effect=ConnectionResetError))
    assert "did not hand over the file" in (await add(world, file=squares(4, 3))).text


async def test_any_map_can_be_previewed(world):
    reply = await world.ben.command(world.general, "maps preview", map="random:30", seed=5)
    assert "30 territories" in reply.text and "seed 5" in reply.text and reply.attachments
