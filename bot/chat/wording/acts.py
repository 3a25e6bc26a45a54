"""Admins' and organisers' acts in words: the question, the announcement and the log."""

from bot.chat.message import Message
from bot.chat.wording.settings import change_in_words
from bot.chat.wording.text import bold, duration, lines, plain, user, when
from bot.service.mailroom import ActMail
from data.acts import Act, Deed


def deed(act: Act) -> str:
    """In the past tense, with no subject."""
    if act.deed is Deed.SETTINGS:
        return f"changed the server's settings: {change_in_words(act.detail)}"
    subject = user(act.subject_id) if act.subject_id else bold(act.detail)
    successor = user(act.successor_id or 0)
    return {
        Deed.PAUSE: "paused the game",
        Deed.RESUME: "resumed the game",
        Deed.MOVE: "moved the game to this channel, and resumed it",
        Deed.SKIP: "ended the turn without those who were awaited",
        Deed.EXTEND: f"extended the deadline by {duration(act.number)}",
        Deed.KICK: f"removed {subject} from the game",
        Deed.REPLACE: f"gave the seat of {subject} to {successor}",
        Deed.ROLLBACK: f"rolled the game back to the start of round {act.number}, with fresh dice and unrated",
        Deed.END: "ended the game",
        Deed.MAP_ADD: f"added the map {subject}",
        Deed.MAP_REMOVE: f"removed the map {subject}",
        Deed.PAUSE_TOURNAMENT: "paused the tournament",
        Deed.RESUME_TOURNAMENT: "resumed the tournament",
        Deed.MOVE_TOURNAMENT: "moved the tournament to this channel",
        Deed.DROP: f"dropped {subject} from the tournament",
        Deed.SUBSTITUTE: f"gave the tournament place of {subject} to {successor}",
        Deed.RESULT: f"set the result of table {act.number}",
        Deed.CANCEL: "cancelled the tournament",
    }[act.deed]


def _reason(act: Act) -> str:
    return f" Reason: “{plain(act.reason)}”" if act.reason else ""


def announcement(mail: ActMail) -> Message:
    act, winner = mail.act, None
    if act.deed is Deed.RESULT and mail.bill:
        winner = f"First place goes to {bold(mail.bill.contenders[int(act.detail.split()[0])].name)}."
    text = lines(f"🛠️ {user(act.user_id)} {deed(act)}.{_reason(act)}", winner)
    return Message(text, pings=[each for each in (act.subject_id, act.successor_id) if each])


def log_line(act: Act) -> str:
    where = f"game {act.campaign_id} · " if act.campaign_id else ""
    return f"{user(act.user_id)} {deed(act)}.{_reason(act)}\n-# {where}<#{act.channel_id}> · {when(act.at, 'f')}"
