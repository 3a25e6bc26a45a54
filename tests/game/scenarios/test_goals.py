import msgspec
import pytest

from data.atlas import load_map
from data.scenarios.reader import read_scenario
from game.dice import Dice
from game.engine import ending
from game.engine.turns import begin_round, end_turn, give, look
from game.leaders.advice import Reason, Why, advise
from game.leaders.levels import leader
from game.orders import Attack, Build
from game.outlook.dangers import LastRound, dangers
from game.scenarios import trial
from game.scenarios.scenario import Scenario
from game.scenarios.scoring import Score, is_won, progress, score, stars_earned
from game.state import Ending, Game
from tests.positions import next_round

BOARD = load_map("mediterranean").board
AT = {territory.name: index for index, territory in enumerate(BOARD.territories)}


def scenario(goal, player="Ebro = 500, Iberia = 5", rival="Gaul = 1, Alps = 1, Levant = 900", more=""):
    text = f"""
        title = "T"
        briefing = "B"
        map = "mediterranean"
        rounds = 3
        goal = {{ {goal} }}
        {more}
        player.lands = {{ {player} }}
        rivals = [{{ name = "R", level = "hard", lands = {{ {rival} }} }}]
    """
    return read_scenario(text.encode(), "test")


def begun(scenario):
    game = Game(scenario.setup(BOARD), scenario.opening(), Dice(b"dice"))
    begin_round(game)
    return game


def attack(game, seat, source, target):
    give(game, seat, [Attack(AT[source], AT[target])])


def outcome(game):
    return game.state.result and (game.state.result.ending, game.state.result.winners)


def test_taking_the_place_wins_at_once_though_the_rival_has_more():
    game = begun(scenario('take = ["Gaul"]', rival="Gaul = 1, Alps = 1, Italy = 1, Greece = 1, Levant = 1"))
    attack(game, 0, "Ebro", "Gaul")
    assert outcome(game) == (Ending.GOAL_MET, [0])


def test_every_place_is_needed_and_time_runs_out_even_on_the_largest_realm():
    game = begun(scenario('take = ["Gaul", "Levant"]'))
    attack(game, 0, "Ebro", "Gaul")
    made = progress(game.setup.rules.goal, look(game, 0))
    assert (made.reached, made.wanted, made.met) == (1, 2, False)
    for _ in range(3):
        assert not outcome(game)
        next_round(game)
    assert outcome(game) == (Ending.GOAL_MISSED, [1])


def test_secret_orders_are_judged_when_the_round_ends():
    game = begun(scenario('take = ["Gaul"]', more="simultaneous = true"))
    attack(game, 0, "Ebro", "Gaul")
    assert not outcome(game)
    next_round(game)
    assert outcome(game) == (Ending.GOAL_MET, [0])


def test_holding_is_won_at_the_limit_and_lost_at_once():
    held, lost = (begun(scenario('hold = ["Ebro"]', "Ebro = 1, Iberia = 1", "Gaul = 900")) for _ in range(2))
    for _ in range(3):
        assert not outcome(held)
        next_round(held)
    assert outcome(held) == (Ending.GOAL_MET, [0])
    end_turn(lost, 0)
    attack(lost, 1, "Gaul", "Ebro")
    assert outcome(lost) == (Ending.GOAL_MISSED, [1])


def test_income_counts_regions_and_building_at_the_end_of_the_round():
    game = begun(scenario("income = 875"))
    attack(game, 0, "Ebro", "Gaul")
    give(game, 0, [Build(AT["Iberia"])])
    assert progress(game.setup.rules.goal, look(game, 0)).reached == 875
    assert not outcome(game)
    next_round(game)
    assert outcome(game) == (Ending.GOAL_MET, [0])


@pytest.mark.parametrize(
    ("player", "expected"), [("Iberia = 5, Atlas = 5", Ending.GOAL_MET), ("Iberia = 5", Ending.GOAL_MISSED)]
)
def test_a_goal_of_winning_goes_by_the_usual_ranking(player, expected):
    game = begun(scenario("win = true", player, "Levant = 900"))
    for _ in range(3):
        next_round(game)
    assert game.state.result.ending is expected


def test_the_last_rival_s_fall_meets_any_goal_and_the_player_s_misses_it():
    won = begun(scenario("income = 9000", rival="Gaul = 1"))
    attack(won, 0, "Ebro", "Gaul")
    lost = begun(scenario("income = 9000", "Ebro = 1", "Gaul = 900"))
    end_turn(lost, 0)
    attack(lost, 1, "Gaul", "Ebro")
    assert [outcome(won), outcome(lost)] == [(Ending.GOAL_MET, [0]), (Ending.GOAL_MISSED, [1])]


def test_stopping_early_is_no_win_for_the_largest_realm():
    game = begun(scenario("territories = 9", rival="Levant = 1"))
    ending.finish(game, Ending.AGREEMENT)
    assert game.state.result.winners == [1]
    assert not is_won(look(game, 0))


def test_stars_need_the_goal_and_then_count_apart():
    played = scenario('take = ["Gaul"]', more="stars = [{ men = 9000 }, { by_round = 1 }]")
    game = begun(played)
    assert stars_earned(played.stars, look(game, 0)) == 0
    attack(game, 0, "Ebro", "Gaul")
    assert stars_earned(played.stars, look(game, 0)) == 2
    assert score(look(game, 0)).rank[:3] == (0, 1, -3)


def test_scores_rank_by_goal_then_rounds_then_land_then_men():
    best_first = [Score(True, 3, 4, 9), Score(True, 4, 6, 1), Score(True, 4, 5, 9), Score(True, 4, 5, 8)]
    best_first.append(Score(False, 1, 9, 99))
    worst_first = best_first[::-1]
    assert sorted(worst_first, key=lambda each: each.rank) == best_first


def test_a_leader_makes_for_the_goal_past_easier_land():
    played = scenario('take = ["Libya"]', "Ebro = 400", "Iberia = 1, Atlas = 1, Levant = 1")
    assert is_won(trial.ending(played, BOARD, leader("hard"), 0))


def test_a_rival_makes_for_the_place_that_must_be_held():
    played = scenario('hold = ["Libya"]', "Libya = 1, Iberia = 1, Atlas = 1, Levant = 1", "Ebro = 900")
    assert trial.ending(played, BOARD, trial.only_done, 0).owners[AT["Libya"]] == 1


def test_advice_does_not_call_a_goal_s_place_a_capital():
    game = begun(scenario('take = ["Gaul"]'))
    reasons = {advice.order.source: advice.reason for advice in advise(look(game, 0))}
    assert reasons[AT["Ebro"]] == Reason(Why.TAKE_GOAL, AT["Gaul"])


@pytest.mark.parametrize(("goal", "told"), [("win = true", True), ("income = 9000", False)])
def test_the_last_round_names_the_largest_realm_only_where_that_wins(goal, told):
    game = begun(scenario(goal))
    next_round(game)
    next_round(game)
    assert any(isinstance(danger, LastRound) for danger in dangers(look(game, 0), [0])) is told


def test_a_scenario_can_be_stored():
    played = scenario('take = ["Gaul"]')
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(played), type=Scenario) == played
