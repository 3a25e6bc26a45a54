"""What the channel gets."""

from discord import ButtonStyle

from bot.chat import buttons, pictures
from bot.chat.message import Button, Message, to
from bot.chat.screens.board import bulletin
from bot.chat.screens.lobby import lobby_message
from bot.chat.wording import acts, lessons, news, notices, status
from bot.chat.wording.text import lines, listing, mention, user, user_ids, when
from bot.service.mailroom import (
    ActMail,
    EndingMail,
    LobbyMail,
    Mail,
    NoticeMail,
    ReminderMail,
    TournamentMail,
    TurnMail,
)
from bot.service.scene import Scene

ORDERS = Button("Orders", "orders", ButtonStyle.primary, "⚔️")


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


async def _turn(mail: TurnMail) -> Message:
    scene, report, view = mail.scene, mail.report, mail.scene.view
    awaited = [seat for seat in scene.awaited if seat in scene.present]
    novice = any(scene.leaders[seat].novice for seat in awaited)
    # Someone playing alone with no deadline is already looking; the first ping brings them into the thread.
    watching = view.seat is not None and not scene.options.pace.timed and view.round > 1
    text = lines(
        f"## {status.heading(scene)}",
        *([status.settings(scene), lessons.allowances(scene)] if view.round == 1 else []),
        f"Your turn, {mention(scene, view.seat)}."
        if view.seat is not None and not scene.deadline
        else status.waiting(scene),
        *(
            f"{mention(scene, fall.seat)}, your realm has fallen."
            for fall in report.falls
            if scene.leaders[fall.seat].person
        ),
        lessons.tip(scene.rules, view.round) if novice else None,
    )
    picture, sheet = await pictures.of_round(scene, view, report.battles)
    last_report = [Button("My report", to("report", view.round - 1), emoji="📋")] if view.round > 1 else []
    return Message(
        text,
        scene,
        [[ORDERS, *last_report, buttons.DONE]],
        picture,
        lines(news.story(scene, report, mail.declarations), *status.pacts(scene)),
        sheet,
        [] if watching else user_ids(scene, [*awaited, *(fall.seat for fall in report.falls)]),
    )


def _reminder(scene: Scene, seats: list[int]) -> Message:
    ends = f" ends {when(scene.deadline)}" if scene.deadline else " is waiting"
    text = f"⏰ {listing([mention(scene, seat) for seat in seats])}: your turn in round {scene.view.round}{ends}."
    return Message(text, scene, [[ORDERS, buttons.DONE]], pings=user_ids(scene, seats))


async def _ending(mail: EndingMail) -> Message:
    scene, last = mail.scene, mail.chapters[-1]
    winners = last.view.result.winners if last.view.result else []
    boasts = [news.quote(scene, seat, "win", seat) for seat in winners if news.speaks(scene, seat)]
    everyone = [person.user_id for person in mail.people]
    return Message(
        lines(
            "## The campaign is over",
            status.waiting(scene),
            *boasts[:1],
            " ".join(user(each) for each in everyone if each > 0),
        ),
        scene,
        [
            [
                *[buttons.REMATCH] * (not scene.table),
                buttons.REPLAY,
                Button("My report", to("report", last.view.round), emoji="📋"),
            ]
        ],
        None if status.is_deserted(scene) else await pictures.ending(scene, mail.chapters),
        status.standings(scene),
        await pictures.overview(scene, last.view, last.report.battles),
        everyone,
    )
