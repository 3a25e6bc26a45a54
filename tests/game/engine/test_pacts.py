import pytest

from game import refusals
from game.engine import pacts
from game.engine.turns import end_turn, look
from tests.positions import position


def next_round(game):
    for seat in list(game.state.queue):
        end_turn(game, seat)


def at_peace(game, rounds):
    """Whether A is kept from attacking B, round by round from now."""
    seen = []
    for _ in range(rounds):
        seen.append(1 not in look(game, 0).hostile)
        next_round(game)
    return seen


def agreed(rounds):
    game = position("A5 B5 C5")
    pacts.offer(game, 0, 1, rounds)
    pacts.answer(game, 1, 0, rounds, accept=True)
    return game


def test_a_pact_holds_from_the_next_round_for_its_length():
    assert at_peace(agreed(2), 4) == [False, True, True, False]


def test_notice_ends_it_after_the_next_round():
    game = agreed(10)
    next_round(game)
    pacts.give_notice(game, 1, 0)
    assert at_peace(game, 3) == [True, True, False]


def test_it_can_be_renewed_in_its_last_round_only():
    game = agreed(1)
    with pytest.raises(refusals.PactExists):
        pacts.offer(game, 1, 0, 1)
    next_round(game)
    pacts.offer(game, 1, 0, 1)
    pacts.answer(game, 0, 1, 1, accept=True)
    assert at_peace(game, 3) == [True, True, False]


def test_only_the_offer_as_it_stands_can_be_accepted_and_only_by_its_partner():
    game = position("A5 B5 C5")
    pacts.offer(game, 0, 1, 2)
    pacts.offer(game, 0, 1, 10)
    for seat, rounds in (1, 2), (2, 10):
        with pytest.raises(refusals.NoOffer):
            pacts.answer(game, seat, 0, rounds, accept=True)


def test_an_offer_lapses_after_the_next_round():
    game = position("A5 B5 C5")
    pacts.offer(game, 0, 1, 2)
    next_round(game)
    assert len(game.state.offers) == 1
    next_round(game)
    assert game.state.offers == []


@pytest.mark.parametrize(
    ("partner", "rounds", "refusal"),
    [(0, 1, refusals.NoPartner), (2, 1, refusals.NoPartner), (1, 0, refusals.PactLength), (1, 11, refusals.PactLength)],
)
def test_impossible_offers(partner, rounds, refusal):
    with pytest.raises(refusal):
        pacts.offer(position("A5 B5 C5", teams=(0, 1, 0)), 0, partner, rounds)
