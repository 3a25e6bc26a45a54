"""One player's own affairs: their games, absence, resignation and reminders."""

from discord import ButtonStyle, app_commands

from bot.chat import buttons
from bot.chat.call import Call, slash
from bot.chat.commands.options import Text
from bot.chat.errors import Impossible
from bot.chat.message import Button, Message, to
from bot.chat.reading.times import LONGEST_ABSENCE, read_return
from bot.chat.taps import tap
from bot.chat.wording import status
from bot.chat.wording.text import bold, first_lines, listing, when
from bot.service import seats
from bot.service.scene import Scene


@app_commands.command(description="Your games on this server, and which wait for you")
@slash
async def games(call: Call) -> Message:
    scenes = sorted(await call.service.scenes(call.caller), key=lambda scene: not _waits(scene))
    if not scenes:
        return Message("You have no game under way on this server. Start one with `/play` or `/campaign new`.")
    return Message("### Your games", panel=first_lines([_game(scene) for scene in scenes], 20))


def _waits(scene: Scene) -> bool:
    return scene.seat in scene.awaited and not scene.paused


def _game(scene: Scene) -> str:
    if not scene.seen:
        state = "in the lobby"
    elif scene.paused:
        state = "paused"
    elif scene.leaders[scene.own_seat].stand_in:
        state = "a stand-in holds your seat"
    else:
        state = "**waiting for you**" if _waits(scene) else "waiting for others"
    progress = f" · {status.heading(scene).lower()}" if scene.seen else ""
    deadline = f" · deadline {when(scene.deadline)}" if scene.deadline else ""
    return f"<#{scene.channel_id}> · {bold(scene.map.title)}{progress} · {state}{deadline}"


@app_commands.command(description="Have a stand-in hold your seat in this server's timed games")
@app_commands.describe(until="Such as 3 days or 2027-08-15; back ends it (until you next act)")
@slash
async def away(call: Call, until: Text | None = None) -> Message:
    now = call.service.clock.now()
    back_at = now + LONGEST_ABSENCE if until is None else read_return(until, now)
    if back_at is None:
        return await come_back(call)
    where = await _excuse(call, back_at)
    latest = f", or until {when(back_at, 'f')}" if until else ""
    text = f"💤 A stand-in will play for you in {where} until you act there{latest}."
    return Message(text, rows=[[Button("I'm back", "back", ButtonStyle.primary)]])


@tap("back", timely=False)
async def come_back(call: Call) -> Message:
    return Message(f"👋 Welcome back. Your seat is your own in {await _excuse(call, None)}.")


async def _excuse(call: Call, until: float | None) -> str:
    scenes = await call.service.excuse(call.caller, until)
    if not scenes:
        raise Impossible(
            "You are in no game here that needs a stand-in. One with no deadline simply waits, "
            "and tournament tables have none."
        )
    return listing([f"<#{scene.channel_id}>" for scene in scenes])


@app_commands.command(description="Leave this campaign for good; an AI leader takes your realm")
@slash
async def resign(call: Call) -> Message:
    scene = await call.own_scene()
    text = "Resign? An AI leader takes your realm for good, and your saved orders are dropped."
    hint = " For a break, use `/away`." * (scene.options.pace.timed and not scene.table)
    return Message(text + hint, scene, [[Button("Resign", "resign", ButtonStyle.danger, "🏳️"), buttons.ORDERS]])


@tap("resign", timely=False)
async def give_up(call: Call) -> Message:
    scene = (await call.act(seats.resign)).scene
    alone = not any(leader.person for seat, leader in enumerate(scene.leaders) if seat not in scene.view.fallen)
    return Message(
        "🏳️ You have resigned."
        + " The AI leaders will play it out, and I will post the result." * (alone and not scene.table)
    )


@app_commands.command(description="Your reminders")
@app_commands.describe(reminders="Ping me when a quarter of my turn's time is left")
@slash
async def settings(call: Call, reminders: bool | None = None) -> Message:
    return await set_reminders(call, reminders)


@tap("reminders", timely=False)
async def set_reminders(call: Call, wanted: bool | None) -> Message:
    preferences, user_id = call.service.preferences, call.caller.person.user_id
    if wanted is not None:
        await preferences.set_reminders(user_id, wanted)
    wanted = await preferences.wants_reminders(user_id)
    text = "**on**: one ping when a quarter of your turn's time is left" if wanted else "**off**, in all your games"
    switch = Button("Turn reminders off" if wanted else "Turn reminders on", to("reminders", not wanted))
    return Message(f"⏰ Reminders are {text}.", rows=[[switch]])


@app_commands.command(name="forget-me", description="Erase all that the bot knows of you, on every server")
@slash
async def forget_me(call: Call) -> Message:
    text = (
        "Erase you on **every server**? You resign from your games and leave your tournaments, and your name, record, "
        "rating and settings are gone for good. Messages already in Discord stay."
    )
    return Message(text, rows=[[Button("Erase me", "forget", ButtonStyle.danger)]])


@tap("forget", timely=False)
async def forget(call: Call) -> Message:
    person = call.caller.person
    await call.service.privacy.forget(person.user_id, [person.name, person.username])
    return Message("You are erased. If you play again, you start as someone new.")
