"""Each of Discord's limits: a request at the limit passes, and one past it is refused."""

import asyncio
from time import monotonic

import aiohttp
import pytest

from bot.sandbox.api import rates
from bot.sandbox.protocol.users import BOT_ID
from tests.faults.players import until

OK, INVALID = (200, None), (400, 50035)
MIB = 2**20


def rows(*each):
    return {"components": [{"type": 1, "components": controls} for controls in each]}


def button(key="a", **more):
    return {"type": 2, "style": 1, "label": "Go", "custom_id": str(key), **more}


def select(count=1, option=None, **more):
    options = [{"label": "x", "value": str(n), **(option or {})} for n in range(count)]
    return {"type": 3, "custom_id": "s", "options": options, **more}


def v2(*components, **more):
    return {"flags": 1 << 15, "components": list(components), **more}


def text(size=1):
    return {"type": 10, "content": "x" * size}


def section(*texts):
    return {"type": 9, "components": list(texts), "accessory": button()}


def gallery(count=1, url="https://example.org/map.png", **more):
    return {"type": 12, "items": [{"media": {"url": url}, **more}] * count}


def container(*components):
    return {"type": 17, "components": list(components)}


def embed(**parts):
    return {"embeds": [parts]}


def node(name="a", **more):
    return {"name": name, "description": "d", **more}


def options(count, **more):
    return [node(f"o{n}", type=3, **more) for n in range(count)]


def choices(count, name="x"):
    return [{"name": name, "value": str(n)} for n in range(count)]


MESSAGE_LIMITS = {
    "content": (2000, lambda n: {"content": "x" * n}),
    "nonce": (25, lambda n: {"content": "x", "nonce": "1" * n}),
    "mentions": (100, lambda n: {"content": "x", "allowed_mentions": {"users": list(range(n))}}),
    "embeds": (10, lambda n: {"embeds": [{"title": "x"}] * n}),
    "embed total": (6000, lambda n: {"embeds": [{"description": "x" * 4096}, {"description": "x" * (n - 4096)}]}),
    "title": (256, lambda n: embed(title="x" * n)),
    "description": (4096, lambda n: embed(description="x" * n)),
    "fields": (25, lambda n: embed(fields=[{"name": "x", "value": "x"}] * n)),
    "field name": (256, lambda n: embed(fields=[{"name": "x" * n, "value": "x"}])),
    "field value": (1024, lambda n: embed(fields=[{"name": "x", "value": "x" * n}])),
    "footer": (2048, lambda n: embed(footer={"text": "x" * n})),
    "rows": (5, lambda n: rows(*([button(key)] for key in range(n)))),
    "buttons": (5, lambda n: rows([button(key) for key in range(n)])),
    "custom_id": (100, lambda n: rows([button("x" * n)])),
    "repeated custom_id": (1, lambda n: rows([button()] * n)),
    "label": (80, lambda n: rows([button(label="x" * n)])),
    "select's row": (0, lambda n: rows([select(), *[button()] * n])),
    "options": (25, lambda n: rows([select(n)])),
    "repeated value": (1, lambda n: rows([select(n, {"value": "same"})])),
    "defaults": (1, lambda n: rows([select(n, {"default": True})])),
    "option description": (100, lambda n: rows([select(1, {"description": "x" * n})])),
    "placeholder": (150, lambda n: rows([select(placeholder="x" * n)])),
    "V2 components, nested ones too": (36, lambda n: v2(container(section(text())), *[text()] * n)),
    "V2 text": (4000, lambda n: v2(text(3000), container(section(text(n - 3000))))),
    "V2 with content": (0, lambda n: v2(text(), content="x" * n)),
    "V2 with embeds": (0, lambda n: v2(text(), embeds=[{"title": "x"}] * n)),
    "V2 without its flag": (0, lambda n: {"content": "x", "components": [text()] * n}),
    "V2 repeated custom_id": (1, lambda n: v2(*[section(text())] * n)),
    "section": (3, lambda n: v2(section(*[text()] * n))),
    "gallery": (10, lambda n: v2(gallery(n))),
    "alt text": (1024, lambda n: v2(gallery(description="x" * n))),
    "nested containers": (0, lambda n: v2(container(text(), *[container(text())] * n))),
}
COMMAND_LIMITS = {
    "name": (32, lambda n: [node("x" * n)]),
    "capitals": (0, lambda n: [node("é" + "X" * n)]),
    "spaces": (0, lambda n: [node("a" + " " * n)]),
    "description": (100, lambda n: [node(description="x" * n)]),
    "repeated name": (1, lambda n: [node()] * n),
    "options": (25, lambda n: [node(options=options(n))]),
    "choices": (25, lambda n: [node(options=options(1, choices=choices(n)))]),
    "choices and autocomplete": (0, lambda n: [node(options=options(1, choices=choices(n), autocomplete=True))]),
    "required last": (0, lambda n: [node(options=[*options(n), node(type=3, required=True)])]),
    "total size": (3, lambda n: [node(options=options(n, choices=choices(25, "x" * 100)))]),
    "nesting": (1, lambda n: [node(options=[node(type=2, options=[node(type=n)])])]),
}


