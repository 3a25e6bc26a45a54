from itertools import product

import pytest
from msgspec.structs import replace

from game.dice import Dice
from game.engine.start import new_game
from game.engine.turns import look
from game.leaders.chances import win_chances
from game.leaders.levels import leader
from game.leaders.play import play_turn
from game.rules import Setup
from game.troops import only
from game.view import view_of
from tests.positions import CLASSIC, STANDARD, grid, position


@pytest.mark.parametrize(
    ("rules", "fog", "teams"), list(product([STANDARD, CLASSIC], [False, True], [(0, 1, 2), (5, 2, 5, 2)]))
)
def test_every_view_of_a_game_gives_the_teams_chances_that_add_up(rules, fog, teams):
    game = new_game(Setup(grid(5, 4), rules, teams, simultaneous=fog, fog=fog), 1, Dice(b"chances"))
    while not game.state.result:
        play_turn(game, [leader("hard")] * len(teams))
    for state, seat in product([*game.records[::3], game.state], (None, 0, 1)):
        chances = win_chances(view_of(game.setup, state, seat))
        by_team = dict(zip(teams, chances, strict=True))
        assert sum(by_team.values()) == pytest.approx(1, abs=1e-4)
        assert chances == [by_team[team] for team in teams]
        living = {team for seat, team in enumerate(teams) if seat not in state.fallen}
        assert not any(chance for team, chance in by_team.items() if team not in living)
    assert [seat for seat, chance in enumerate(chances) if chance] == game.state.result.winners


def reinforced(game, seat, times):
    game = game.copy()
    for territory, land in enumerate(game.state.lands):
        if land.owner == seat:
            game.state.lands[territory] = replace(land, troops=only(land.raises, land.men * times))
    return game


@pytest.mark.parametrize("rules", [STANDARD, CLASSIC])
@pytest.mark.parametrize("seat", [0, 1])
def test_more_men_are_a_better_chance(rules, seat):
    game = new_game(Setup(grid(6, 5), rules, (0, 1)), 1, Dice(b"chances"))
    even, ahead, far_ahead = (win_chances(look(reinforced(game, seat, times), None))[seat] for times in (1, 2, 6))
    assert even < ahead < far_ahead > 0.75


@pytest.mark.parametrize("viewer", [None, 0])
def test_what_fog_hides_makes_no_difference(viewer):
    weak, strong = (position(f"A30 B30 B{men} B30", STANDARD, fog=True) for men in (1, 9000))
    assert win_chances(look(weak, viewer)) == win_chances(look(strong, viewer))
    assert win_chances(look(weak, 1))[1] < win_chances(look(strong, 1))[1]
