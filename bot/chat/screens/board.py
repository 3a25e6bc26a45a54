"""A tournament's one message, and its other posts."""

from enum import StrEnum
from functools import partial

from discord import ButtonStyle

import render
from bot.chat import buttons, pictures
from bot.chat.call import Call
from bot.chat.message import Button, Message, to
from bot.chat.taps import tap
from bot.chat.wording.text import bold, count, duration, first_lines, lines, listing, pace, plain, user, when
from bot.service.refusals import TournamentNotStarted
from bot.service.tournaments import entry
from bot.service.tournaments.bill import Bill
from data.contest import ContestPhase
from data.posts import Bulletin
from game import tournament
from game.tournament import Table

TABLES_A_PAGE = 16
FIELDS = (4, 16, 64)


class Sheet(StrEnum):
    BRACKET = "bracket"
    STANDINGS = "standings"


SHEETS = {
    Sheet.BRACKET: (render.bracket_picture, render.bracket_pages),
    Sheet.STANDINGS: (render.standings_picture, render.standings_pages),
}


async def bulletin(bill: Bill, kind: Bulletin, number: int = 0) -> Message:
    name = bold(bill.terms.name)
    match kind:
        case Bulletin.BOARD:
            return await board(bill)
        case Bulletin.CHECK_IN:
            called = [each.person.user_id for each in bill.contenders if each.person][number * entry.CALLED_AT_ONCE :]
            called = called[: entry.CALLED_AT_ONCE]
            text = f"⏰ Check in for {name}. It starts {when(bill.due_at or 0)}, with those who have.\n"
            return Message(text + " ".join(map(user, called)), rows=[[_check_in(bill)]], pings=called)
        case Bulletin.TOO_FEW:
            return Message(
                f"Too few checked in for {name}. Sign-up stays open until an organiser uses `/organize start`."
            )
        case Bulletin.NO_THREADS:
            text = f"⚠️ I cannot make threads here, so tables of {name} are waiting. They open once I have "
            return Message(
                text + "**Create Public Threads** and room for them. `/organize move` takes it to another channel."
            )
        case Bulletin.ROLLED_BACK:
            return Message(
                f"⏪ Table {number} of {name} is being played again. Its result, and all that followed, is undone."
            )
        case Bulletin.RESTORED:
            paused = " It is paused until an organiser uses `/organize resume`." * bill.paused
            return Message(f"⏪ The bot's data was restored from a backup, so {name} may have gone back.{paused}")
        case Bulletin.CHAMPION:
            assert bill.draw
            winner = bill.contenders[tournament.standings(bill.draw)[0].entrant]
            who = user(winner.person.user_id) if winner.person else bold(winner.name)
            card = await pictures.of_tournament(render.champion_picture, bill)
            return Message(
                f"## 🏆 {who} wins {plain(bill.terms.name)}",
                picture=card,
                pings=[winner.person.user_id] if winner.person else [],
            )


async def board(bill: Bill) -> Message:
    text = lines(f"## 🏆 {plain(bill.terms.name)}", terms(bill), _state(bill), f"-# {tie_breaks(bill)}")
    if bill.draw is None:
        names = [
            bold(each.name) + " ✅" * (each.checked_in and bill.phase is ContestPhase.CHECK_IN)
            for each in bill.contenders
        ]
        row = [Button("Join", to("enter", bill.id), ButtonStyle.primary), Button("Leave", to("withdraw", bill.id))]
        row += [_check_in(bill)] * (bill.phase is ContestPhase.CHECK_IN)
        panel = f"{count(len(names), 'entrant')}: {listing(names, most=50)}" if names else "Nobody has signed up yet."
        return Message(text, rows=[row if bill.phase.is_open else []], panel=panel)
    live = [_table(bill, table) for table in tournament.open_tables(bill.draw) if bill.phase.is_live]
    picture = await pictures.of_tournament(render.bracket_picture, bill, render.live_page(bill.draw))
    row = [Button(sheet.title(), to("sheet", bill.id, sheet)) for sheet in Sheet]
    row.append(_all_tables(bill))
    return Message(text, rows=[row], picture=picture, panel=first_lines(live, TABLES_A_PAGE))


def terms(bill: Bill) -> str:
    agreed = bill.terms
    parts = (
        agreed.format.label + (f" in {count(agreed.stages, 'stage')}" if agreed.stages else ""),
        f"tables of {agreed.table_size}",
        bold(bill.map.title),
        f"{bill.rules.name} rules",
        pace(agreed.pace),
        f"{count(bill.rules.round_limit, 'round')} a table at most",
        agreed.stage_every and f"a stage every {duration(agreed.stage_every)}",
    )
    return " · ".join(part for part in parts if part)


def lengths(bill: Bill) -> list[str]:
    """The latest that it can finish, for a few sizes of field."""
    starts, most = bill.terms.starts, tournament.most_entrants(bill.terms.format)
    return [
        f"With {size} entrants it lasts at most {_roughly(bill.longest(size))}"
        + (f", and ends by {when(starts + bill.longest(size), 'f')}." if starts else ".")
        for size in FIELDS
        if (bill.terms.stages or 0) < size <= most
    ]


def tie_breaks(bill: Bill) -> str:
    at_table = "At a table's round limit, places go by territories, economy, men, then seed."
    return f"{tournament.tie_breaks(bill.terms.format, bill.terms.table_size)} {at_table}"


