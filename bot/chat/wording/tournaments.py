"""A tournament in words: its terms, how it stands, and its tables."""

from bot.chat.wording.text import bold, count, duration, listing, pace, plain, when
from bot.service.tournaments.bill import Bill
from data.contest import ContestPhase
from game import tournament
from game.tournament import Table

FIELDS = (4, 16, 64)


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


def state(bill: Bill) -> str:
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


def table_line(bill: Bill, table: Table) -> str:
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
