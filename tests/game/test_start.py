from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from data.atlas import BUILT_IN, WORLD, load_map
from game.refusals import MapTooSmall
from game.rules import NEUTRAL, Setup
from game.start import opening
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


def test_the_world_has_proven_starts_for_every_number_of_leaders():
    assert {len(proven) for proven in load_map(WORLD).board.starts} == set(range(2, 9))
