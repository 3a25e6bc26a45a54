"""The lobby's message and its buttons."""

from functools import partial

from discord import ButtonStyle
from msgspec.structs import replace

from bot.chat import buttons, pictures
from bot.chat.call import Call
from bot.chat.message import Button, Message, Row, to
from bot.chat.routing.taps import tap
from bot.chat.wording.game import status
from bot.chat.wording.text import leader, lines, mention, sentences, user_ids, when
from bot.chat.wording.times import next_deadline
from bot.service.campaign.seating import lobby
from bot.service.campaign.seating.absence import MISSES_BEFORE_FORFEIT
from bot.service.campaign.view import CampaignView
from bot.service.service import Action
from bot.service.tournaments import tables
from data.campaign import Motion, Phase, TableOf
from game.engine.start import most_leaders
from words import listing, tr, trn


async def lobby_message(campaign: CampaignView) -> Message:
    if campaign.table:
        return await _table_message(campaign, campaign.table)
    seats = lines(*(leader(campaign, seat) + status.role(campaign, seat) for seat in range(len(campaign.leaders))))
    if campaign.phase is not Phase.LOBBY:
        ended = tr("### The campaign has begun") if campaign.seen else tr("### This lobby was closed")
        return Message(lines(ended, status.terms(campaign)), panel=seats)
    leaders, invited = len(campaign.leaders), [seat for seat, each in enumerate(campaign.leaders) if each.invited]
    rows: list[Row] = [
        [Button(tr("Join"), "join", ButtonStyle.primary), Button(tr("Leave"), "leave"), *_ranking(campaign)],
        [
            Button(tr("Team {number}", number=team + 1), to("team", team))
            for team in range(campaign.options.teams.to_pick)
        ],
        [
            Button(tr("Settings"), "lobby-game", emoji="⚙️"),
            Button(tr("Pace"), "lobby-pace", emoji="⏱️"),
            Button(tr("Rules"), "rules", emoji="📜"),
        ],
        [
            Button(tr("Add AI"), to("add-ai", leaders)),
            *(
                [Button(tr("Remove AI"), to("remove-ai", leaders))]
                if any(each.level for each in campaign.leaders)
                else []
            ),
            Button(tr("Start without them"), to("start", True))
            if invited
            else Button(tr("Start"), "start", ButtonStyle.success),
        ],
    ]
    text = lines(
        tr("### A campaign is gathering"),
        status.terms(campaign),
        next_deadline(campaign.options.pace, campaign.opened_at),
        status.invitation(campaign, invited),
    )
    room = most_leaders(campaign.map.board, campaign.rules)
    panel = lines(
        seats,
        _unranked(campaign),
        trn(
            "-# {taken} of {count} seat taken. The host starts the game.",
            "-# {taken} of {count} seats taken. The host starts the game.",
            room,
            taken=leaders,
        ),
    )
    return Message(
        text,
        campaign,
        rows,
        await pictures.optional(pictures.preview(campaign.map)),
        panel,
        pings=user_ids(campaign, invited),
    )


def _ranking(campaign: CampaignView) -> list[Button]:
    return [buttons.RANK_HOMES] if campaign.homes else []


def _unranked(campaign: CampaignView) -> str | None:
    if not (campaign.homes and campaign.unranked):
        return None
    players = listing([leader(campaign, seat) for seat in campaign.unranked])
    return tr("🏰 Yet to rank the homes, or else take what is left: {players}", players=players)


def _table_start(campaign: CampaignView) -> str:
    if campaign.paused:
        return status.pause(campaign.pauses)
    if not campaign.deadline:
        return tr("The clock starts when everyone has tapped **Ready**.")
    # Translators: {when} is Discord's relative time, such as "in 2 hours".
    return tr(
        "The clock starts when everyone has tapped **Ready**, or {when} at the latest.", when=when(campaign.deadline)
    )


async def _table_message(campaign: CampaignView, table: TableOf) -> Message:
    waits, ready = campaign.phase is Phase.LOBBY, campaign.votes.get(Motion.READY, set())
    late = [seat for seat in campaign.present if waits and seat not in ready]
    seats = (
        mention(campaign, seat) + status.role(campaign, seat) + " ✅" * (waits and seat not in late)
        for seat in range(len(campaign.leaders))
    )
    text = lines(
        tr("### Table {number} · {title}", number=table.number, title=table.title),
        status.terms(campaign),
        *seats,
        _unranked(campaign),
        _table_start(campaign) if waits else None,
        sentences(
            trn(
                "-# Miss {count} turn and you forfeit.",
                "-# Miss {count} turns in a row and you forfeit.",
                MISSES_BEFORE_FORFEIT,
            ),
            tr(
                "After round {round}, places go by territories, economy, men, then seed.",
                round=campaign.rules.round_limit,
            ),
        ),
    )
    if not waits:
        return Message(text)
    return Message(
        text,
        campaign,
        [[buttons.READY, *_ranking(campaign)]],
        await pictures.optional(pictures.preview(campaign.map)),
        pings=user_ids(campaign, late),
    )


async def change_lobby(call: Call, action: Action) -> Message:
    await call.speak_publicly()
    return replace(await lobby_message((await call.act(action)).campaign), replaces_public=True)


@tap("join", timely=False)
async def join(call: Call) -> Message:
    await call.service.limits.check_may_join(call.caller, (await call.campaign()).id)
    return await change_lobby(call, partial(lobby.join, novice=await call.service.is_novice(call.caller)))


@tap("leave", timely=False)
async def leave(call: Call) -> Message:
    return await change_lobby(call, lobby.leave)


@tap("team", timely=False)
async def pick_team(call: Call, team: int) -> Message:
    return await change_lobby(call, partial(lobby.pick_team, team=team))


@tap("add-ai", timely=False)
async def add_ai(call: Call, leaders: int) -> Message:
    return await change_lobby(call, partial(lobby.add_ai, leaders=leaders))


@tap("remove-ai", timely=False)
async def remove_ai(call: Call, leaders: int) -> Message:
    return await change_lobby(call, partial(lobby.remove_ai, leaders=leaders))


@tap("start", timely=False)
async def start(call: Call, without_invited: bool = False) -> Message:
    return await change_lobby(call, partial(lobby.start_game, without_invited=without_invited))


@tap("table-ready", timely=False)
async def get_ready(call: Call) -> Message:
    return await change_lobby(call, tables.get_ready)
