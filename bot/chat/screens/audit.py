"""For a dispute at a tournament table: what came in when, and when the bot was down."""

from bot.chat import buttons
from bot.chat.call import Call
from bot.chat.message import Message, to
from bot.chat.taps import tap
from bot.chat.wording.text import leader, lines, place, troop_name, when
from bot.service.scene import Scene
from data.campaign import Phase
from data.changes import SUBSTITUTED, Entry
from game.orders import Attack, Build, Hire, Move, Order

PAGE = 15


@tap("audit", timely=False)
async def audit(call: Call, contest_id: int | None, table: int, page: int = 0) -> Message:
    await call.require_admin()
    office = call.service.tournaments
    bill = await office.bill(call.caller, contest_id)
    found = await office.audit(bill, table)
    held_from = {each.seat: index for index, each in enumerate(found.entries) if each.what == SUBSTITUTED}
    events = [
        (each.at, _entry(found.scene, each, earlier_holder=index < held_from.get(each.seat, 0)))
        for index, each in enumerate(found.entries)
    ]
    events += [(began, f"⚠️ The bot was down until {_stamp(ended)}") for began, ended in found.downtime]
    shown, pager = buttons.page_of(sorted(events, key=lambda event: event[0]), PAGE, page, to("audit", bill.id, table))
    secret = "-# What was ordered is shown once the table has ended." * (found.scene.phase is not Phase.OVER)
    panel = lines(*(f"{_stamp(at)} · {text}" for at, text in shown)) or "Nothing has come in."
    return Message(lines(f"### Table {table}", secret), rows=[pager], panel=panel)


def _stamp(moment: float) -> str:
    return f"{when(moment, 'd')} {when(moment, 'T')}"


def _entry(scene: Scene, entry: Entry, earlier_holder: bool) -> str:
    who = "the player replaced by " * earlier_holder + leader(scene, entry.seat)
    what = _order(scene, entry.order) if entry.order else entry.what
    return f"{f'round {entry.round} · ' if entry.round else ''}{who}: {what}"


def _order(scene: Scene, order: Order) -> str:
    given = f"{type(order).__name__.lower()} in {place(scene, order.source)}"
    match order:
        case Move() | Attack():
            return f"{given} → {place(scene, order.target)}, {order.men or 'all'} men"
        case Hire():
            return f"{given}, {order.men or 'all'} {'men' if order.troop is None else troop_name(order.troop)}"
        case Build():
            return f"{given}, {order.gold or 'all'} gold"
    return given
