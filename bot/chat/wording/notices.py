"""Short public notices."""

from discord import ButtonStyle

from bot.chat import buttons
from bot.chat.message import Button, Message, to
from bot.chat.wording import status
from bot.chat.wording.text import bold, leader, mention, sentences, user_ids, when
from bot.service.absence import MISSES_BEFORE_RATED_FORFEIT
from bot.service.mailroom import NoticeMail
from bot.service.scene import Scene
from data.campaign import Hold, Motion, Phase
from data.posts import News
from words import lazy, listing, tr, trn

IM_BACK = Button(lazy("I'm back"), "room", ButtonStyle.primary)
ANNULLED = {
    News.OVERRULED: lazy(
        "This table no longer counts: an organiser has set its result, which `/tournament bracket` shows."
    ),
    News.VOID: lazy("This table no longer counts: a result before it was changed."),
    News.CANCELLED: lazy("This table no longer counts: the tournament was cancelled."),
}


def _fall(scene: Scene, seat: int, conqueror: int, round_: int) -> str:
    sentence = (
        lazy("💀 {player}, {enemy} took your capital in round {round}, and your realm has fallen.")
        if scene.rules.capitals
        else lazy("💀 {player}, {enemy} took your last territory in round {round}, and your realm has fallen.")
    )
    return sentence.format(player=mention(scene, seat), enemy=leader(scene, conqueror), round=round_)


