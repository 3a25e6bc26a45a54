"""The strategist's plan for a human, with its reasons."""

from game.leaders.council import Council
from game.leaders.handicaps import CLEAR
from game.leaders.reasons import Advice, Reason, Why
from game.leaders.steward import weights_for
from game.leaders.strategist import plan
from game.view import View

__all__ = ["Advice", "Reason", "Why", "advise"]


def advise(view: View) -> list[Advice]:
    """Orders for the territories that have none, which can be given in one go, in this order, whatever the dice do."""
    if view.result or not view.idle:
        return []
    council = Council(view, weights_for(view), CLEAR)
    council.allow_for_plans()
    # A capital's fall hands over all its leader's land, which could then no longer be attacked.
    last = Why.TAKE_CAPITAL if not view.setup.simultaneous else None
    return sorted(plan(council), key=lambda advice: advice.reason.kind is last)
