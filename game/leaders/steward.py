"""Hire, train or build: what each would be worth to one territory. The strategist and the governor share it."""

from game.leaders import tuned
from game.leaders.weights import Weights
from game.rules import Rules
from game.state import Land
from game.view import View

PAYBACK = 8  # rounds after which income is too far off to count


def weights_for(view: View) -> Weights:
    """In a crowd a war costs both sides and profits the rest, so it calls for other weights than a duel."""
    teams = view.setup.teams
    duel = len({teams[seat] for seat in view.setup.seats if seat not in view.fallen}) <= 2
    if view.rules.capitals:
        return tuned.STANDARD_DUEL if duel else tuned.STANDARD_CROWD
    return tuned.CLASSIC_DUEL if duel else tuned.CLASSIC_CROWD


class Steward:
    def __init__(self, rules: Rules, round_: int, weights: Weights) -> None:
        self.rules, self.weights = rules, weights
        self.lesson = sum(rules.training) / len(rules.training)
        self.future = min(1.0, max(0, rules.round_limit - round_ - rules.economy_price) / PAYBACK)
        self._yield = weights.build * self.future / rules.economy_price

    def values(self, land: Land, men: float, demand: float, front: float) -> tuple[float, float, float]:
        """Of hiring, training and building, in men; -1 for what cannot be done.

        `demand` is what a man is worth here, and `front` how likely the men here are to fight from here.
        """
        rules, weights, price = self.rules, self.weights, self.rules.man_price
        recruits, demand = land.gold // price, demand + weights.floor
        hire = recruits * demand * weights.hire if recruits else -1.0
        train = -1.0
        if land.skill != rules.skill_cap:
            train = weights.train * front * (men + weights.school * land.economy / price) * self.lesson / land.skill
        build = -1.0
        if land.economy < rules.economy_cap and land.gold >= rules.economy_price:
            spent = min(land.gold, (rules.economy_cap - land.economy) * rules.economy_price)
            # Half of a build's worth is in reaching the cap at all, so the last small step is not put off for ever.
            gain = self._yield * (rules.economy_cap / land.economy) ** weights.compound - weights.thrift * demand
            build = max(0.0, (spent + land.gold) / 2 / price * gain)
        return hire, train, build
