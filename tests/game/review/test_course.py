import pytest

from game.engine.turns import give
from game.events import Battle
from game.orders import Attack
from game.review.course import TurningPoint, luck_of, turning_points
from tests.positions import position


def test_the_turning_points_are_the_three_greatest_rises_in_their_order():
    first = [0.5, 0.6, 0.3, 0.32, 0.52, 0.45, 1]
    points = turning_points(range(7), [[chance, 1 - chance] for chance in first])
    assert points == [TurningPoint(2, 1, 0.4, 0.7), TurningPoint(4, 0, 0.32, 0.52), TurningPoint(6, 0, 0.45, 1)]


def test_an_even_game_has_no_turning_point():
    assert turning_points(range(3), [[0.5, 0.5], [0.52, 0.48], [0.5, 0.5]]) == []


def test_luck_evens_out_over_many_battles_and_is_the_other_sides_loss():
    battles = []
    for throw in range(2000):
        game = position("A31 B25c B1", secret=str(throw).encode())
        give(game, 0, [Attack(0, 1)])
        battles += [event for event in game.state.events if isinstance(event, Battle)]
    attacker, defender = luck_of(battles, 0), luck_of(battles, 1)
    assert attacker.won == pytest.approx(attacker.expected, abs=60)
    assert abs(attacker.men) / len(battles) < 0.5
    assert (attacker.won + defender.won, attacker.men) == (len(battles), -defender.men)
    assert luck_of([each for each in battles if not each.won], 0).men < 0
