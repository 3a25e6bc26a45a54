"""Autocomplete for admins and organisers. It offers others nothing."""

from bot.chat import suggest
from bot.chat.call import Call
from bot.chat.errors import Impossible
from bot.chat.reading.names import bare
from bot.chat.suggest import Suggestion, completer
from bot.chat.wording.text import listing
from bot.service.refusals import NoCampaign
from bot.service.scene import Scene
from bot.service.tournaments.bill import Bill

NEWEST_GAMES = 100


async def game_of(call: Call, typed: str | None) -> Scene:
    """The game of that number on this server, or else this channel's."""
    await call.require_admin()
    if typed is not None:
        number = bare(typed).lower().removeprefix("game").strip(" #")
        if not (number.isdecimal() and 0 < len(number) < 16):
            raise Impossible("Name a game by its number, as `/admin games` lists them, or pick from the list.")
        call.campaign_id = int(number)
    try:
        return await call.scene()
    except NoCampaign:
        raise Impossible("There is no campaign here, or of that number. `/admin games` lists this server's.") from None


def entrant_names(bill: Bill) -> list[str]:
    return suggest.told_apart([each.name for each in bill.contenders])


def tournament_names(bills: list[Bill]) -> list[str]:
    return suggest.told_apart([bill.terms.name for bill in bills])


@completer
async def tournaments(call: Call) -> list[Suggestion]:
    await call.require_admin()
    bills = await call.service.tournaments.bills(call.caller)
    return [(name, bill.phase) for name, bill in zip(tournament_names(bills), bills, strict=True)]


@completer
async def games(call: Call) -> list[Suggestion]:
    await call.require_admin()
    return [
        (str(scene.id), f"{scene.phase} · {scene.map.title} · {listing([each.name for each in scene.leaders], most=4)}")
        for scene in await call.service.admin.games(call.caller.guild_id, 0, NEWEST_GAMES)
    ]


@completer
async def seats(call: Call) -> list[Suggestion]:
    scene = await game_of(call, call.interaction.namespace.game or None)
    fallen = scene.seen.fallen if scene.seen else ()
    return [
        (name, f"{leader.level} AI" if leader.level else "")
        for seat, (name, leader) in enumerate(zip(suggest.leaders(scene), scene.leaders, strict=True))
        if seat not in fallen and not (_is(call, "kick") and leader.level)
    ]


@completer
async def entrants(call: Call) -> list[Suggestion]:
    await call.require_admin()
    bill, number = await call.service.tournaments.bill(call.caller), call.interaction.namespace.table
    names = entrant_names(bill)
    if bill.draw and isinstance(number, int) and 0 < number <= len(bill.draw.tables):
        return [(names[entrant], "") for entrant in bill.draw.tables[number - 1].entrants]
    if bill.draw is None:
        return [(name, "") for name in names]
    return [
        (names[each], "")
        for each in bill.draw.remaining
        if not (_is(call, "substitute") and bill.contenders[each].level)
    ]


def _is(call: Call, command: str) -> bool:
    return bool(call.interaction.command and call.interaction.command.name == command)
