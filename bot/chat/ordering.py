"""Giving orders and ending the turn, the same by command and by tap."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from discord import ButtonStyle

from bot.chat import buttons, pictures
from bot.chat.call import Call
from bot.chat.message import Button, Message, to
from bot.chat.wording import news, status
from bot.chat.wording import orders as words
from bot.chat.wording.text import first_lines, lines, sentences
from bot.service import play
from bot.service.scene import Scene
from game.engine.checks import check_order
from game.forecast import danger_to_capital
from game.orders import Order
from render import Picture
from words import tr

MOST_LINES = 12


class Given(NamedTuple):
    scene: Scene
    text: str
    battles: Picture | None


def second_thoughts(scene: Scene, order: Order) -> Message | None:
    """The question to ask first, if the order would leave the capital likely to fall."""
    check_order(scene.view, order)
    if danger := danger_to_capital(scene.view, order):
        choice = [
            Button(tr("Do it anyway"), to("order", order, True), ButtonStyle.danger),
            Button(tr("Think again"), "room"),
        ]
        return Message(words.warning(scene, order, danger), scene, [choice])
    return None


async def give(call: Call, orders: Sequence[Order]) -> Given:
    acted = await call.act(partial(play.give, orders=orders), timely=True)
    scene = acted.scene
    if scene.options.simultaneous:
        planned = first_lines([words.planned(scene, order) for order in orders], MOST_LINES)
        return Given(scene, lines(tr("Saved for round {round}:", round=scene.view.round), planned), None)
    done = first_lines(words.outcomes(scene, acted.report), MOST_LINES)
    ending = [status.waiting(scene), _way_back(call, scene)] if scene.view.result else []
    text = lines(done, *news.falls(scene, acted.report), *ending)
    return Given(scene, text, await pictures.battles(scene, acted.report.battles))


async def set_ready(call: Call, ready: bool) -> Message:
    before = await call.own_scene()
    acted = await call.act(partial(play.set_ready, ready=ready), timely=True)
    scene, round_ = acted.scene, before.view.round
    if scene.turn == before.turn and not scene.view.result:
        state = (
            tr("You are ready, and can still change your orders for round {round}.", round=round_)
            if ready
            else tr("You are not ready for round {round}.", round=round_)
        )
        return Message(sentences(state, status.waiting(scene)), scene, [buttons.next_steps(scene)])
    done = first_lines(words.outcomes(scene, acted.report), MOST_LINES)
    text = lines(tr("✅ Your turn in round {round} is over.", round=round_), done, _way_back(call, scene))
    return Message(text, scene, [[buttons.ORDERS] if buttons.is_playing(scene) else []])


def _way_back(call: Call, scene: Scene) -> str | None:
    """A war room can be open far from its game's channel."""
    return None if call.caller.channel_id == scene.channel_id else news.whereabouts(scene)
