"""Carrying out an admin's or organiser's act. What cannot be undone asks first."""

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.message import Button, Message, to
from bot.chat.taps import tap
from bot.chat.wording.acts import deed
from bot.chat.wording.damage import closing_question
from bot.service.damage import DamagedGame, DamagedRow
from data.acts import Act, Deed
from words import tr


async def at_once(call: Call, act: Act) -> Message:
    return await confirm(call, (await call.service.admin.propose(act)).id)


async def ask(call: Call, act: Act, question: str) -> Message:
    proposed = await call.service.admin.propose(act)
    return Message(question, rows=[[Button(tr("Yes, do it"), to("confirm", proposed.id), ButtonStyle.danger)]])


async def ask_to_close(call: Call, damaged: DamagedRow, reason: str) -> Message:
    which = {"campaign_id" if isinstance(damaged, DamagedGame) else "tournament_id": damaged.id}
    act = call.service.admin.draft(
        call.caller, Deed.CLOSE_DAMAGED, channel_id=damaged.channel_id, reason=reason, **which
    )
    return await ask(call, act, closing_question(damaged))


@tap("confirm", timely=False)
async def confirm(call: Call, act_id: int) -> Message:
    await call.require_admin()
    act = await call.service.admin.confirm(call.caller, act_id)
    told = tr("It is announced in {channel} and kept in `/admin log`.", channel=f"<#{act.channel_id}>")
    return Message(f"{deed(act)} {told}")
