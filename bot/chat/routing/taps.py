"""Buttons and menus. All that a tap means is in its custom_id, so it works after any restart.

A custom_id is `campaign|turn|name|arguments…`. A menu's is `campaign|turn|menu|row`, and the chosen option's value is
`name|arguments…`.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, NewType, TypeVar

import msgspec

from bot.chat.call import Call, Interaction, answer
from bot.chat.connection.reconnecting import FAILURES
from bot.chat.errors import UnknownTap
from bot.chat.message import MENU, SEPARATOR, Message
from bot.chat.routing.double_taps import is_second_tap
from bot.service.refusals import StaleTurn
from game.orders import Attack, Move, Order

Place = NewType("Place", int)
SeatNumber = NewType("SeatNumber", int)

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Message]])

CUSTOM_ID = re.compile(r"(\d{1,15})\|(\d{1,15})\|(.+)", re.ASCII)
LARGEST_NUMBER = 2**63 - 1  # what SQLite can hold


class Tap(NamedTuple):
    handler: Callable[..., Awaitable[Message]]
    signature: inspect.Signature
    timely: bool


TAPS: dict[str, Tap] = {}


def tap(name: str, timely: bool = True) -> Callable[[Handler], Handler]:
    """Register a handler, whose annotations say how to read its arguments. A timely one is for its own turn only."""

    def register(handler: Handler) -> Handler:
        assert name not in TAPS, name
        TAPS[name] = Tap(handler, inspect.signature(handler), timely)
        return handler

    return register


async def on_tap(interaction: Interaction) -> None:
    if is_second_tap(interaction):
        with suppress(*FAILURES):
            await interaction.response.defer()  # this shows nothing, so the screen stays as it is
        return
    call = Call(interaction)
    await answer(call, _route(call))


async def _route(call: Call) -> Message:
    data: Any = call.interaction.data
    parts = CUSTOM_ID.fullmatch(data["custom_id"])
    if not parts:
        raise UnknownTap
    action = next(iter(data.get("values") or [""])) if parts[3].startswith(MENU + SEPARATOR) else parts[3]
    name, *texts = action.split(SEPARATOR)
    if name not in TAPS:
        raise UnknownTap
    call.campaign_id = int(parts[1]) or None
    handler, signature, timely = TAPS[name]
    if timely and (await call.campaign()).turn != int(parts[2]):
        raise StaleTurn
    return await handler(call, *await _arguments(call, signature, texts))


async def _arguments(call: Call, signature: inspect.Signature, texts: list[str]) -> list[object]:
    try:
        _, *names = signature.bind(call, *texts).arguments
        kinds = [signature.parameters[name].annotation for name in names]
        values = [_decode(text, kind) for text, kind in zip(texts, kinds, strict=True)]
    except (TypeError, msgspec.DecodeError) as error:
        raise UnknownTap from error
    for value, kind in zip(values, kinds, strict=True):
        if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
            raise UnknownTap
        if isinstance(value, Move) and value.priority:  # an AI leader's own note, which no rule bounds
            raise UnknownTap
        if kind is SeatNumber and value not in range(len((await call.campaign()).leaders)):
            raise UnknownTap
        for place in _places(value, kind):
            if place not in range(len((await call.campaign()).map.shapes)):
                raise UnknownTap
    return values


def _decode(text: str, kind: Any) -> object:
    is_text = isinstance(kind, type) and issubclass(kind, str)
    return msgspec.convert(text, kind) if is_text else msgspec.json.decode(text, type=kind)


def _places(value: object, kind: Any) -> Iterator[object]:
    if isinstance(value, Order):
        yield from (value.source, value.target) if isinstance(value, Move | Attack) else (value.source,)
    elif kind in (Place, Place | None) and value is not None:
        yield value
