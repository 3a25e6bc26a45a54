"""Short public notices."""

from discord import ButtonStyle

from bot.chat import buttons
from bot.chat.message import Button, Message, to
from bot.chat.wording import status
from bot.chat.wording.text import bold, count, leader, listing, mention, user_ids, when
from bot.service.mailroom import NoticeMail
from bot.service.scene import Scene
from data.campaign import Hold, Motion, Phase
from data.posts import News
from words import lazy, tr

IM_BACK = Button("I'm back", "room", ButtonStyle.primary)
ANNULLED = {
    News.OVERRULED: "an organiser has set its result, which `/tournament bracket` shows",
    News.VOID: "a result before it was changed",
    News.CANCELLED: "the tournament was cancelled",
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
            return say(f"⏸️ {who} has paused the campaign. The clock stands still.", [Button("Resume", "resume")])
        case News.RESUMED:
            return say(f"▶️ {who} has resumed the campaign. {status.waiting(scene)}", pinged=scene.awaited)
        case News.STAND_IN:
            text = f"💤 {mention(scene, seat)} has missed two turns. A stand-in holds the seat until they act again."
            return say(text, [IM_BACK], [seat])
        case News.AWAY:
            return say(f"💤 {who} is away. A stand-in holds the seat meanwhile.", [IM_BACK])
        case News.BACK:
            return say(f"👋 {who} is back.")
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
            text = f"⚠️ {mention(scene, seat)} has missed two turns in a row. A third forfeits this table."
            return say(text, [buttons.ORDERS], [seat])
        case News.FORFEITED:
            return say(f"🏳️ {who} forfeits this table.")
        case News.OVERRULED | News.VOID | News.CANCELLED as news:
            return say(f"This table no longer counts: {ANNULLED[news]}. {everyone}", pinged=scene.present)
        case News.TABLE_PAUSED:
            return say("⏸️ The tournament is paused. The clock stands still.")
        case News.TABLE_RESUMED:
            return say(f"▶️ The tournament goes on. {status.waiting(scene) if scene.seen else ''}", pinged=scene.awaited)
        case News.IDLE:
            text = f"💤 Nobody has played here for a long while, so I will close this campaign {when(number)}."
            return say(f"{text} {everyone}", [Button("Keep it open", "keep")], scene.present)
        case News.CLOSED_IDLE:
            return say("This campaign is closed, since nobody was playing it.")
        case News.RESTORED:
            text = (
                f"⏪ The bot's data was restored from a backup, and this campaign is back at round {number}. {everyone}"
            )
            if Hold.HOST in scene.holds:
                return say(
                    f"{text} It is paused until a player resumes it.", [Button("Resume", "resume")], scene.present
                )
            return say(text, [buttons.ORDERS], scene.present)
        case News.NEW_HOST:
            return say(f"{who} is now the host.")
        case News.APPLIED:
            if not (person := scene.applicants.get(seat)):
                return say(f"Someone asked for the seat of {who}.")
            terms = ("admit", seat, person.user_id)
            row = [Button("Let them in", to(*terms, True), ButtonStyle.success), Button("Refuse", to(*terms, False))]
            return say(f"{mention(scene, scene.host)}: {bold(person.name)} asks to take over {who}.", row, [scene.host])
        case News.ADMITTED:
            return say(
                f"{mention(scene, seat)} has taken over a seat.",
                [buttons.ORDERS if scene.seen else buttons.READY],
                [seat],
            )
        case News.TURNED_DOWN:
            return say(f"The host keeps {who} in the game, so that seat is not free.")
        case News.END_PROPOSED:
            if not (rest := scene.undecided.get(Motion.END)):
                return say(tr("{leader} proposed to end the campaign.", leader=who))
            text = f"{who} proposes to end the campaign now, with places as they stand. It ends if "
            text += f"{listing([mention(scene, each) for each in rest])} will agree this round."
            return say(text, [Button("Agree to end", "end", ButtonStyle.danger)], rest)
        case News.SKIP_PROPOSED:
            late = listing([mention(scene, each) for each in scene.awaited])
            return say(f"{who} proposes to go on without {late}, if the others agree.", [buttons.SKIP], scene.awaited)
        case News.PACT_OFFERED:
            text = f"✉️ {who} offers {mention(scene, other)} a pact of {count(number, 'round')}."
            return say(text, buttons.answers(seat, number), [other])
        case News.PACT_MADE:
            return say(f"🤝 {who} and {whom} will not attack each other from the next round through round {number}.")
        case News.PACT_REFUSED:
            return say(f"{whom} has refused a pact with {who}.")
        case News.PACT_NOTICE:
            return say(
                f"📯 {who} gives {mention(scene, other)} notice: their pact ends after round {number}.", [], [other]
            )
