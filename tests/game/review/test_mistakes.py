from game.engine.turns import look
from game.leaders.advice import advise
from game.orders import Attack, Move
from game.review.mistakes import mistake_in, rough_cost
from game.review.turns import Turn
from tests.positions import STANDARD, alter, position

FRONT = "A5 A400* B400 B20* B5"


def test_walking_out_of_a_threatened_capital_is_a_mistake():
    game = position(FRONT, STANDARD)
    blunder, sound = Turn(game.state, [Move(1, 0)]), Turn(game.state, [each.order for each in advise(look(game, 0))])
    assert rough_cost(game.setup, 0, blunder) > rough_cost(game.setup, 0, sound) + 0.1
    mistake = mistake_in(game.setup, 0, blunder)
    assert mistake.cost > 0.1
    assert not any(isinstance(order, Move) and order.source == 1 for order in mistake.better)


def test_a_winning_blow_is_no_mistake():
    game = position("A5* A900 B10* B5", STANDARD)
    assert mistake_in(game.setup, 0, Turn(game.state, [Attack(1, 2)])) is None


def test_what_fog_hid_changes_neither_the_better_plan_nor_the_cost():
    weak, strong = (position(FRONT, STANDARD, fog=True) for _ in range(2))
    alter(strong, 3, troops=(900, 0, 0))
    first, second = (mistake_in(game.setup, 0, Turn(game.state, [Move(1, 0)])) for game in (weak, strong))
    assert first and first == second
