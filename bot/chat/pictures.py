"""A scene's pictures, drawn in threads so that other replies go on meanwhile."""

import logging
from asyncio import get_running_loop
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import TypeVar, TypeVarTuple

import render
from bot.service.archive import Chapter
from bot.service.fairness import FairQueue
from bot.service.scene import Leader, Scene
from bot.service.tournaments.bill import Bill, Contender
from data.contest import ContestPhase
from game.board import Map
from game.events import Battle
from game.orders import Dispatch
from game.rules import Rules
from game.view import View
from render import Picture, Player
from words import cached_by_language

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

log = logging.getLogger(__name__)


class Easel:
    """One thread that draws. More would take the interpreter from the replies, and each would keep its own heap."""

    def __init__(self) -> None:
        self._queue, self._thread = FairQueue(), ThreadPoolExecutor(1, "drawing")

    async def __call__(self, draw: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        context = copy_context()  # holds the language
        async with self._queue:
            return await get_running_loop().run_in_executor(self._thread, lambda: context.run(draw, *arguments))


# A picture cannot be interrupted, so a turn's map waits for no end card, and no post waits for a replay.
_draw, _draw_at_length, _animate = Easel(), Easel(), Easel()
_preview = cached_by_language(16)(render.preview_picture)  # a lobby shows it again at every tap


async def optional(drawing: Awaitable[Picture]) -> Picture | None:
    """For a message whose text and buttons are needed to play on, with or without it."""
    try:
        return await drawing
    except Exception:
        log.exception("A picture could not be drawn, and is left out")
        return None


def _player(who: Leader | Contender) -> Player:
    """Space is short in a picture, which tells two of one name apart by their usernames alone."""
    return Player(who.person.name, who.person.username) if who.person else Player(who.name, "")


def _players(scene: Scene) -> list[Player]:
    return [_player(leader) for leader in scene.leaders]


async def prepare(map_: Map, rules: Rules) -> None:
    """Step by step, so that other pictures get their turn in between."""
    for step in await _draw(list, render.preparations(map_, rules)):
        await _draw(step)


async def overview(scene: Scene, view: View, battles: Sequence[Battle] = ()) -> Picture:
    return await _draw(render.map_picture, scene.map, view, _players(scene), battles)


async def zoom(
    scene: Scene, focus: Sequence[int], orders: Sequence[Dispatch] = (), selected: int | None = None
) -> Picture:
    return await _draw(render.realm_picture, scene.map, scene.view, _players(scene), focus, orders, selected)


async def battles(scene: Scene, fought: Sequence[Battle]) -> Picture | None:
    if not fought:
        return None
    return await optional(_draw(render.battle_picture, scene.map.board, scene.rules, _players(scene), fought))


async def of_round(scene: Scene, view: View, fought: Sequence[Battle]) -> tuple[Picture | None, Picture | None]:
    return await optional(overview(scene, view, fought)), await battles(scene, fought)


async def preview(map_: Map) -> Picture:
    return await _draw_at_length(_preview, map_)


async def ending(scene: Scene, chapters: Sequence[Chapter]) -> Picture:
    return await _draw_at_length(render.ending_picture, scene.map, *_unzip(chapters))


async def replay(scene: Scene, chapters: Sequence[Chapter], limit: int) -> Picture:
    return await _animate(render.replay_picture, scene.map, *_unzip(chapters), limit)


async def of_tournament(draw: Callable[..., Picture], bill: Bill, *more: int) -> Picture:
    players = [_player(each) for each in bill.contenders]
    draw = partial(draw, cancelled=True) if bill.phase is ContestPhase.CANCELLED else draw
    return await _draw_at_length(draw, bill.terms.name, bill.draw, players, *more)


def _unzip(chapters: Sequence[Chapter]) -> tuple[list[list[Player]], list[View], list[list[Battle]]]:
    players = [list(map(_player, chapter.leaders)) for chapter in chapters]
    return players, [chapter.view for chapter in chapters], [chapter.report.battles for chapter in chapters]
