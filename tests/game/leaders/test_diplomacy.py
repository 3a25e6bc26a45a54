import pytest

from game.engine.turns import look
from game.leaders.diplomacy import accepts
from game.state import Offer
from tests.positions import position


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("A9 A9 B9 B9 C9 C9", True),  # it frees one of two fronts
        ("A9 A9 B9 B9", False),  # there is nobody else to fight
        ("A9 A9 A9 A9 A9 B9 B9 C9", False),  # it would shield a runaway leader
        ("A9 B9 B9 B9 C9 C9 C9", False),  # the proposer is easy prey
    ],
)
def test_a_pact_is_taken_on_its_merits(text, answer):
    assert accepts(look(position(text), None), Offer(0, 1, 5, 1)) is answer
