"""Standing orders."""

from functools import partial

from bot.chat import buttons
from bot.chat.call import Call
from bot.chat.message import Menu, Message, Option, to
from bot.chat.screens import room
from bot.chat.taps import Place, tap
from bot.chat.wording.orders import STANDING
from bot.chat.wording.text import lines, listing, place
from bot.service import play
from game.orders import StandingOrder


@tap("governor", timely=False)
async def governor(call: Call) -> Message:
    scene = await call.own_scene()
    plan = scene.view.plan
    exceptions = [f"{place(scene, t)} ({each})" for t, each in plan.exceptions.items() if each is not plan.standing]
    text = lines(
        "### Your governor",
        f"Territories with no order follow the realm's standing order, **{plan.standing}**: "
        f"{STANDING[plan.standing].lower()}. The governor never attacks.",
        f"Except {listing(exceptions)}." if exceptions else None,
        "-# To set one territory's, pick it in the war room.",
    )
    options = [Option(each.title(), to("standing", each), STANDING[each]) for each in StandingOrder]
    return Message(text, scene, [Menu("Standing order for the whole realm", options), [buttons.BACK]])


@tap("standing", timely=False)
async def pick_standing(call: Call, standing: StandingOrder, territory: Place | None = None) -> Message:
    text = await set_standing(call, standing, territory)
    return await room.room(await call.scene(), text)


async def set_standing(call: Call, standing: StandingOrder, territory: int | None) -> str:
    await call.own_scene()
    scene = (await call.act(partial(play.set_standing, standing=standing, territory=territory))).scene
    where = "your whole realm" if territory is None else place(scene, territory)
    return f"📜 The standing order for {where} is **{standing}**: {STANDING[standing].lower()}."
