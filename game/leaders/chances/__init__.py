"""Who is likely to win: a small neural network that `./run tool chances` learns from self-play."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from scipy.special import softmax

from game.leaders.chances.features import Array, encode, sides_of
from game.leaders.chances.network import Parameters, scores
from game.view import View

PARAMETERS = files(__name__) / "parameters.npz"


def win_chances(view: View) -> list[float]:
    """By seat, from what the viewer can see. Team mates have their team's chance; those who tie for first share it."""
    teams = view.setup.teams
    if view.result:
        winners = {teams[seat] for seat in view.result.winners}
        return [(team in winners) / len(winners) for team in teams]
    chances = softmax(team_scores([view])[0])
    return [float(chances[side]) for side in sides_of(view.setup)]


def team_scores(views: Sequence[View]) -> Array:
    """By view and side, the logarithm of the chance, plus a constant. The views share a setup, and none is final."""
    return scores(_parameters(), encode(views))


@cache
def _parameters() -> Parameters:
    with PARAMETERS.open("rb") as file:
        return dict(np.load(file))
