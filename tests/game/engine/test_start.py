from collections import Counter
from itertools import combinations

import msgspec
import pytest
from msgspec.structs import replace

from data.atlas import BUILT_IN, load_map
from game.board import MOST_ALLOWANCE, Board
from game.engine.start import opening
from game.refusals import MapTooSmall
from game.rules import NEUTRAL, Setup
from tests.positions import CLASSIC, STANDARD, grid


def start(board, leaders, seed=0, rules=STANDARD):
    return opening(Setup(board, rules, tuple(range(leaders))), seed)


@pytest.mark.parametrize("leaders", [2, 5, 8])
def test_classic_deals_all_land_evenly(leaders):
    lands = start(grid(6, 7), leaders, rules=CLASSIC).lands
    held = Counter(land.owner for land in lands)
    assert set(held) == set(range(leaders))
    assert max(held.values()) - min(held.values()) <= 1
    assert {(land.men, land.skill, land.gold, land.economy) for land in lands} == {(50, 50, 0, 100)}


@pytest.mark.parametrize("leaders", range(2, 9))
def test_each_leader_gets_a_capital_and_two_neighbours(leaders):
    board, capitals = grid(7, 7), STANDARD.capitals
    state = start(board, leaders)
    for seat, capital in state.capitals.items():
        others = [there for there, land in enumerate(state.lands) if land.owner == seat and there != capital]
        assert (state.lands[capital].owner, state.lands[capital].men) == (seat, capitals.men)
        assert len(others) == 2 and set(others) <= set(board.neighbours[capital])
    neutrals = [land.men for land in state.lands if land.owner == NEUTRAL]
    assert len(neutrals) == 49 - 3 * leaders
    assert capitals.neutral_men[0] <= min(neutrals) <= max(neutrals) <= capitals.neutral_men[1]
    assert min(board.distances[one][other] for one, other in combinations(state.capitals.values(), 2)) >= 3


@pytest.mark.parametrize("rules", [STANDARD, CLASSIC])
def test_the_seed_fixes_the_start(rules):
    assert start(grid(5, 5), 3, 1, rules) == start(grid(5, 5), 3, 1, rules) != start(grid(5, 5), 3, 2, rules)


@pytest.mark.parametrize(("board", "leaders", "rules"), [(grid(4, 2), 3, STANDARD), (grid(3), 4, CLASSIC)])
def test_a_map_too_small_is_refused(board, leaders, rules):
    with pytest.raises(MapTooSmall):
        start(board, leaders, rules=rules)


def test_seats_draw_lots_for_a_proven_start():
    board = replace(grid(5, 5), starts=((0, 24), (2, 10, 22)))
    assert {tuple(start(board, 2, seed).capitals.values()) for seed in range(20)} == {(0, 24), (24, 0)}


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_proven_start_of_a_built_in_map_can_be_played(name):
    board = load_map(name).board
    for proven in board.starts:
        assert set(start(replace(board, starts=(proven,)), len(proven)).capitals.values()) == set(proven)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_map_has_proven_starts_for_every_number_of_leaders_that_it_has_room_for(name):
    board = load_map(name).board
    assert {len(proven) for proven in board.starts} == set(range(2, min(8, len(board.territories) // 3) + 1))
    homes = [(len(proven), capital) for proven in board.starts for capital in proven]
    assert len(set(homes)) == len(homes)


def holdings(state, capital):
    return sorted((land.men, land.economy) for land in state.lands if land.owner == state.lands[capital].owner)


@pytest.mark.parametrize("teams", [(0, 1, 2), (0, 0, 1)])
@pytest.mark.parametrize("seed", range(4))
def test_an_allowance_scales_the_men_and_economy_of_its_home_whoever_draws_it(teams, seed):
    board = grid(5, 5).with_starts([{0: 150, 4: 100, 22: 80}, {0: 50, 24: 200}])
    state = opening(Setup(board, STANDARD, teams), seed)
    assert holdings(state, 0) == [(45, 150), (45, 150), (90, 300)]
    assert holdings(state, 4) == [(30, 100), (30, 100), (60, 200)]
    assert holdings(state, 22) == [(24, 80), (24, 80), (48, 160)]


@pytest.mark.parametrize(("leaders", "rules"), [(2, CLASSIC), (3, STANDARD)])
def test_allowances_leave_other_starts_alone(leaders, rules):
    board = grid(5, 5)
    everywhere = board.with_starts([{place: 150, place + 1: 50} for place in range(0, 24, 2)])
    assert start(everywhere, leaders, rules=rules) == start(board, leaders, rules=rules)


def test_the_largest_allowance_keeps_within_the_cap_on_economy():
    assert STANDARD.capitals.economy * MOST_ALLOWANCE / 100 <= STANDARD.economy_cap


@pytest.mark.parametrize("percent", [0, 49, 201])
def test_a_board_with_an_allowance_out_of_bounds_is_not_read(percent):
    with pytest.raises(msgspec.ValidationError, match="percent"):
        msgspec.json.decode(msgspec.json.encode(grid(5, 5).with_starts([{0: percent, 24: 100}])), type=Board)
