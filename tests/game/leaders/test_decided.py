from random import Random

import pytest

from game.engine.turns import look
from game.leaders import decided
from game.leaders.decided import EARLIEST, sure_winner
from tests.hidden import scramble
from tests.positions import STANDARD, position

ROUT = "A900* A900 A900 A900 / A900 A900 A900 A900 / A900 N5 B5 B5*"


def late(text, *args, **options):
    game = position(text, *args, **options)
    game.state.round = 12
    return game


def test_a_rout_is_decided_and_an_even_game_is_not():
    assert sure_winner(look(late(ROUT, STANDARD), 1)) == 0
    assert sure_winner(look(late("A50* A50 A50 B50 B50* N5", STANDARD), 1)) is None


@pytest.mark.parametrize(
    ("text", "round_", "team"),
    [("A5 A5 B5", EARLIEST, 7), ("A5 A5 B5", EARLIEST - 1, None), ("A5 B5 N5", 20, None), ("A5 B5 B5", 20, None)],
)
def test_the_favourite_must_also_be_first_as_things_stand_and_the_opening_over(monkeypatch, text, round_, team):
    monkeypatch.setattr(decided, "win_chances", lambda view: [0.99, 0.01])
    game = position(text, teams=(7, 3))
    game.state.round = round_
    assert sure_winner(look(game, None)) == team


def test_under_fog_it_is_the_same_for_everyone_whatever_is_hidden(monkeypatch):
    judged = []
    monkeypatch.setattr(decided, "win_chances", lambda view: judged.append(view) or [0.99, 0.01])
    game = late(ROUT, STANDARD, fog=True)
    for seed, seat in enumerate([None, 0, 1]):
        scramble(game.setup, game.state, None, Random(seed))
        sure_winner(look(game, seat))
    assert judged == [look(game, None)] * 3
