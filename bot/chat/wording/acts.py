"""Admins' and organisers' acts in words: the question, the announcement and the log."""

from bot.chat.message import Message
from bot.chat.reading.players import names_of
from bot.chat.wording.settings import change_in_words
from bot.chat.wording.text import bold, lines, named, plain, when
from bot.service.mailroom import ActMail
from bot.service.tournaments.bill import Bill
from data.acts import Act, Deed
from words import duration, tr


def deed(act: Act) -> str:
    """Who did what, as a sentence."""
    who = named(act.user_id, act.user_name)
    if act.deed is Deed.SETTINGS:
        return tr("{who} changed the server's settings: {changes}.", who=who, changes=change_in_words(act.detail))
    subject = named(act.subject_id, act.subject_name) if act.subject_id else bold(act.detail)
    successor = named(act.successor_id or 0, act.successor_name)
    return {
        Deed.PAUSE: tr("{who} paused the game.", who=who),
        Deed.RESUME: tr("{who} resumed the game.", who=who),
        Deed.MOVE: tr("{who} moved the game to this channel, and resumed it.", who=who),
        Deed.SKIP: tr("{who} ended the turn without those who were awaited.", who=who),
        Deed.EXTEND: tr("{who} extended the deadline by {length}.", who=who, length=duration(act.number)),
        Deed.KICK: tr("{who} removed {player} from the game.", who=who, player=subject),
        Deed.REPLACE: tr(
            "{who} gave the seat of {player} to {successor}.", who=who, player=subject, successor=successor
        ),
        Deed.ROLLBACK: tr(
            "{who} rolled the game back to the start of round {round}, with fresh dice and unrated.",
            who=who,
            round=act.number,
        ),
        Deed.END: tr("{who} ended the game.", who=who),
        Deed.MAP_ADD: tr("{who} added the map {map}.", who=who, map=subject),
        Deed.MAP_REMOVE: tr("{who} removed the map {map}.", who=who, map=subject),
        Deed.PAUSE_TOURNAMENT: tr("{who} paused the tournament.", who=who),
        Deed.RESUME_TOURNAMENT: tr("{who} resumed the tournament.", who=who),
        Deed.MOVE_TOURNAMENT: tr("{who} moved the tournament to this channel.", who=who),
        Deed.DROP: tr("{who} dropped {player} from the tournament.", who=who, player=subject),
        Deed.SUBSTITUTE: tr(
            "{who} gave the tournament place of {player} to {successor}.", who=who, player=subject, successor=successor
        ),
        Deed.RESULT: tr("{who} set the result of table {table}.", who=who, table=act.number),
        Deed.CANCEL: tr("{who} cancelled the tournament.", who=who),
        Deed.CLOSE_DAMAGED: tr("{who} closed a damaged game, with no result.", who=who)
        if act.campaign_id
        else tr("{who} closed a damaged tournament.", who=who),
    }[act.deed]


def announcement(mail: ActMail) -> Message:
    act = mail.act
    return Message(f"🛠️ {_account(act, mail.bill)}", pings=[each for each in (act.subject_id, act.successor_id) if each])


def log_line(act: Act, bill: Bill | None) -> str:
    about = [tr("game {number}", number=str(act.campaign_id))] if act.campaign_id else []
    about += [bold(bill.terms.name)] if bill else []
    return lines(_account(act, bill), "-# " + " · ".join([*about, f"<#{act.channel_id}>", when(act.at, "f")]))


def _account(act: Act, bill: Bill | None) -> str:
    sentences = [deed(act)]
    if act.deed is Deed.RESULT and bill:
        names = names_of(bill.contenders)
        places = [f"{place}. {bold(names[int(entrant)])}" for place, entrant in enumerate(act.detail.split(), 1)]
        sentences.append(tr("Places: {places}.", places=" · ".join(places)))
    if act.reason:
        sentences.append(tr("Reason: “{reason}”", reason=plain(act.reason)))
    return " ".join(sentences)