def _state(bill: Bill) -> str:
    if not bill.phase.is_live:
        return "It is over." if bill.phase is ContestPhase.OVER else "It was cancelled."
    if bill.paused:
        return "⏸️ Paused by an organiser."
    if bill.draw:
        return f"With no pauses, it ends by {when(bill.began_at + bill.longest(len(bill.contenders)), 'f')}."
    length = f"With this field it lasts at most {_roughly(bill.longest(len(bill.contenders)))}."
    if not (bill.due_at and bill.terms.starts):
        return f"Sign-up is open until an organiser starts it. {length}"
    checking = bill.phase is ContestPhase.CHECK_IN
    starts = bill.due_at if checking else bill.terms.starts
    check_in = "**Check in now.**" if checking else f"Check-in opens {when(bill.due_at)}."
    return (
        f"It starts {when(starts, 'f')}, and with this field ends by "
        f"{when(starts + bill.longest(len(bill.contenders)), 'f')}. {check_in}"
    )


def _roughly(seconds: float) -> str:
    unit = 86400 if seconds > 2 * 86400 else 3600
    return duration(int(-(-seconds // unit)) * unit)


def _table(bill: Bill, table: Table) -> str:
    seated, names = (
        bill.tables.get(table.number),
        [plain(bill.contenders[each].name) for each in table.places or table.entrants],
    )
    if table.places is not None:
        result = " · ".join(f"{place}. {name}" for place, name in enumerate(names[:3], 1))
        return f"Table {table.number}, {table.title}: {result}{' (no game)' * table.walkover}"
    if seated is None:
        where = (
            "waiting for a thread"
            if bill.no_threads
            else f"opens {when(bill.due_at)}"
            if bill.due_at
            else "about to open"
        )
    elif not seated.channel_id:
        where = "being played"
    else:
        where = f"<#{seated.channel_id}>" + " · its clock is stopped" * (seated.is_stopped and not bill.paused)
    return f"**Table {table.number}**: {listing(names, most=3)} · {where}"


def _all_tables(bill: Bill) -> Button:
    return Button("All tables", to("tables", bill.id))


def _check_in(bill: Bill) -> Button:
    return Button("Check in", to("check-in", bill.id), ButtonStyle.success)


@tap("enter", timely=False)
async def enter(call: Call, contest_id: int | None = None) -> Message:
    office = call.service.tournaments
    bill = await office.bill(call.caller, contest_id)
    bill = await office.change(bill.id, partial(entry.join, person=call.caller.person))
    when_next = "to check in" if bill.due_at and bill.phase is ContestPhase.SIGN_UP else "when your first table opens"
    return Message(f"You are in {bold(bill.terms.name)}. I will ping you {when_next}.")


@tap("check-in", timely=False)
async def check_in(call: Call, contest_id: int | None = None) -> Message:
    office = call.service.tournaments
    bill = await office.bill(call.caller, contest_id)
    await office.change(bill.id, partial(entry.check_in, user_id=call.caller.person.user_id))
    return Message("You are checked in. I will ping you when your first table opens.")


@tap("withdraw", timely=False)
async def withdraw(call: Call, contest_id: int | None = None, sure: bool = False) -> Message:
    office = call.service.tournaments
    bill = await office.bill(call.caller, contest_id)
    asking = bill.draw is not None and not sure
    await office.change(bill.id, partial(entry.leave, user_id=call.caller.person.user_id), rehearsal=asking)
    if not asking:
        return Message(f"You have left {bold(bill.terms.name)}.")
    leave = Button("Drop out", to("withdraw", bill.id, True), ButtonStyle.danger)
    return Message("Drop out for good? You forfeit any table that you are at.", rows=[[leave]])


@tap("sheet", timely=False)
async def show_sheet(call: Call, contest_id: int | None, sheet: Sheet, page: int | None = None) -> Message:
    bill = await call.service.tournaments.bill(call.caller, contest_id)
    if bill.draw is None:
        return await board(bill)
    draw, count_pages = SHEETS[sheet]
    pages = count_pages(bill.draw)
    page = (render.live_page(bill.draw) if sheet is Sheet.BRACKET else 0) if page is None else page % pages
    row = buttons.pager(to("sheet", bill.id, sheet), page, page + 1 < pages)
    heading = f"{bold(bill.terms.name)} · {sheet}" + f" · page {page + 1} of {pages}" * (pages > 1)
    return Message(heading, rows=[[*row, _all_tables(bill)]], picture=await pictures.of_tournament(draw, bill, page))


@tap("tables", timely=False)
async def show_tables(call: Call, contest_id: int, page: int = 0) -> Message:
    bill = await call.service.tournaments.bill(call.caller, contest_id)
    if bill.draw is None:
        raise TournamentNotStarted
    tables = sorted((table for table in bill.draw.tables if not table.void), key=lambda table: not table.is_open)
    rest = tables[max(page, 0) * TABLES_A_PAGE :]
    panel = lines(*(_table(bill, table) for table in rest[:TABLES_A_PAGE])) or "There are no more."
    return Message(
        bold(bill.terms.name), rows=[buttons.pager(to("tables", bill.id), page, len(rest) > TABLES_A_PAGE)], panel=panel
    )
