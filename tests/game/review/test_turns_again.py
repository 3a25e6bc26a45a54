from itertools import pairwise

import pytest

from data.atlas import load_map
from game.dice import Dice
from game.engine.start import new_game
from game.engine.turns import look
from game.leaders.levels import leader
from game.leaders.play import play_turn
from game.review.turns import turn_of
from game.rules import Setup
from tests.positions import CLASSIC, STANDARD


def essentials(state):
    return state.lands, state.capitals, state.fallen, state.spent, state.arrived, state.round, state.turn


@pytest.mark.parametrize(
    ("rules", "teams", "simultaneous", "fog"),
    [
        (STANDARD, (0, 1, 2, 3), False, True),
        (STANDARD, (0, 1, 0, 1), False, False),
        (STANDARD, (0, 1, 2), True, True),
        (CLASSIC, (0, 1, 2), False, False),
    ],
)
def test_every_turn_is_found_as_it_began_without_the_dice(rules, teams, simultaneous, fog):
    setup = Setup(load_map("mediterranean").board, rules, teams, simultaneous, fog)
    game, began = new_game(setup, 1, Dice(b"secret")), {}
    while not game.state.result and game.state.round <= 16:
        for seat in look(game, None).acting:
            began.setdefault((game.state.round, seat), game.state.copy())
        play_turn(game, [leader("normal")] * len(teams))
    found = {
        (record.round, seat): turn.state
        for before, record in pairwise(game.records)
        for seat in setup.seats
        if (turn := turn_of(setup, before, record, seat))
    }
    assert found.keys() == began.keys()
    for (round_, seat), state in found.items():
        assert essentials(state) == essentials(began[round_, seat])
        assert state.sightings == began[round_, seat].sightings
        assert state.plans[seat].columns == began[round_, seat].plans[seat].columns
