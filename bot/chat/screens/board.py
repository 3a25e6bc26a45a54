"""A tournament's one message, and its other posts."""

from enum import StrEnum

from discord import ButtonStyle

import render
from bot.chat import buttons, pictures
from bot.chat.call import Call
from bot.chat.message import Button, Message, to
from bot.chat.taps import tap
from bot.chat.wording import tournaments as words
from bot.chat.wording.text import bold, first_lines, lines, plain, sentences, user, when
from bot.service.refusals import TournamentNotStarted
from bot.service.tournaments import entry
from bot.service.tournaments.bill import Bill
from data.campaign import Person
from data.contest import ContestPhase
from data.posts import Bulletin
from game import tournament
from words import lazy, listing, tr, trn

TABLES_A_PAGE = 16


class Sheet(StrEnum):
    BRACKET = "bracket"
    STANDINGS = "standings"


SHEET_NAMES = {Sheet.BRACKET: lazy("Bracket"), Sheet.STANDINGS: lazy("Standings")}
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
            called = _called([each.person for each in bill.contenders if each.person], number)
            # Translators: {when} is Discord's relative time, such as "in 2 hours".
            text = tr(
                "⏰ Check in for {tournament}. It starts {when}, with those who have.",
                tournament=name,
                when=when(bill.due_at or 0),
            )
            return Message(lines(text, " ".join(map(user, called))), rows=[[check_in_button(bill)]], pings=called)
        case Bulletin.LEFT_OUT:
            called = _called(bill.left_out, number)
            text = tr("{tournament} has begun without those who had not checked in.", tournament=name)
            return Message(lines(text, " ".join(map(user, called))), pings=called)
        case Bulletin.TOO_FEW:
            return Message(
                tr(
                    "Too few checked in for {tournament}. "
                    "Sign-up stays open until an organiser uses `/organize start`.",
                    tournament=name,
                )
            )
        case Bulletin.NO_THREADS:
            text = tr(
                "⚠️ I cannot make threads here, so tables of {tournament} are waiting. They open once I have "
                "**Create Public Threads** and room for them. `/organize move` takes it to another channel.",
                tournament=name,
            )
            return Message(text)
        case Bulletin.ROLLED_BACK:
            again = tr("Table {number} of {tournament} is being played again.", number=number, tournament=name)
            undone = (
                tr("Its result is undone, with the tables that followed from it.")
                if bill.terms.format.eliminates
                else tr("Its result is undone. The other tables stand.")
            )
            return Message(f"⏪ {again} {undone}")
        case Bulletin.RESTORED:
            paused = tr("It is paused until an organiser uses `/organize resume`.") * bill.paused
            return Message(
                sentences(
                    tr(
                        "⏪ The bot's data was restored from a backup, so {tournament} may have gone back.",
                        tournament=name,
                    ),
                    paused,
                )
            )
        case Bulletin.CHAMPION:
            assert bill.draw
            winner = bill.contenders[tournament.standings(bill.draw)[0].entrant]
            who = user(winner.person.user_id) if winner.person else bold(winner.name)
            card = await pictures.optional(pictures.of_tournament(render.champion_picture, bill))
            return Message(
                tr("## 🏆 {player} wins {tournament}", player=who, tournament=plain(bill.terms.name)),
                picture=card,
                pings=[winner.person.user_id] if winner.person else [],
            )


def _called(people: list[Person], part: int) -> list[int]:
    return [person.user_id for person in people[part * entry.CALLED_AT_ONCE :][: entry.CALLED_AT_ONCE]]


async def board(bill: Bill) -> Message:
    text = lines(
        f"## 🏆 {plain(bill.terms.name)}", words.terms(bill), words.state(bill), f"-# {words.tie_breaks(bill)}"
    )
    if bill.draw is None:
        names = [
            bold(each.name) + " ✅" * (each.checked_in and bill.phase is ContestPhase.CHECK_IN)
            for each in bill.contenders
        ]
        row = [
            Button(tr("Join"), to("enter", bill.id), ButtonStyle.primary),
            Button(tr("Leave"), to("withdraw", bill.id)),
        ]
        row += [check_in_button(bill)] * (bill.phase is ContestPhase.CHECK_IN)
        panel = (
            trn("{count} entrant: {names}", "{count} entrants: {names}", len(names), names=listing(names, most=50))
            if names
            else tr("Nobody has signed up yet.")
        )
        return Message(text, rows=[row if bill.phase.is_open else []], panel=panel)
    live = [words.table_line(bill, table) for table in tournament.open_tables(bill.draw) if bill.phase.is_live]
    picture = await pictures.optional(pictures.of_tournament(render.bracket_picture, bill, render.live_page(bill.draw)))
    row = [Button(str(SHEET_NAMES[sheet]), to("sheet", bill.id, sheet)) for sheet in Sheet]
    row.append(_all_tables(bill))
    return Message(text, rows=[row], picture=picture, panel=first_lines(live, TABLES_A_PAGE))


def _all_tables(bill: Bill) -> Button:
    return Button(tr("All tables"), to("tables", bill.id))


def check_in_button(bill: Bill) -> Button:
    return Button(tr("Check in"), to("check-in", bill.id), ButtonStyle.success)


@tap("sheet", timely=False)
async def show_sheet(call: Call, contest_id: int | None, sheet: Sheet, page: int | None = None) -> Message:
    bill = await call.service.tournaments.bill(call.caller, contest_id)
    if bill.draw is None:
        return await board(bill)
    draw, count_pages = SHEETS[sheet]
    pages = count_pages(bill.draw)
    page = (render.live_page(bill.draw) if sheet is Sheet.BRACKET else 0) if page is None else page % pages
    row = buttons.pager(to("sheet", bill.id, sheet), page, page + 1 < pages)
    name = bold(bill.terms.name)
    heading = (
        tr("{tournament} · bracket", tournament=name)
        if sheet is Sheet.BRACKET
        else tr("{tournament} · standings", tournament=name)
    )
    if pages > 1:
        heading += " · " + tr("page {page} of {pages}", page=page + 1, pages=pages)
    return Message(heading, rows=[[*row, _all_tables(bill)]], picture=await pictures.of_tournament(draw, bill, page))


@tap("tables", timely=False)
async def show_tables(call: Call, contest_id: int, page: int = 0) -> Message:
    bill = await call.service.tournaments.bill(call.caller, contest_id)
    if bill.draw is None:
        raise TournamentNotStarted
    tables = sorted((table for table in bill.draw.tables if not table.void), key=lambda table: not table.is_open)
    shown, pager = buttons.page_of(tables, TABLES_A_PAGE, page, to("tables", bill.id))
    panel = lines(*(words.table_line(bill, table) for table in shown)) or tr("There are none.")
    return Message(bold(bill.terms.name), rows=[pager], panel=panel)
