"""How well a scenario's player is doing, from the player's view, or from any view of a game that is over."""

from collections.abc import Sequence

from msgspec import Struct

from game.engine.goals import Progress, measure
from game.goals import PLAYER, Goal
from game.state import Ending
from game.view import View


class Score(Struct, frozen=True):
    met: bool
    rounds: int
    territories: int
    men: int

    @property
    def rank(self) -> tuple[int, ...]:
        """The best sorts first: sooner, then with more land, then with more men. Those who failed tie for last."""
        return (0, self.rounds, -self.territories, -self.men) if self.met else (1,)


def progress(goal: Goal, view: View) -> Progress:
    """Towards the goal, or a star's condition."""
    return measure(goal, view.setup, view.owners, view.lands, view.round)


def is_won(view: View) -> bool:
    return view.result is not None and view.result.ending is Ending.GOAL_MET


def stars_earned(conditions: Sequence[Goal], view: View) -> int:
    """One for the goal, and then one for each condition."""
    return 1 + sum(progress(condition, view).met for condition in conditions) if is_won(view) else 0


def score(view: View) -> Score:
    realm = view.realms[PLAYER]
    return Score(is_won(view), view.round, realm.territories, realm.men or 0)
