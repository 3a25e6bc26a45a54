"""Standing orders."""

from functools import partial

from bot.chat import buttons
from bot.chat.call import Call
from bot.chat.message import Menu, Message, Option, to
from bot.chat.screens import room
from bot.chat.taps import Place, tap
from bot.chat.wording.orders import STANDING, STANDING_NAMES
from bot.chat.wording.text import lines, place
from bot.service import play
from game.orders import StandingOrder
from words import listing, tr


@tap("governor", timely=False)
async def governor(call: Call) -> Message:
    scene = await call.own_scene()
    plan = scene.view.plan
    exceptions = [
        f"{place(scene, t)} ({STANDING_NAMES[each]})"
        for t, each in plan.exceptions.items()
        if each is not plan.standing
    ]
    text = lines(
        tr("### Your governor"),
        tr(
            "Territories with no order follow the realm's standing order, **{order}**. {meaning}. "
            "The governor never attacks.",
            order=STANDING_NAMES[plan.standing],
            meaning=STANDING[plan.standing],
        ),
        tr("Except {places}.", places=listing(exceptions)) if exceptions else None,
        tr("-# To set one territory's, pick it in the war room."),
    )
    options = [Option(str(STANDING_NAMES[each]), to("standing", each), str(STANDING[each])) for each in StandingOrder]
    return Message(text, scene, [Menu(tr("Standing order for the whole realm"), options), [buttons.BACK]])


@tap("standing", timely=False)
async def pick_standing(call: Call, standing: StandingOrder, territory: Place | None = None) -> Message:
    text = await set_standing(call, standing, territory)
    return await room.room(await call.scene(), text)


async def set_standing(call: Call, standing: StandingOrder, territory: int | None) -> str:
    await call.own_scene()
    scene = (await call.act(partial(play.set_standing, standing=standing, territory=territory))).scene
    if territory is None:
        change = tr("📜 The standing order for your whole realm is **{order}**.", order=STANDING_NAMES[standing])
    else:
        change = tr(
            "📜 The standing order for {place} is **{order}**.",
            place=place(scene, territory),
            order=STANDING_NAMES[standing],
        )
    return f"{change} {STANDING[standing]}."
