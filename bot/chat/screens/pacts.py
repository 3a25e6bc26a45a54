"""Pacts and parleys."""

from functools import partial

from discord import ButtonStyle

from bot.chat import buttons, threads
from bot.chat.call import Call
from bot.chat.connection import FAILURES
from bot.chat.errors import Impossible
from bot.chat.message import Button, Menu, Message, Option, Row, for_sending, to
from bot.chat.taps import SeatNumber, tap
from bot.chat.wording import status
from bot.chat.wording.pacts import pact_move
from bot.chat.wording.text import first_lines, lands, leader, lines, mention, user_ids
from bot.service import diplomacy
from bot.service.scene import Scene
from render import EMBLEMS
from words import tr, trn

LENGTHS = (1, 3, 5, 10)


@tap("pacts", timely=False)
async def show_pacts(call: Call) -> Message:
    return _screen(await call.scene())


@tap("envoy", timely=False)
async def envoy(call: Call, other: SeatNumber) -> Message:
    """All that can be done with one leader."""
    scene = await call.own_scene()
    view, seat = scene.view, scene.own_seat
    rows: list[Row] = [
        buttons.answers(other, o.rounds) for o in view.offers if (o.proposer, o.partner) == (other, seat)
    ]
    last = max((pact.last for pact in view.pacts if pact.binds(seat, other)), default=0)
    if last <= view.round and not view.setup.allied(seat, other):
        rows.append(
            [
                Button(trn("Offer {count} round", "Offer {count} rounds", each), to("offer", other, each), emoji="🤝")
                for each in LENGTHS
            ]
        )
    notice = [Button(tr("Give notice"), to("notice", other), ButtonStyle.danger)] if last > view.round + 1 else []
    talk = [Button(tr("Parley"), to("parley", other), emoji="💬")] if scene.leaders[other].person else []
    rows.append([Button(tr("Back"), "pacts", emoji="⬅️"), *notice, *talk])
    return Message(f"{leader(scene, other)}: {relation(scene, other)}.", scene, rows)


@tap("offer", timely=False)
async def offer(call: Call, partner: SeatNumber, rounds: int) -> Message:
    await call.own_scene()
    acted = await call.act(partial(diplomacy.offer, partner=partner, rounds=rounds))
    scene, (_, *answers) = acted.scene, acted.report.pact_moves
    if answers:
        return _screen(scene, pact_move(scene, answers[0]))
    return _screen(
        scene, tr("Your offer is before {leader}, until the end of next round.", leader=leader(scene, partner))
    )


@tap("answer", timely=False)
async def answer(call: Call, proposer: SeatNumber, rounds: int, accept: bool) -> Message:
    await call.own_scene()
    scene = (await call.act(partial(diplomacy.answer, proposer=proposer, rounds=rounds, accept=accept))).scene
    who = leader(scene, proposer)
    return _screen(
        scene,
        tr("You accept the offer from {leader}.", leader=who)
        if accept
        else tr("You refuse the offer from {leader}.", leader=who),
    )


@tap("notice", timely=False)
async def give_notice(call: Call, partner: SeatNumber) -> Message:
    await call.own_scene()
    scene = (await call.act(partial(diplomacy.give_notice, partner=partner))).scene
    return _screen(
        scene,
        tr(
            "Your pact with {leader} ends after round {round}.",
            leader=leader(scene, partner),
            round=scene.view.round + 1,
        ),
    )


@tap("parley", timely=False)
async def parley(call: Call, other: SeatNumber) -> Message:
    async with call.service.desk.lock("parley", (await call.own_scene()).id):
        call.known = None  # a double tap may have just made the thread
        scene = await call.own_scene()
        if other == scene.seat or not scene.leaders[other].person or other in scene.view.fallen:
            raise Impossible(tr("A parley is with another human who is still in this campaign. `/status` lists them."))
        thread_id, trouble = scene.parleys.get(other), None
        if not (thread_id and await threads.reopen(call.interaction.client, thread_id)):
            name = tr(
                "Parley: {asker} and {invited}",
                asker=scene.leaders[scene.own_seat].name,
                invited=scene.leaders[other].name,
            )
            thread_id = await threads.open_private(call.interaction, name, user_ids(scene, [scene.own_seat, other]))
            await call.act(partial(diplomacy.note_parley, other=other, thread_id=thread_id))
            trouble = await _invite(call, scene, other, thread_id)
    text = tr(
        "💬 Talk with {leader} in {channel}. Only you two, and moderators, can read it.",
        leader=leader(scene, other),
        channel=f"<#{thread_id}>",
    )
    return Message(lines(text, trouble), scene, [buttons.next_steps(scene)[:1]])


async def _invite(call: Call, scene: Scene, other: int, thread_id: int) -> str | None:
    """Say in the new thread what it is for, or return what the asker should do instead."""
    text = tr(
        "💬 {invited}, {asker} wants to talk with you about the campaign in {channel}. Only you two, and moderators, "
        "can read this. Nothing said here binds anyone; `/pact offer` in that channel does.",
        invited=mention(scene, other),
        asker=leader(scene, scene.own_seat),
        channel=f"<#{scene.channel_id}>",
    )
    thread = call.interaction.client.get_partial_messageable(thread_id)
    try:
        await thread.send(**for_sending(Message(text, pings=user_ids(scene, [other]))))
    except FAILURES:
        return tr("I could not post there, so mention {leader} when you write.", leader=leader(scene, other))
    return None


def relation(scene: Scene, other: int) -> str:
    view, seat = scene.view, scene.own_seat
    notes = [lands(view.realms[other].territories), *[tr("team mate")] * view.setup.allied(seat, other)]
    notes += [tr("pact through round {round}", round=pact.last) for pact in view.pacts if pact.binds(seat, other)]
    notes += [
        trn("offers {count} round", "offers {count} rounds", o.rounds)
        for o in view.offers
        if (o.proposer, o.partner) == (other, seat)
    ]
    return " · ".join(notes)


def others(scene: Scene) -> list[int]:
    return [seat for seat in scene.view.setup.seats if seat != scene.seat and seat not in scene.view.fallen]


def _screen(scene: Scene, headline: str = "") -> Message:
    offers = [
        trn(
            "✉️ {leader} offers {partner} {count} round",
            "✉️ {leader} offers {partner} {count} rounds",
            each.rounds,
            leader=leader(scene, each.proposer),
            partner=leader(scene, each.partner),
        )
        for each in scene.view.offers
    ]
    text = lines(
        tr("### Pacts"), headline, tr("-# A pact stops two leaders attacking each other, from the next round.")
    )
    panel = first_lines([*status.pacts(scene), *offers], 24) or tr("There are none.")
    if not buttons.is_playing(scene):
        return Message(text, panel=panel)
    options = [
        Option(scene.leaders[seat].name, to("envoy", seat), relation(scene, seat), EMBLEMS[seat])
        for seat in others(scene)
    ]
    return Message(text, scene, [Menu(tr("Pick a leader"), options), [buttons.BACK]], panel=panel)
