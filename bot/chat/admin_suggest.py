"""Autocomplete for admins and organisers. It offers others nothing."""

from bot.chat.call import Call
from bot.chat.errors import Impossible
from bot.chat.reading.names import bare
from bot.chat.reading.players import names_of
from bot.chat.suggest import Suggestion, completer, is_for
from bot.chat.wording.text import level_name
from bot.service.refusals import NoCampaign
from bot.service.scene import Scene
from bot.service.tournaments.bill import Bill
from data.campaign import Phase
from data.contest import ContestPhase
from game.names import told_apart
from words import lazyc, listing, tr

NEWEST_GAMES = 100
PHASES = {
    Phase.LOBBY: lazyc("game", "lobby"),
    Phase.RUNNING: lazyc("game", "running"),
    Phase.OVER: lazyc("game", "over"),
}
TOURNAMENT_PHASES = {
    ContestPhase.SIGN_UP: lazyc("tournament", "sign-up"),
    ContestPhase.CHECK_IN: lazyc("tournament", "check-in"),
    ContestPhase.RUNNING: lazyc("tournament", "running"),
    ContestPhase.OVER: lazyc("tournament", "over"),
    ContestPhase.CANCELLED: lazyc("tournament", "cancelled"),
}


async def game_of(call: Call, typed: str | None) -> Scene:
    """The game of that number on this server, or else this channel's."""
    await call.require_admin()
    if typed is not None:
        number = bare(typed).lower().removeprefix("game").strip(" #")
        if not (number.isdecimal() and 0 < len(number) < 16):
            raise Impossible(tr("Name a game by its number, as `/admin games` lists them, or pick from the list."))
        call.campaign_id = int(number)
    try:
        return await call.scene()
    except NoCampaign:
        raise Impossible(
            tr("There is no campaign here, or of that number. `/admin games` lists this server's.")
        ) from None


def tournament_names(bills: list[Bill]) -> list[str]:
    return told_apart([bill.terms.name for bill in bills])


@completer
async def tournaments(call: Call) -> list[Suggestion]:
    await call.require_admin()
    bills = await call.service.tournaments.bills(call.caller)
    return [
        (name, str(TOURNAMENT_PHASES[bill.phase])) for name, bill in zip(tournament_names(bills), bills, strict=True)
    ]


@completer
async def games(call: Call) -> list[Suggestion]:
    await call.require_admin()
    return [
        (
            str(scene.id),
            " · ".join([str(PHASES[scene.phase]), scene.map.title, listing(names_of(scene.leaders), most=4)]),
        )
        for scene in await call.service.admin.games(call.caller.guild_id, 0, NEWEST_GAMES)
    ]


@completer
async def seats(call: Call) -> list[Suggestion]:
    scene = await game_of(call, call.interaction.namespace.game or None)
    fallen = scene.seen.fallen if scene.seen else ()
    return [
        # Translators: {level} is an AI level, such as "easy".
        (name, tr("{level} AI", level=level_name(leader.level)) if leader.level else "")
        for seat, (name, leader) in enumerate(zip(names_of(scene.leaders), scene.leaders, strict=True))
        if seat not in fallen and not (is_for(call, "kick") and leader.level)
    ]


@completer
async def entrants(call: Call) -> list[Suggestion]:
    await call.require_admin()
    bill, number = await call.service.tournaments.bill(call.caller), call.interaction.namespace.table
    names = names_of(bill.contenders)
    if bill.draw and isinstance(number, int) and 0 < number <= len(bill.draw.tables):
        return [(names[entrant], "") for entrant in bill.draw.tables[number - 1].entrants]
    if bill.draw is None:
        return [(name, "") for name in names]
    return [
        (names[each], "")
        for each in bill.draw.remaining
        if not (is_for(call, "substitute") and bill.contenders[each].level)
    ]
