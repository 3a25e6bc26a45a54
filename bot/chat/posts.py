"""What the channel gets."""

from discord import ButtonStyle
from msgspec.structs import replace

from bot.chat import buttons, pictures
from bot.chat.message import Button, Message, to
from bot.chat.screens.board import bulletin, check_in_button
from bot.chat.screens.lobby import lobby_message
from bot.chat.wording import acts, lessons, news, notices, status
from bot.chat.wording.pacts import pact_news
from bot.chat.wording.text import lines, mention, user, user_ids, when
from bot.service.mailroom import (
    ActMail,
    EndingMail,
    LobbyMail,
    Mail,
    NoticeMail,
    ReminderMail,
    SubstituteMail,
    TournamentMail,
    TurnMail,
)
from bot.service.scene import Scene
from bot.service.tournaments.entry import CALLED_AT_ONCE
from data.campaign import Phase
from data.contest import ContestPhase
from words import lazy, listing, tr

MOST_OFFERS = 3  # rows of buttons; the Pacts screen has them all
ORDERS = Button(lazy("Orders"), "orders", ButtonStyle.primary, "⚔️")


async def compose(mail: Mail) -> Message:
    match mail:
        case LobbyMail():
            return await lobby_message(mail.scene)
        case TurnMail():
            return await _turn(mail)
        case ReminderMail():
            return _reminder(mail.scene, mail.seats)
        case EndingMail():
            return await _ending(mail)
        case NoticeMail():
            return notices.notice(mail)
        case ActMail():
            return acts.announcement(mail)
        case TournamentMail():
            return await bulletin(mail.bill, mail.post.bulletin, mail.post.number)
        case SubstituteMail():
            return _bare(_essentials(mail))


def plainer(message: Message) -> Message | None:
    """For a post that Discord refused: without its pictures, and then without any name that a filter could dislike."""
    if message.picture or message.panel_picture:
        return replace(message, picture=None, panel_picture=None)
    bare = _bare(message)
    return None if bare.text == message.text else bare


def _bare(message: Message) -> Message:
    scene = message.scene
    text = lines(
        tr("There is news of this game that I could not post. `/status` shows how things stand.")
        if scene
        else tr("There is news that I could not post. `/status` shows a game, and `/tournament bracket` a tournament."),
        tr("Deadline: {moment}.", moment=when(scene.deadline)) if scene and scene.deadline else None,
        " ".join(user(each) for each in message.pings if each > 0),
    )
    return replace(message, text=text, panel="")


def _essentials(mail: SubstituteMail) -> Message:
    """Whom to call, and the buttons that they need."""
    scene, bill = mail.scene, mail.bill
    if bill and bill.phase is ContestPhase.CHECK_IN:
        late = [each.person.user_id for each in bill.contenders if each.person and not each.checked_in]
        return Message("", rows=[[check_in_button(bill)]], pings=late[:CALLED_AT_ONCE])
    if scene is None:
        return Message("")
    if scene.phase is Phase.RUNNING:
        return Message("", scene, [[ORDERS, buttons.DONE]], pings=user_ids(scene, scene.awaited))
    waits = scene.phase is Phase.LOBBY and scene.table
    return Message("", scene, [[buttons.READY] if waits else []], pings=user_ids(scene, scene.present))


async def _turn(mail: TurnMail) -> Message:
    scene, report, view = mail.scene, mail.report, mail.scene.view
    awaited = [seat for seat in scene.awaited if seat in scene.present]
    novice = any(scene.leaders[seat].novice for seat in awaited)
    # Someone playing alone with no deadline is already looking; the first ping brings them into the thread.
    watching = view.seat is not None and not scene.options.pace.timed and view.round > 1
    text = lines(
        f"## {status.heading(scene)}",
        *([status.settings(scene), lessons.allowances(scene)] if view.round == 1 else []),
        tr("Your turn, {player}.", player=mention(scene, view.seat))
        if view.seat is not None and not scene.deadline
        else status.waiting(scene),
        *(
            tr("{player}, your realm has fallen.", player=mention(scene, fall.seat))
            for fall in report.falls
            if scene.leaders[fall.seat].person
        ),
        lessons.tip(scene.rules, view.round) if novice else None,
    )
    picture, sheet = await pictures.of_round(scene, view, report.battles)
    last_report = [Button(tr("My report"), to("report", view.round - 1), emoji="📋")] if view.round > 1 else []
    return Message(
        text,
        scene,
        [[ORDERS, *last_report, buttons.DONE], *_answers(scene)],
        picture,
        lines(news.story(scene, report, mail.declarations), pact_news(scene, report.pact_moves), *status.pacts(scene)),
        sheet,
        [] if watching else user_ids(scene, [*awaited, *(fall.seat for fall in report.falls)]),
    )


def _answers(scene: Scene) -> list[list[Button]]:
    """To the AI leaders' open offers to humans. A button acts for whoever taps it."""
    offers = (each for each in scene.view.offers if scene.leaders[each.partner].person)
    terms = dict.fromkeys((each.proposer, each.rounds) for each in offers if scene.leaders[each.proposer].level)
    return [buttons.answers(proposer, rounds, scene.leaders[proposer].name) for proposer, rounds in terms][:MOST_OFFERS]


def _reminder(scene: Scene, seats: list[int]) -> Message:
    players, round_ = listing([mention(scene, seat) for seat in seats]), scene.view.round
    text = (
        # Translators: {when} is Discord's relative time, such as "in 2 hours".
        tr(
            "⏰ {players}: your turn in round {round} ends {when}.",
            players=players,
            round=round_,
            when=when(scene.deadline),
        )
        if scene.deadline
        else tr("⏰ {players}: your turn in round {round} is waiting.", players=players, round=round_)
    )
    return Message(text, scene, [[ORDERS, buttons.DONE]], pings=user_ids(scene, seats))


async def _ending(mail: EndingMail) -> Message:
    scene, last = mail.scene, mail.last
    winners = last.view.result.winners if last.view.result else []
    boasts = [news.quote(scene, seat, "win", seat) for seat in winners if news.speaks(scene, seat)]
    everyone = [person.user_id for person in mail.people]
    return Message(
        lines(
            tr("## The campaign is over"),
            status.waiting(scene),
            *boasts[:1],
            " ".join(user(each) for each in everyone if each > 0),
        ),
        scene,
        [
            [
                *[buttons.REMATCH] * (not scene.table),
                buttons.REPLAY,
                Button(tr("My report"), to("report", last.view.round), emoji="📋"),
            ]
        ],
        await pictures.optional(pictures.ending(scene, mail.chapters))
        if mail.chapters and not status.is_deserted(scene)
        else None,
        status.standings(scene),
        await pictures.optional(pictures.overview(scene, last.view, last.report.battles)),
        everyone,
    )
