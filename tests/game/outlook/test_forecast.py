"""When emptying the capital is worth a warning."""

import pytest
from msgspec.structs import replace

from game.engine.turns import give, look
from game.orders import Attack, Move
from game.outlook.forecast import danger_of_leaving
from game.state import Pact
from tests.positions import STANDARD, position

BORDER = "A900 A300* B300 B5*"


def is_warned(game, order=Move(1, 0)):  # noqa: B008
    return danger_of_leaving(look(game, 0), order) is not None


@pytest.mark.parametrize(
    ("pacts", "warned"),
    [([(1, 1)], True), ([(1, 2)], False), ([(1, 1), (2, 4)], False), ([(2, 4)], True)],
    ids=["last round", "one more round", "renewed", "not yet begun"],
)
@pytest.mark.parametrize("simultaneous", [False, True])
def test_a_pact_protects_only_if_it_covers_this_round_and_the_next(pacts, warned, simultaneous):
    game = position(BORDER, STANDARD, simultaneous=simultaneous)
    game.state.pacts = [Pact((0, 1), first, last) for first, last in pacts]
    assert is_warned(game) is warned


def test_a_leader_with_no_turn_left_before_a_pact_or_the_end_is_no_danger():
    bound, ending = position(BORDER, STANDARD), position(BORDER, replace(STANDARD, round_limit=1))
    bound.state.pacts = [Pact((0, 1), 2, 4)]
    for game in bound, ending:
        assert is_warned(game)
        game.state.queue = [0]
        assert not is_warned(game)


def test_men_already_ordered_into_the_capital_count():
    game = position(BORDER, STANDARD, simultaneous=True)
    give(game, 0, [Move(0, 1)])
    assert not is_warned(game)


@pytest.mark.parametrize("simultaneous", [False, True])
def test_the_army_that_is_being_attacked_is_a_danger_only_if_it_can_strike_first(simultaneous):
    game = position("A3000* B300 B5*", STANDARD, simultaneous=simultaneous)
    assert is_warned(game, Attack(0, 1)) is simultaneous


@pytest.mark.parametrize(
    ("lands", "simultaneous", "warned"),
    [
        ("B900 A900* B5*", False, False),
        ("B900 A900* B5*", True, True),
        ("B900 A100* B5*", False, True),
        ("C900* A900* B5*", False, True),
    ],
    ids=["likely", "simultaneous", "unlikely", "another leader's army"],
)
def test_the_armies_of_a_leader_whose_capital_is_about_to_fall_are_no_danger(lands, simultaneous, warned):
    assert is_warned(position(lands, STANDARD, simultaneous=simultaneous), Attack(1, 2)) is warned
