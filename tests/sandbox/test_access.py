"""Only the bot and the sandbox's own page get in."""

import aiohttp
import discord
import pytest
from yarl import URL

from bot.sandbox import Sandbox
from tests.sandbox.toybot import aimed_at


def socket_url(sandbox, **query):
    page = URL(sandbox.page_url)
    return page.with_path("/socket").with_query({"key": page.fragment, **query})


async def test_a_port_in_use(sandbox):
    with pytest.raises(OSError, match="in use"):
        await Sandbox(port=URL(sandbox.api_url).port).__aenter__()


async def test_the_bot_needs_the_token(sandbox, http):
    async with aimed_at(sandbox.api_url, sandbox.gateway_url) as bot:
        with pytest.raises(discord.LoginFailure):
            await bot.login("wrong")
    async with http.ws_connect(sandbox.gateway_url) as gateway:
        await gateway.send_json({"op": 2, "d": {"token": "wrong"}})
        assert [frame.json()["op"] async for frame in gateway] == [10]
        assert gateway.close_code == 4004


async def test_the_page_needs_the_secret(sandbox, http):
    async with http.ws_connect(socket_url(sandbox, key="wröng")) as socket:
        assert [frame async for frame in socket] == []
    async with http.ws_connect(socket_url(sandbox)) as socket:
        assert (await socket.receive_json())["state"]["server"] == "Sandbox"


@pytest.mark.parametrize("headers", [{"Origin": "http://other.test"}, {"Origin": "null"}, {"Host": "other.test"}])
async def test_other_sites_are_shut_out_even_with_the_secret(sandbox, http, headers):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await http.ws_connect(socket_url(sandbox), headers=headers)


async def test_a_file_needs_its_signed_address(bot, http, ada, general):
    [file] = (await ada.command(general, "board")).attachments
    url = file.to_json()["url"]
    assert await (await http.get(url)).read() == file.data
    assert (await http.get(url.replace(file.signature, "0" * 32))).status == 404


async def test_a_private_reply_never_reaches_another_members_tab(sandbox, bot, http, ada, general):
    async with http.ws_connect(socket_url(sandbox, user="Ben")) as socket:
        await ada.command(general, "attack", **{"from": "Peru", "to": "Brazil"})
        ada.say(general, "in the open")
        await socket.send_json({"id": 1, "do": "history", "channel": str(general.id)})
        seen = ""
        while '"answers"' not in seen:
            seen += await socket.receive_str()
    assert "in the open" in seen
    assert "Peru" not in seen