def notice(mail: NoticeMail) -> Message:
    scene, seat, other, number = mail.scene, mail.notice.seat, mail.notice.other, mail.notice.number
    who, whom = leader(scene, seat), leader(scene, other)

    everyone = " ".join(mention(scene, each) for each in scene.present)

    def say(text: str, row: list[Button] | None = None, pinged: list[int] | None = None) -> Message:
        return Message(text, scene, [row or []], pings=user_ids(scene, pinged or []))

    match mail.notice.news:
        case News.PAUSED:
            return say(
                tr("⏸️ {leader} has paused the campaign. The clock stands still.", leader=who),
                [Button(tr("Resume"), "resume")],
            )
        case News.RESUMED:
            return say(
                sentences(tr("▶️ {leader} has resumed the campaign.", leader=who), status.waiting(scene)),
                pinged=scene.awaited,
            )
        case News.STAND_IN if scene.options.rated:
            text = tr(
                "💤 {player} has missed two turns. A stand-in holds the seat until they act again. Once this game "
                "counts for their rating, {misses} missed turns in a row forfeit it.",
                player=mention(scene, seat),
                misses=MISSES_BEFORE_RATED_FORFEIT,
            )
            return say(text, [IM_BACK], [seat])
        case News.STAND_IN:
            text = tr(
                "💤 {player} has missed two turns. A stand-in holds the seat until they act again.",
                player=mention(scene, seat),
            )
            return say(text, [IM_BACK], [seat])
        case News.AWAY:
            return say(tr("💤 {leader} is away. A stand-in holds the seat meanwhile.", leader=who), [IM_BACK])
        case News.BACK:
            return say(tr("👋 {leader} is back.", leader=who))
        case News.RESIGNED:
            player = bold(mail.person.name) if mail.person else who
            if scene.phase is Phase.OVER:
                return say("🏳️ " + tr("{player} has resigned.", player=player))
            if scene.table:
                return say("🏳️ " + tr("{player} has resigned. An AI leader takes over.", player=player))
            return say("🏳️ " + tr("{player} has resigned. {leader} takes over.", player=player, leader=who))
        case News.FALLEN:
            report = Button(tr("My report"), to("report", number), emoji="📋")
            return say(_fall(scene, seat, other, number), [report], [] if scene.phase is Phase.OVER else [seat])
        case News.REQUEST_LAPSED:
            return say(tr("The request for the seat of {leader} has lapsed, and no other seat is free.", leader=who))
        case News.LAST_WARNING:
            text = tr(
                "⚠️ {player} has missed two turns in a row. A third forfeits this table.", player=mention(scene, seat)
            )
            return say(text, [buttons.ORDERS], [seat])
        case News.FORFEITED if not scene.table:
            player = bold(mail.person.name) if mail.person else who
            return say(tr("🏳️ {player} has missed too many turns, and forfeits.", player=player))
        case News.FORFEITED:
            return say(tr("🏳️ {leader} forfeits this table.", leader=who))
        case News.OVERRULED | News.VOID | News.CANCELLED as news:
            return say(sentences(str(ANNULLED[news]), everyone), pinged=scene.present)
        case News.TABLE_PAUSED:
            return say(tr("⏸️ The tournament is paused. The clock stands still."))
        case News.TABLE_RESUMED:
            return say(
                sentences(tr("▶️ The tournament goes on."), status.waiting(scene) if scene.seen else None),
                pinged=scene.awaited,
            )
        case News.IDLE:
            # Translators: {when} is Discord's relative time, such as "in 2 hours".
            text = tr(
                "💤 Nobody has played here for a long while, so I will close this campaign {when}.", when=when(number)
            )
            return say(f"{text} {everyone}", [Button(tr("Keep it open"), "keep")], scene.present)
        case News.CLOSED_IDLE:
            return say(tr("This campaign is closed, since nobody was playing it."))
        case News.RESTORED:
            text = sentences(
                tr(
                    "⏪ The bot's data was restored from a backup, and this campaign is back at round {round}.",
                    round=number,
                ),
                everyone,
            )
            if Hold.HOST in scene.holds:
                return say(
                    sentences(text, tr("It is paused until a player resumes it.")),
                    [Button(tr("Resume"), "resume")],
                    scene.present,
                )
            return say(text, [buttons.ORDERS], scene.present)
        case News.NEW_HOST:
            return say(tr("{leader} is now the host.", leader=who))
        case News.APPLIED:
            if not (person := scene.applicants.get(seat)):
                return say(tr("Someone asked for the seat of {leader}.", leader=who))
            terms = ("admit", seat, person.user_id)
            row = [
                Button(tr("Let them in"), to(*terms, True), ButtonStyle.success),
                Button(tr("Refuse"), to(*terms, False)),
            ]
            return say(
                tr(
                    "{host}: {player} asks to take over {leader}.",
                    host=mention(scene, scene.host),
                    player=bold(person.name),
                    leader=who,
                ),
                row,
                [scene.host],
            )
        case News.ADMITTED:
            return say(
                tr("{player} has taken over a seat.", player=mention(scene, seat)),
                [buttons.ORDERS if scene.seen else buttons.READY],
                [seat],
            )
        case News.TURNED_DOWN:
            return say(tr("The host keeps {leader} in the game, so that seat is not free.", leader=who))
        case News.END_PROPOSED:
            if not (rest := scene.undecided.get(Motion.END)):
                return say(tr("{leader} proposed to end the campaign.", leader=who))
            text = tr(
                "{leader} proposes to end the campaign now, with places as they stand. It ends if {players} will "
                "agree this round.",
                leader=who,
                players=listing([mention(scene, each) for each in rest]),
            )
            return say(text, [Button(tr("Agree to end"), "end", ButtonStyle.danger)], rest)
        case News.SKIP_PROPOSED:
            late = listing([mention(scene, each) for each in scene.awaited])
            return say(
                tr("{leader} proposes to go on without {players}, if the others agree.", leader=who, players=late),
                [buttons.SKIP],
                scene.awaited,
            )
        case News.PACT_OFFERED:
            text = trn(
                "✉️ {leader} offers {partner} a pact of {count} round.",
                "✉️ {leader} offers {partner} a pact of {count} rounds.",
                number,
                leader=who,
                partner=mention(scene, other),
            )
            return say(text, buttons.answers(seat, number), [other])
        case News.PACT_MADE:
            return say(
                tr(
                    "🤝 {leader} and {partner} will not attack each other from the next round through round {round}.",
                    leader=who,
                    partner=whom,
                    round=number,
                )
            )
        case News.PACT_REFUSED:
            return say(tr("{partner} has refused a pact with {leader}.", partner=whom, leader=who))
        case News.PACT_NOTICE:
            return say(
                tr(
                    "📯 {leader} gives {partner} notice: their pact ends after round {round}.",
                    leader=who,
                    partner=mention(scene, other),
                    round=number,
                ),
                [],
                [other],
            )
