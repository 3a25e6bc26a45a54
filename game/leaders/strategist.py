"""The strategist: it goes down its priorities, and men who are given a task are not there for the next."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from game.leaders.attacks import attack
from game.leaders.capitals import DECISIVE, WORTH_A_TRY, close_in, keep_capital, storm_capitals
from game.leaders.council import Council
from game.leaders.handicaps import Handicap, Judgement
from game.leaders.housekeeping import keep_house
from game.leaders.reasons import Advice
from game.leaders.steward import weights_for
from game.leaders.weights import Weights
from game.orders import Order
from game.view import Look

WAVES = 2  # a second look at the fronts finds the attacks that the first ones have opened up


def plan(council: Council) -> Iterator[Advice]:
    horizon = council.judgement.handicap.foresight
    if len(council.survey.enemy_capitals) == 1:  # its fall ends the war, so there is nothing left to guard against
        yield from storm_capitals(council, DECISIVE)
    yield from keep_capital(council, horizon)
    yield from storm_capitals(council, WORTH_A_TRY)
    yield from close_in(council, horizon)
    for _ in range(WAVES):
        yield from attack(council)
        if not council.take_stock():
            break
    yield from keep_house(council)


@dataclass(frozen=True)
class Strategist:
    """A leader. Without weights of its own it takes those tuned for the rules in play."""

    handicap: Handicap = field(default_factory=Handicap)
    leanings: dict[str, float] = field(default_factory=dict)  # factors on the weights
    weights: Weights | None = None

    def __call__(self, look: Look, rng: Random) -> Iterator[Order]:
        view = look()
        weights = (self.weights or weights_for(view)).scaled(**self.leanings)
        council = Council(view, weights, Judgement(self.handicap, rng), None if view.setup.simultaneous else look)
        return (advice.order for advice in plan(council))
