"""What the channel gets."""

from discord import ButtonStyle
from msgspec.structs import replace

from bot.chat import buttons, pictures
from bot.chat.message import Button, Message, to, without_pictures
from bot.chat.screens.concession import CONCEDE, invitation, who_may_concede
from bot.chat.screens.lobby import lobby_message
from bot.chat.screens.tournament_board import announcement_post, check_in_button
from bot.chat.wording import lessons
from bot.chat.wording.game import news, notices, status
from bot.chat.wording.game.pacts import pact_news
from bot.chat.wording.server import admin_actions
from bot.chat.wording.text import lines, mention, user, user_ids, when
from bot.service.campaign.view import CampaignView
from bot.service.queries.outbox import (
    AdminActionPostView,
    EndingPostView,
    FallbackPostView,
    LobbyPostView,
    NoticePostView,
    PostView,
    ReminderPostView,
    TournamentPostView,
    TurnPostView,
)
from bot.service.tournaments.entry import CALLED_AT_ONCE
from data.campaign import Phase
from data.tournament import TournamentPhase
from words import lazy, listing, tr

MOST_OFFERS = 3  # rows of buttons; the Pacts screen has them all
ORDERS = Button(lazy("Orders"), "orders", ButtonStyle.primary, "⚔️")


async def compose(post_view: PostView) -> Message:
    match post_view:
        case LobbyPostView():
            return await lobby_message(post_view.campaign)
        case TurnPostView():
            return await _turn(post_view)
        case ReminderPostView():
            return _reminder(post_view.campaign, post_view.seats)
        case EndingPostView():
            return await _ending(post_view)
        case NoticePostView():
            return notices.notice(post_view)
        case AdminActionPostView():
            return admin_actions.announcement(post_view)
        case TournamentPostView():
            return await announcement_post(post_view.tournament, post_view.post.news, post_view.post.number)
        case FallbackPostView():
            return _bare(_essentials(post_view))


def simplified(message: Message) -> Message | None:
    """For a post that Discord refused: without its pictures, and then without any name that a filter could dislike."""
    if message.pictures:
        return without_pictures(message)
    bare = _bare(message)
    return None if bare.text == message.text else bare


def _bare(message: Message) -> Message:
    campaign = message.campaign
    text = lines(
        tr("There is news of this game that I could not post. `/status` shows how things stand.")
        if campaign
        else tr("There is news that I could not post. `/status` shows a game, and `/tournament bracket` a tournament."),
        tr("Deadline: {moment}.", moment=when(campaign.deadline)) if campaign and campaign.deadline else None,
        " ".join(user(each) for each in message.pings if each > 0),
    )
    return replace(message, text=text, panel="")


def _essentials(post_view: FallbackPostView) -> Message:
    """Whom to call, and the buttons that they need."""
    campaign, tournament = post_view.campaign, post_view.tournament
    if tournament and tournament.phase is TournamentPhase.CHECK_IN:
        late = [each.person.user_id for each in tournament.entrants if each.person and not each.checked_in]
        return Message("", rows=[[check_in_button(tournament)]], pings=late[:CALLED_AT_ONCE])
    if campaign is None:
        return Message("")
    if campaign.phase is Phase.RUNNING:
        return Message("", campaign, [[ORDERS, buttons.DONE]], pings=user_ids(campaign, campaign.awaited))
    waits = campaign.phase is Phase.LOBBY and campaign.table
    return Message("", campaign, [[buttons.READY] if waits else []], pings=user_ids(campaign, campaign.present))


async def _turn(post_view: TurnPostView) -> Message:
    campaign, report, view = post_view.campaign, post_view.report, post_view.campaign.view
    awaited = [seat for seat in campaign.awaited if seat in campaign.present]
    novice = any(campaign.leaders[seat].novice for seat in awaited)
    # Someone playing alone with no deadline is already looking; the first ping brings them into the thread.
    watching = view.seat is not None and not campaign.options.pace.timed and view.round > 1
    beaten = who_may_concede(campaign)
    text = lines(
        f"## {status.heading(campaign)}",
        *([status.settings(campaign), lessons.allowances(campaign)] if view.round == 1 else []),
        tr("Your turn, {player}.", player=mention(campaign, view.seat))
        if view.seat is not None and not campaign.deadline
        else status.waiting(campaign),
        *(
            tr("{player}, your realm has fallen.", player=mention(campaign, fall.seat))
            for fall in report.falls
            if campaign.leaders[fall.seat].person
        ),
        invitation(campaign, beaten),
        lessons.tip(campaign.rules, view.round) if novice else None,
        status.order_of_play(campaign),
    )
    picture, sheet = await pictures.of_round(campaign, view, report.battles)
    last_report = [Button(tr("My report"), to("report", view.round - 1), emoji="📋")] if view.round > 1 else []
    return Message(
        text,
        campaign,
        [[ORDERS, *last_report, buttons.DONE], *_answers(campaign), [CONCEDE] * bool(beaten)],
        picture,
        [
            lines(
                news.story(campaign, report, post_view.declarations),
                pact_news(campaign, report.pact_moves),
                *status.pacts(campaign),
            ),
            sheet,
        ],
        [] if watching else user_ids(campaign, [*awaited, *(fall.seat for fall in report.falls)]),
    )


def _answers(campaign: CampaignView) -> list[list[Button]]:
    """To the AI leaders' open offers to humans. A button acts for whoever taps it."""
    offers = (each for each in campaign.view.offers if campaign.leaders[each.partner].person)
    terms = dict.fromkeys((each.proposer, each.rounds) for each in offers if campaign.leaders[each.proposer].level)
    return [buttons.answers(proposer, rounds, campaign.leaders[proposer].name) for proposer, rounds in terms][
        :MOST_OFFERS
    ]


def _reminder(campaign: CampaignView, seats: list[int]) -> Message:
    players, round_ = listing([mention(campaign, seat) for seat in seats]), campaign.view.round
    text = (
        # Translators: {when} is Discord's relative time, such as "in 2 hours".
        tr(
            "⏰ {players}: your turn in round {round} ends {when}.",
            players=players,
            round=round_,
            when=when(campaign.deadline),
        )
        if campaign.deadline
        else tr("⏰ {players}: your turn in round {round} is waiting.", players=players, round=round_)
    )
    return Message(text, campaign, [[ORDERS, buttons.DONE]], pings=user_ids(campaign, seats))


async def _ending(post_view: EndingPostView) -> Message:
    campaign, last = post_view.campaign, post_view.last
    winners = last.view.result.winners if last.view.result else []
    boasts = [news.quote(campaign, seat, "win", seat) for seat in winners if news.speaks(campaign, seat)]
    everyone = [person.user_id for person in post_view.people]
    return Message(
        lines(
            tr("## The campaign is over"),
            status.waiting(campaign),
            *boasts[:1],
            " ".join(user(each) for each in everyone if each > 0),
        ),
        campaign,
        [
            [
                *[buttons.REMATCH] * (not campaign.table),
                buttons.REPLAY,
                Button(tr("My report"), to("report", last.view.round), emoji="📋"),
            ]
        ],
        await pictures.optional(pictures.ending(campaign, post_view.round_views))
        if post_view.round_views and not status.is_deserted(campaign)
        else None,
        [
            status.standings(campaign),
            await pictures.optional(pictures.overview(campaign, last.view, last.report.battles)),
        ],
        everyone,
    )
