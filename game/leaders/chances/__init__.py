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
CALIBRATION = 0.8  # scales the scores, since the network is too sure of a moderate lead


def win_chances(view: View) -> list[float]:
    """By seat, from what the viewer can see. The AI leaders' thresholds are tuned on these, uncalibrated."""
    return _chances([view], 1)[0]


def calibrated_chances(views: Sequence[View]) -> list[list[float]]:
    """By view and seat, for showing to people. The views share a setup."""
    return _chances(views, CALIBRATION)


def _chances(views: Sequence[View], scale: float) -> list[list[float]]:
    """Team mates have their team's chance; those who tie for first share it."""
    undecided = [view for view in views if not view.result]
    by_side = iter(softmax(scale * team_scores(undecided), axis=1) if undecided else ())

    def by_seat(view: View) -> list[float]:
        if not view.result:
            chances = next(by_side)
            return [float(chances[side]) for side in sides_of(view.setup)]
        winners = {view.setup.teams[seat] for seat in view.result.winners}
        return [(team in winners) / len(winners) for team in view.setup.teams]

    return [by_seat(view) for view in views]


def team_scores(views: Sequence[View]) -> Array:
    """By view and side, the logarithm of the chance, plus a constant. The views share a setup, and none is final."""
    return scores(_parameters(), encode(views))


@cache
def _parameters() -> Parameters:
    with PARAMETERS.open("rb") as file:
        return dict(np.load(file))
