"""Pacts and parleys. An AI leader answers an offer at once."""

from bot.service.work import Work
from data.posts import News
from game.engine import pacts, turns
from game.leaders.diplomacy import accepts
from game.orders import AnswerPact, GiveNotice, OfferPact
from game.refusals import NoOffer


def offer(work: Work, partner: int, rounds: int) -> None:
    standing = list(work.game.state.offers)
    pacts.negotiate(work.game, work.seat, OfferPact(partner, rounds))
    made = work.game.state.offers[-1]
    if work.campaign.seats[partner].level:
        reply = AnswerPact(work.seat, accepts(turns.look(work.game, None), made))
        if last := pacts.negotiate(work.game, partner, reply).last:
            work.tell_others(News.PACT_MADE, work.seat, partner, last)
    elif made not in standing:
        work.announce(News.PACT_OFFERED, work.seat, partner, rounds)


def answer(work: Work, proposer: int, rounds: int, accept: bool) -> None:
    """The terms are named again, so that nobody accepts an offer that has since been changed."""
    standing = turns.look(work.game, None).offer_between(proposer, work.seat)
    if standing and standing.rounds != rounds:
        raise NoOffer
    if last := pacts.negotiate(work.game, work.seat, AnswerPact(proposer, accept)).last:
        work.announce(News.PACT_MADE, proposer, work.seat, last)
    else:
        work.announce(News.PACT_REFUSED, proposer, work.seat)


def give_notice(work: Work, partner: int) -> None:
    move = pacts.negotiate(work.game, work.seat, GiveNotice(partner))
    work.tell_others(News.PACT_NOTICE, work.seat, partner, move.last)


def note_parley(work: Work, other: int, thread_id: int) -> None:
    pair = {work.seat, other}
    work.campaign.parleys = [parley for parley in work.campaign.parleys if set(parley[:2]) != pair]
    work.campaign.parleys.append((work.seat, other, thread_id))
