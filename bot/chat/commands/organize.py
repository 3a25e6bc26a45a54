"""/organize: opening a tournament, and stepping in."""

from functools import partial

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range
from msgspec.structs import replace

from bot.chat import admin_suggest, suggest, threads
from bot.chat.call import Call, slash
from bot.chat.commands.options import DIFFICULTIES, REASON, RULES, Reason, Text, fresh_seed, heir
from bot.chat.errors import Impossible, MissingPermissions
from bot.chat.message import Button, Message, to
from bot.chat.reading.names import find
from bot.chat.reading.players import find_player, names_of
from bot.chat.reading.times import read_length, read_moment, read_pace
from bot.chat.screens import audit, confirm
from bot.chat.taps import tap
from bot.chat.wording import tournaments
from bot.chat.wording.text import bold, count, described, lines, localised
from bot.service.damage import DamagedTournament
from bot.service.refusals import NoTournament, TournamentNotStarted, Unconfirmed
from bot.service.tournaments import entry
from bot.service.tournaments.bill import Bill
from data import atlas
from data.acts import Act, Deed
from data.contest import Terms
from data.rulesets import DEFAULT_RULES, rule_sets
from game.leaders.levels import DEFAULT_LEVEL
from game.rules import MAX_LEADERS
from game.tournament import Format, find_table
from words import listing, tr

organize = app_commands.Group(name="organize", description="Run a tournament (Manage Server or the game-master role)")


@organize.command(description="Open a tournament in this channel")
@app_commands.describe(
    name="What it is called",
    kind="How it is played",
    table="Players at a table (2); more only in single elimination and Swiss",
    map_name="Every table's map (the small one for two players, otherwise the world)",
    rules="The rule set",
    pace="Time per turn: 2m, 12h, 1 day or daily 20:00 UTC",
    round_limit="A table ends after this round at the latest",
    stages="In Swiss, how many rounds",
    starts=described("Start by itself after a check-in: 2h, 20:00 UTC or YYYY-MM-DD 20:00 UTC"),
    stage_every="Open the stages no closer together than this, such as 7 days",
)
@app_commands.rename(kind="format", map_name="map", round_limit="round-limit", stage_every="stage-every")
@app_commands.autocomplete(map_name=suggest.maps, pace=suggest.paces)
@app_commands.choices(kind=[Choice(name=localised(each.label), value=each.value) for each in Format], rules=RULES)
@slash
async def new(
    call: Call,
    name: Range[str, 1, 50],
    kind: str,
    table: Range[int, 2, MAX_LEADERS] = 2,
    map_name: Text | None = None,
    rules: str | None = None,
    pace: Text | None = None,
    round_limit: Range[int, 1, 150] | None = None,
    stages: int | None = None,
    starts: Text | None = None,
    stage_every: Text | None = None,
) -> Message:
    await call.require_admin()
    service, caller = call.service, call.caller
    await service.limits.check_channel(caller)
    _require_threads(call)
    usual = await service.servers.settings(caller.guild_id)
    timing = read_pace(pace) if pace else usual.pace
    if not timing.timed:
        raise Impossible("A tournament needs deadlines to run itself. Give a `pace`, such as `5m` or `1 day`.")
    begins = read_moment(starts, service.clock.now()) if starts else None
    terms = Terms(name, Format(kind), table, timing, stages, begins, read_length(stage_every) if stage_every else None)
    map_ = await call.find_map(map_name or usual.map or (atlas.SMALL_MAP if table == 2 else atlas.WORLD), fresh_seed())
    chosen = rule_sets()[rules or usual.rules or DEFAULT_RULES]
    bill = await service.tournaments.open(
        caller, terms, map_, replace(chosen, round_limit=round_limit or chosen.round_limit)
    )
    return Message(lines(f"Sign-up for {bold(name)} is open.", tournaments.terms(bill), *tournaments.lengths(bill)))


@organize.command(name="add-ai", description="Enter AI leaders")
@app_commands.describe(number="How many (1)", difficulty="How strong (normal)")
@app_commands.rename(number="count")
@app_commands.choices(difficulty=DIFFICULTIES)
@slash
async def add_ai(call: Call, number: Range[int, 1, 256] = 1, difficulty: str = DEFAULT_LEVEL) -> Message:
    action = partial(entry.add_ai, number=number, level=difficulty)
    bill = await call.service.tournaments.change((await _bill(call)).id, action)
    return Message(
        f"Added {count(number, f'{difficulty} AI leader')}. That makes {count(len(bill.contenders), 'entrant')}."
    )


@organize.command(description="Close sign-up and open the first tables")
@app_commands.describe(stages="In Swiss, another number of rounds than was announced")
@slash
async def start(call: Call, stages: Range[int, 1] | None = None) -> Message:
    bill = await _bill(call)
    try:
        return await start_tournament(call, bill.id, stages, confirmed=False)
    except Unconfirmed:
        late = listing([bold(each.name) for each in bill.contenders if not each.checked_in], most=20)
        question = tr("Check-in is still open. Start now, and leave out {players}?", players=late)
        start_anyway = Button(tr("Start without them"), to("start-tournament", bill.id, stages), ButtonStyle.danger)
        return Message(question, rows=[[start_anyway]])


@tap("start-tournament", timely=False)
async def start_tournament(call: Call, contest_id: int, stages: int | None, confirmed: bool = True) -> Message:
    await call.require_admin()
    bill = await call.service.tournaments.bill(call.caller, contest_id)
    bill = await call.service.tournaments.start(call.caller, bill.id, stages, confirmed)
    return Message(
        f"{bold(bill.terms.name)} has begun, with {count(len(bill.contenders), 'entrant')}. It runs itself now."
    )


