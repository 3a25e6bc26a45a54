from game.engine import ending
from game.engine.turns import give, look
from game.orders import Attack
from game.state import Ending
from game.view import report_of
from tests.positions import alter, position


def in_sight(game, seat):
    return [index for index, land in enumerate(look(game, seat).lands) if land]


def test_figures_are_seen_in_own_allied_and_adjacent_land():
    game = position("A5 B5 B5 B5 B5 C5", teams=(0, 1, 0), fog=True)
    assert [in_sight(game, seat) for seat in (0, None)] == [[0, 1, 4, 5], []]
    assert [(realm.territories, realm.men) for realm in look(game, 0).realms] == [(1, 5), (4, None), (1, 5)]


def test_what_went_out_of_sight_is_remembered_as_it_was():
    game = position("A900 B1 B1 B1", fog=True)
    give(game, 0, [Attack(0, 1, 800)])
    alter(game, 0, troops=(7, 0, 0))
    seen = look(game, 1).last_seen
    assert (list(seen), seen[0].land.men, seen[0].round) == ([0], 100, 1)


def test_a_battles_figures_are_for_the_two_sides_and_their_team_mates():
    game = position("A900 B1 B1 C1 D1", teams=(0, 1, 2, 1), fog=True)
    give(game, 0, [Attack(0, 1)])
    reports = [report_of(game.setup, game.state.events, seat) for seat in (0, 1, 2, 3, None)]
    assert [report.battles[0].figures is not None for report in reports] == [True, True, False, True, False]
    assert [len(report.outcomes) for report in reports] == [1, 0, 0, 0, 0]


def test_the_fog_lifts_when_the_game_ends():
    game = position("A5 B5 B5", fog=True)
    ending.finish(game, Ending.AGREEMENT)
    assert in_sight(game, None) == [0, 1, 2]
