"""Hire, train or build: what each would be worth to one territory. The strategist and the governor share it."""

from game.leaders import tuned
from game.leaders.weights import Weights
from game.rules import Rules
from game.state import Land

PAYBACK = 8  # rounds after which income is too far off to count
REAR = 0.1  # how likely men are to fight from a territory that borders no enemy
FRONTIER = 0.5  # the same, beside neutral land


def weights_for(rules: Rules) -> Weights:
    return tuned.WITH_CAPITALS if rules.capitals else tuned.WITHOUT_CAPITALS


class Steward:
    def __init__(self, rules: Rules, round_: int, weights: Weights) -> None:
        self.rules, self.weights = rules, weights
        self.lesson = sum(rules.training) / len(rules.training)
        self.future = min(1.0, max(0, rules.round_limit - round_ - rules.economy_price) / PAYBACK)
        self._yield = weights.build * self.future / rules.economy_price

    def values(self, land: Land, men: int, demand: float, front: float) -> tuple[float, float, float]:
        """Of hiring, training and building, in men; -1 for what cannot be done.

        `demand` is what a man is worth here, and `front` how likely the men here are to fight from here.
        """
        rules, weights, price = self.rules, self.weights, self.rules.man_price
        recruits = land.gold // price
        hire = recruits * demand * weights.hire if recruits else -1.0
        train = -1.0
        if land.skill != rules.skill_cap:
            train = weights.train * front * (men + weights.school * land.economy / price) * self.lesson / land.skill
        build = -1.0
        if land.economy < rules.economy_cap and land.gold >= rules.economy_price:
            spent = min(land.gold, (rules.economy_cap - land.economy) * rules.economy_price)
            # Half of a build's worth is in reaching the cap at all, so the last small step is not put off for ever.
            build = max(0.0, (spent + land.gold) / 2 / price * (self._yield - weights.thrift * demand))
        return hire, train, build
