"""Whole games: every order legal, under every option."""

from itertools import product

import pytest

from game.dice import Dice
from game.engine.start import new_game
from game.engine.turns import end_turn, give, look
from game.leaders.advice import advise
from game.leaders.arena import Match, confidence, judge, play, rotations, wins
from game.leaders.levels import DEFAULT_LEVEL, FIRST_GAME_LEVEL, LEVELS, SLOW_LEVELS, Temperament, leader
from game.leaders.master.search import Master
from game.leaders.play import play_turn, replay, think
from game.rules import Setup
from game.state import Pact
from tests.positions import CLASSIC, STANDARD, grid

OPTIONS = pytest.mark.parametrize(
    ("rules", "simultaneous", "fog"), list(product([STANDARD, CLASSIC], [False, True], [False, True]))
)
HASTY_MASTER = Master(effort=0.15)


@OPTIONS
@pytest.mark.parametrize("teams", [(0, 1, 2, 3), (0, 1, 0, 1)])
def test_all_levels_play_a_game_out_and_their_orders_replay(rules, simultaneous, fog, teams):
    game = new_game(Setup(grid(5, 4), rules, teams, simultaneous, fog), 1, Dice(b"games"))
    game.state.pacts.append(Pact((0, 1), 2, 6))
    leaders = [leader("easy", Temperament.BOLD), leader("normal", Temperament.WARY), leader("hard"), HASTY_MASTER]
    table = dict(enumerate(leaders))
    while not game.state.result and game.state.round < 20:
        seat = game.state.next_to_play
        elsewhere = game.copy()
        replay(game, seat, think(elsewhere, seat, leaders[seat], table), table)
        assert game.state == elsewhere.state
        if not game.state.result:
            end_turn(game, seat)


@OPTIONS
@pytest.mark.parametrize("seed", range(3))
def test_advice_can_be_adopted_whole_at_any_point_of_a_turn(rules, simultaneous, fog, seed):
    game = new_game(Setup(grid(5, 4), rules, (0, 1, 2), simultaneous, fog), seed, Dice(b"advice"))
    while not game.state.result and game.state.round < 30:
        seat = game.state.next_to_play
        give(game, seat, [each.order for each in advise(look(game, seat))][:seed])
        view = look(game, seat)
        advice = advise(view)
        sources = [each.order.source for each in advice]
        assert advice == advise(view)
        assert len(set(sources)) == len(sources) and set(sources) <= set(view.idle)
        give(game, seat, [each.order for each in advice])
        if not game.state.result:
            end_turn(game, seat)


@pytest.mark.parametrize("first", [leader("classic"), leader("easy"), HASTY_MASTER])
def test_the_same_seed_gives_the_same_game(first):
    def records(seed):
        return play(Match(Setup(grid(4, 4), STANDARD, (0, 1), fog=True), [first, leader("normal")], seed)).records

    assert records(1) == records(1) != records(2)


@pytest.mark.parametrize(("level", "below"), [("easy", "classic"), ("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below(level, below):
    setup, entrants = Setup(grid(6, 4), STANDARD, (0, 1)), [leader(level), leader(below)]
    verdicts = [judge(Match(setup, entrants, seed, turn)) for seed, turn in rotations(30, 2, 0)]
    assert wins(verdicts, 0) > wins(verdicts, 1)


@pytest.mark.parametrize("rules", [STANDARD, CLASSIC])
def test_it_finishes_a_game_that_it_has_won(rules):
    game = new_game(Setup(grid(6, 4), rules, (0, 1)), 3, Dice(b"finish"))
    while not game.state.result:
        play_turn(game, [leader("hard"), lambda look, rng: ()])
    assert game.state.result.winners == [0]
    assert game.state.round < 30


def test_temperaments_play_differently():
    setup = Setup(grid(6, 4), STANDARD, (0, 1))

    def endings(temperament):
        games = (play(Match(setup, [leader("hard", temperament), leader("hard")], seed)) for seed in range(1, 4))
        return tuple(tuple(game.state.lands) for game in games)

    assert len(set(map(endings, Temperament))) == len(Temperament)


def test_the_named_levels_exist():
    assert {DEFAULT_LEVEL, FIRST_GAME_LEVEL, *SLOW_LEVELS} <= set(LEVELS)


def test_rotation_gives_each_entrant_each_seat_of_a_start():
    setup = Setup(grid(6, 4), STANDARD, (0, 1, 2))
    matches = [
        Match(setup, [leader("hard"), leader("classic"), leader("classic")], *each) for each in rotations(3, 3, 7)
    ]
    verdicts = [judge(match) for match in matches]
    assert [verdict.seats for verdict in verdicts] == [(0,), (1,), (2,)]
    assert wins(verdicts, 0) == 3
    assert len({verdict.homes for verdict in verdicts}) == 1


def test_confidence_is_wilsons_interval():
    assert confidence(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert confidence(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
