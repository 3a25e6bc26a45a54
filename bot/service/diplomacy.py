"""Pacts and parleys. An AI leader answers an offer at once."""

from bot.service.work import Work
from data.posts import News
from game.engine import pacts, turns
from game.leaders.diplomacy import accepts


def offer(work: Work, partner: int, rounds: int) -> None:
    standing = list(work.game.state.offers)
    made = pacts.offer(work.game, work.seat, partner, rounds)
    if work.campaign.seats[partner].level:
        if pact := pacts.answer(work.game, partner, work.seat, rounds, accepts(turns.look(work.game, None), made)):
            work.tell_others(News.PACT_MADE, work.seat, partner, pact.last)
    elif made not in standing:
        work.announce(News.PACT_OFFERED, work.seat, partner, rounds)


def answer(work: Work, proposer: int, rounds: int, accept: bool) -> None:
    if pact := pacts.answer(work.game, work.seat, proposer, rounds, accept):
        work.announce(News.PACT_MADE, proposer, work.seat, pact.last)
    else:
        work.announce(News.PACT_REFUSED, proposer, work.seat)


def give_notice(work: Work, partner: int) -> None:
    pact = pacts.give_notice(work.game, work.seat, partner)
    work.tell_others(News.PACT_NOTICE, work.seat, partner, pact.last)


def note_parley(work: Work, other: int, thread_id: int) -> None:
    pair = {work.seat, other}
    work.campaign.parleys = [parley for parley in work.campaign.parleys if set(parley[:2]) != pair]
    work.campaign.parleys.append((work.seat, other, thread_id))
