from random import Random

import pytest

from game.engine.turns import look
from game.leaders.classic import appetite, classic
from game.orders import Attack, Hire, Move, Train
from tests.positions import CLASSIC, alter, position


def choices(game, territory=0, draws=400):
    view, rng = look(game, 0), Random(0)
    return [order for _ in range(draws) for order in classic(lambda: view, rng) if order.source == territory]


@pytest.mark.parametrize(("men", "economy", "percent"), [(150, 300, 50), (150, 100, 35), (100, 100, 15)])
def test_appetite(men, economy, percent):
    game = position(f"A{men} B50")
    alter(game, 1, economy=economy)
    assert appetite(*game.state.lands) == percent


def test_it_attacks_the_first_weakest_neighbour_with_most_of_its_men():
    attacks = [order for order in choices(position("B50 A200 B50"), 1) if isinstance(order, Attack)]
    assert {order.target for order in attacks} == {0}
    assert {order.men for order in attacks} == set(range(130, 151, 2))
    assert len(attacks) / 400 == pytest.approx(0.44, abs=0.07)


def test_it_leaves_alone_a_neighbour_with_two_thirds_of_its_men():
    assert not any(isinstance(order, Attack) for order in choices(position("A75 B50")))


def test_at_home_it_moves_spare_men_hires_when_few_and_stops_building_at_the_cap():
    assert set(choices(position("A60 A1 B50"))) == {Move(0, 1, 35)}
    assert set(choices(position("A24 B50"))) == {Hire(0)}
    rich = position("A30 B50")
    alter(rich, 0, economy=CLASSIC.economy_cap)
    assert set(choices(rich)) == {Hire(0), Train(0)}
