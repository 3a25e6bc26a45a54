"""Which of the tuned weights suit a position."""

from game.leaders import tuned
from game.leaders.weights import Weights
from game.view import View


def weights_for(view: View) -> Weights:
    """In a crowd a war costs both sides and profits the rest, so it calls for other weights than a duel."""
    duel = view.is_duel
    if view.rules.capitals:
        return tuned.STANDARD_DUEL if duel else tuned.STANDARD_CROWD
    return tuned.CLASSIC_DUEL if duel else tuned.CLASSIC_CROWD
