"""Pacts and parleys. What passes between humans is announced; what concerns an AI leader waits for the next post."""

from bot.service.work import Work
from data.campaign import Campaign
from data.personas import persona_for
from data.posts import News
from game.engine import turns
from game.events import Conduct, PactMove
from game.leaders.levels import BUILT_IN_LEVELS, leader
from game.leaders.play import Table, negotiate
from game.orders import AnswerPact, GiveNotice, OfferPact, PactOrder
from game.refusals import NoOffer


def ai_leaders(campaign: Campaign) -> Table:
    """Those that answer an offer at once. An installed leader's code runs only in a worker, in its own turn."""
    return {
        index: leader(seat.level, persona_for(index, campaign.options.seed).temperament)
        for index, seat in enumerate(campaign.seats)
        if seat.level in BUILT_IN_LEVELS
    }


def offer(work: Work, partner: int, rounds: int) -> None:
    earlier = list(work.game.state.offers)
    if _negotiate(work, OfferPact(partner, rounds)) and work.game.state.offers[-1] not in earlier:
        work.announce(News.PACT_OFFERED, work.seat, partner, rounds)


def answer(work: Work, proposer: int, rounds: int, accept: bool) -> None:
    """The terms are named again, so that nobody accepts an offer that has since been changed."""
    standing = turns.look(work.game, None).offer_between(proposer, work.seat)
    if standing and standing.rounds != rounds:
        raise NoOffer
    if move := _negotiate(work, AnswerPact(proposer, accept)):
        work.announce(News.PACT_MADE if accept else News.PACT_REFUSED, proposer, work.seat, move.last)


def give_notice(work: Work, partner: int) -> None:
    if move := _negotiate(work, GiveNotice(partner)):
        work.announce(News.PACT_NOTICE, work.seat, partner, move.last)


def _negotiate(work: Work, order: PactOrder) -> PactMove | None:
    """The move, if it is to be announced."""
    campaign = work.campaign
    moves = negotiate(work.game, work.seat, order, ai_leaders(campaign))
    work.events += moves
    if not campaign.seats[moves[0].other].level:
        return moves[0]
    # A refusal changes nothing for the others, and someone playing alone has had it all in the reply.
    if moves[-1].conduct is not Conduct.REFUSED and not campaign.is_played_alone and moves[-1] not in campaign.untold:
        campaign.untold.append(moves[-1])
    return None


def note_parley(work: Work, other: int, thread_id: int) -> None:
    pair = {work.seat, other}
    work.campaign.parleys = [parley for parley in work.campaign.parleys if set(parley[:2]) != pair]
    work.campaign.parleys.append((work.seat, other, thread_id))
