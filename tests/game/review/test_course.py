import pytest
from msgspec.structs import replace

from game.engine.turns import give
from game.events import Battle
from game.orders import Attack
from game.review.course import TurningPoint, course_of, luck_of, turning_points
from tests.positions import STANDARD, position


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


def test_the_chances_at_the_start_count_the_extra_men_of_later_seats():
    def second_seats_chance(late_men):
        game = position("A30* A30 N9 / N9 B30 B30*", STANDARD)
        setup = replace(game.setup, rules=replace(STANDARD, late_men=late_men))
        return course_of(setup, [replace(game.state, round=0, queue=[])]).chances[0][1]

    assert second_seats_chance(60) > second_seats_chance(0) + 0.05