async def test_message_limits(sandbox, api, general):
    sandbox.settings.rate_limit = None
    path = f"/channels/{general.id}/messages"
    for name, (limit, body) in MESSAGE_LIMITS.items():
        assert [await api("POST", path, body(n)) for n in (limit, limit + 1)] == [OK, INVALID], name
    assert await api("POST", path, {"content": " "}) == (400, 50006)
    assert await api("POST", path, embed(image={"url": "attachment://absent.png"})) == INVALID
    assert await api("POST", path, v2(gallery(url="attachment://absent.png"))) == INVALID
    assert await api("POST", path, v2(text(0))) == INVALID
    assert len(general.messages) == len(MESSAGE_LIMITS)


async def test_a_message_becomes_v2_only_once_cleared_and_never_goes_back(api, general):
    await api("POST", f"/channels/{general.id}/messages", {"content": "old", **embed(title="old")})
    path = f"/channels/{general.id}/messages/{general.messages[0].id}"
    assert await api("PATCH", path, v2(text(), content=None)) == INVALID
    assert await api("PATCH", path, v2(text(), embeds=[])) == INVALID
    assert await api("PATCH", path, v2(text(), content=None, embeds=[])) == OK
    assert await api("PATCH", path, {"content": "plain", "flags": 0, **rows([button()])}) == INVALID
    assert general.messages[0].text == "x"


async def test_command_limits(api):
    path = f"/applications/{BOT_ID}/commands"
    for name, (limit, body) in COMMAND_LIMITS.items():
        assert [await api("PUT", path, body(n)) for n in (limit, limit + 1)] == [OK, INVALID], name
    many = [node(f"c{n}") for n in range(101)]
    assert [await api("PUT", path, many[:n]) for n in (100, 101)] == [OK, (400, 30032)]


async def test_translated_commands_have_the_same_limits(api):
    def german(name, translation, **more):
        return node(name, name_localizations={"de": translation}, **more)

    path = f"/applications/{BOT_ID}/commands"
    wordy = [node(f"o{n}", type=3, description_localizations={"fr": "x" * 100}) for n in range(25)]
    assert await api("PUT", path, [german("a", "zug"), german("b", "b", options=wordy)]) == OK
    for commands in (
        [german("a", "Zug")],
        [german("a", "zwei worte")],
        [german("a", "x" * 33)],
        [german("a", "b"), node("b")],
        [german("a", "c"), german("b", "c")],
        [node("a", name_localizations={"xx": "b"})],
        [node("a", description_localizations={"de": "x" * 101})],
        [node("a", options=[node(f"s{n}", type=1, options=wordy) for n in range(4)])],
    ):
        assert await api("PUT", path, commands) == INVALID, commands


async def test_only_real_emoji_go_on_buttons(api, general):
    for names, expected in (["⚔️", "✅", "🏴‍☠️", "🇵🇪", "1️⃣", "👍🏽"], OK), (["✓", "★", "→", ":x:"], INVALID):
        for name in names:
            body = rows([button(emoji={"name": name})])
            assert await api("POST", f"/channels/{general.id}/messages", body) == expected, name


async def test_autocomplete_limits(api, bot, ada, general):
    bot.tree._from_interaction = bot.held.put_nowait
    asking = asyncio.create_task(ada.autocomplete(general, "attack", "to"))
    interaction = await bot.held.get()
    path = f"/interactions/{interaction.id}/{interaction.token}/callback"
    for offered, expected in (choices(26), INVALID), (choices(1, "x" * 101), INVALID), (choices(25, "x" * 100), OK):
        assert await api("POST", path, {"type": 8, "data": {"choices": offered}}) == expected
    assert len(await asking) == 25


@pytest.mark.parametrize(
    ("sizes", "alt", "code"),
    [
        ([10 * MIB] + [1] * 9, 1024, None),
        ([1], 1025, 50035),
        ([1] * 11, 1, 50035),
        ([10 * MIB + 1], 1, 50045),
        ([9 * MIB] * 3, 1, 40005),
    ],
)
@pytest.mark.filterwarnings("ignore:Sending a large body")
async def test_file_limits(sandbox, http, general, sizes, alt, code):
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", f'{{"attachments": [{{"id": 0, "description": "{"x" * alt}"}}]}}')
    for index, size in enumerate(sizes):
        form.add_field(f"files[{index}]", bytes(size), filename=f"{index}.png")
    url, headers = f"{sandbox.api_url}/channels/{general.id}/messages", {"Authorization": f"Bot {sandbox.token}"}
    async with http.post(url, data=form, headers=headers) as response:
        assert (await response.json()).get("code") == code


async def test_the_global_rate_limit(sandbox, api, bot, general, monkeypatch):
    sandbox.settings.rate_limit, now = None, monotonic()
    monkeypatch.setattr(rates, "monotonic", lambda: now)
    assert {await api("GET", "/users/@me") for _ in range(60)} == {OK}
    sandbox.settings.rate_limit = 5
    assert await api("GET", "/users/@me") == (429, 0)
    assert (await sandbox.server.member("Ada").command(general, "board")).embeds, "replies are outside the limit"
    sending = asyncio.create_task(bot.get_channel(general.id).send("discord.py waits and tries again"))
    assert await until(lambda: len(sandbox.refused) > 1)
    now += 2
    await sending
    assert {refused.status for refused in sandbox.refused} == {429}