@organize.command(description="Stop every table's clock, and open no more")
@app_commands.describe(reason=REASON)
@slash
async def pause(call: Call, reason: Reason = "") -> Message:
    return await confirm.at_once(call, _act(call, await _bill(call), Deed.PAUSE_TOURNAMENT, reason))


@organize.command(description="Go on after a pause")
@app_commands.describe(reason=REASON)
@slash
async def resume(call: Call, reason: Reason = "") -> Message:
    return await confirm.at_once(call, _act(call, await _bill(call), Deed.RESUME_TOURNAMENT, reason))


@organize.command(description="Bring a tournament to this channel, say when its own was deleted")
@app_commands.describe(name="Which", reason=REASON)
@app_commands.autocomplete(name=admin_suggest.tournaments)
@slash
async def move(call: Call, name: Text, reason: Reason = "") -> Message:
    await call.require_admin()
    _require_threads(call)
    bills = await call.service.tournaments.bills(call.caller)
    bill = bills[find(name, admin_suggest.tournament_names(bills), "tournament")]
    return await confirm.at_once(
        call, replace(_act(call, bill, Deed.MOVE_TOURNAMENT, reason), channel_id=call.caller.channel_id)
    )


@organize.command(description="Take an entrant out; they forfeit any table that they are at")
@app_commands.describe(player="Who", reason=REASON)
@app_commands.autocomplete(player=admin_suggest.entrants)
@slash
async def drop(call: Call, player: Text, reason: Reason = "") -> Message:
    bill = await _bill(call)
    name, subject = _subject(bill, player)
    return await confirm.ask(
        call,
        _act(call, bill, Deed.DROP, reason, **subject),
        f"Drop {name} for good?" if bill.draw else f"Take {name} off the list?",
    )


@organize.command(description="Give an entrant's place, results and table to someone else")
@app_commands.describe(player="Whose place", successor="Who gets it", reason=REASON)
@app_commands.rename(successor="with")
@app_commands.autocomplete(player=admin_suggest.entrants)
@slash
async def substitute(call: Call, player: Text, successor: discord.User, reason: Reason = "") -> Message:
    bill = await _bill(call)
    name, subject = _subject(bill, player)
    act = _act(call, bill, Deed.SUBSTITUTE, reason, **subject, **heir(successor))
    return await confirm.ask(
        call, act, f"Give the place of {name} to {bold(successor.display_name)}? A table under way is then unrated."
    )


@organize.command(description="Set or overrule a table's result")
@app_commands.describe(table="Its number", places="The winner, or the top places in order with commas", reason=REASON)
@app_commands.autocomplete(places=admin_suggest.entrants)
@slash
async def result(call: Call, table: int, places: Range[str, 1, 300], reason: Reason = "") -> Message:
    bill = await _bill(call)
    if bill.draw is None:
        raise TournamentNotStarted
    seated, names = find_table(bill.draw, table).entrants, names_of(bill.contenders)
    here = [names[entrant] for entrant in seated]
    typed = [places] if places in here else places.split(",")
    leaders = [seated[find(each, here, f"player at table {table}")] for each in typed]
    act = _act(call, bill, Deed.RESULT, reason, number=table, detail=" ".join(map(str, leaders)))
    later = " Later tables that no longer follow from it are played again." * bill.terms.format.eliminates
    top = ", ".join(f"{place}. {bold(names[each])}" for place, each in enumerate(leaders, 1))
    question = f"Make the result of table {table}: {top}?"
    return await confirm.ask(call, act, f"{question} Its own game stops counting, also for ratings.{later}")


@organize.command(description="Call the tournament off; finished tables stay rated")
@app_commands.describe(reason=REASON)
@slash
async def cancel(call: Call, reason: Reason = "") -> Message:
    try:
        bill = await _bill(call)
    except DamagedTournament as damaged:
        return await confirm.ask_to_close(call, damaged, reason)
    except NoTournament:
        if stranded := await call.service.damage.tournaments(call.caller.guild_id):  # its channel may be gone
            return await confirm.ask_to_close(call, stranded[0], reason)
        raise
    question = f"Cancel {bold(bill.terms.name)}? Its open tables close with no result."
    return await confirm.ask(call, _act(call, bill, Deed.CANCEL, reason), question)


@organize.command(name="audit", description="For a dispute: when each order came in at a table, and when I was down")
@app_commands.describe(table="Its number")
@slash
async def show_audit(call: Call, table: int) -> Message:
    return await audit.audit(call, None, table)


async def _bill(call: Call) -> Bill:
    await call.require_admin()
    return await call.service.tournaments.bill(call.caller)


def _require_threads(call: Call) -> None:
    channel = call.interaction.channel
    if not isinstance(channel, discord.TextChannel) or channel.is_news():
        raise Impossible("A tournament needs an ordinary text channel, where I can make a thread for each table.")
    for in_thread in False, True:
        threads.require_permissions(call.interaction, in_thread)
    if not call.interaction.app_permissions.create_public_threads:
        raise MissingPermissions(["Create Public Threads"])


def _subject(bill: Bill, typed: str) -> tuple[str, dict[str, object]]:
    found = bill.contenders[find_player(typed, bill.contenders, "entrant")]
    if found.person:
        return bold(found.name), {"subject_id": found.person.user_id, "subject_name": found.name}
    return bold(found.name), {"detail": found.name}


def _act(call: Call, bill: Bill, deed: Deed, reason: str, **more: object) -> Act:
    return call.service.admin.draft(
        call.caller, deed, tournament_id=bill.id, channel_id=bill.channel_id, reason=reason, **more
    )
