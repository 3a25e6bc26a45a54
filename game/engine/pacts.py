"""Public promises not to attack, which the rules enforce."""

from msgspec.structs import replace

from game import refusals
from game.engine.checks import check_alive
from game.engine.turns import look
from game.rules import MAX_PACT_ROUNDS
from game.state import Game, Offer, Pact


def offer(game: Game, seat: int, partner: int, rounds: int) -> Offer:
    """It takes the place of the leader's earlier offer to the same partner."""
    state = game.state
    check_alive(look(game, seat))
    if partner not in game.living or game.setup.allied(seat, partner):
        raise refusals.NoPartner(partner)
    if not 1 <= rounds <= MAX_PACT_ROUNDS:
        raise refusals.PactLength
    _check_none_ahead(game, seat, partner)
    made = Offer(seat, partner, rounds, state.round)
    state.offers = [*(old for old in state.offers if (old.proposer, old.partner) != (seat, partner)), made]
    return made


def answer(game: Game, seat: int, proposer: int, rounds: int, accept: bool) -> Pact | None:
    """The terms are named again, so that nobody accepts an offer that has since been changed."""
    state = game.state
    check_alive(look(game, seat))
    if not any((old.proposer, old.partner, old.rounds) == (proposer, seat, rounds) for old in state.offers):
        raise refusals.NoOffer
    state.offers = [old for old in state.offers if {old.proposer, old.partner} != {seat, proposer}]
    if not accept:
        return None
    pact = Pact((proposer, seat), state.round + 1, state.round + rounds)
    state.pacts.append(pact)
    return pact


def give_notice(game: Game, seat: int, partner: int) -> Pact:
    """The pact ends after the next round."""
    state = game.state
    check_alive(look(game, seat))
    pact = next((pact for pact in reversed(state.pacts) if pact.binds(seat, partner)), None)
    if pact is None or pact.last <= state.round + 1:
        raise refusals.NoPact(partner)
    shortened = state.pacts[state.pacts.index(pact)] = replace(pact, last=state.round + 1)
    return shortened


def _check_none_ahead(game: Game, seat: int, partner: int) -> None:
    """A pact in its last round may be renewed."""
    for pact in game.state.pacts:
        if pact.binds(seat, partner) and pact.last > game.state.round:
            raise refusals.PactExists(pact)
