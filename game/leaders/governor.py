"""The strategist's housekeeping, working for a human on the territories that were given no order. It never attacks.

It runs for every seat whenever a round resolves, so it looks no further than each territory's neighbours.
"""

from collections.abc import Callable, Iterator, Sequence

from game.leaders.steward import Steward, weights_for
from game.orders import Build, Hire, Move, Order, Standing, Train
from game.rules import NEUTRAL
from game.view import View

CAPITAL_WATCH = 2  # borders within which an enemy keeps the capital's men at home
OUTMATCHED = 0.7  # of a territory's strength, from which an enemy beside it puts defence before all else
QUIET = 0.75  # what a man is worth at a front with only neutral land, against one that faces an enemy
SHORT_HANDED = 2  # times the weakest neutral garrison beside it, below which a territory hires so that it can expand

_FIXED: dict[Standing, Callable[[int], Order]] = {Standing.HIRE: Hire, Standing.TRAIN: Train, Standing.BUILD: Build}
_DEVELOPMENTS = tuple(_FIXED)


def govern(view: View, territories: Sequence[int]) -> Iterator[Order]:
    """Legal orders for those of the territories that have something to do."""
    if not territories:
        return
    governor = Governor(view)
    for territory in territories:
        standing = Standing.AUTO if view.plan.stand_in else view.standing(territory)
        order = governor.choose(territory) if standing is Standing.AUTO else governor.obey(territory, standing)
        if order:
            yield order


class Governor:
    def __init__(self, view: View) -> None:
        self.view, self.rules, self.weights = view, view.rules, weights_for(view)
        self.steward = Steward(view.rules, view.round, self.weights)
        owners, hostile, neighbours = view.owners, view.hostile, view.board.neighbours
        self.fronts = {
            territory: targets
            for territory in view.mine
            if (targets := [there for there in neighbours[territory] if owners[there] in hostile])
        }
        self.ways = self._ways()

    def obey(self, territory: int, standing: Standing) -> Order | None:
        if standing is Standing.HOLD:
            return None
        values = self.steward.values(self.view.land(territory), 1, 1, 1)
        return _FIXED[standing](territory) if values[_DEVELOPMENTS.index(standing)] >= 0 else None

    def choose(self, territory: int) -> Order | None:
        land = self.view.land(territory)
        men = sum(land.troops)
        if territory in self.fronts:
            hire, train, build = self._at_front(territory, men)
        else:
            step, demand = self.ways.get(territory, (None, 0.0))
            hire, train, build = self.steward.values(land, men, demand, self.weights.rear)
            free = men - self.view.arrived.get(territory, 1)
            if step is not None and free > 0 and men > 1:
                gain = free * (self.weights.drift + self.weights.march * demand * (1 / self.weights.decay - 1))
                if gain > max(hire, train, build) and not self._guards_capital(territory):
                    return Move(territory, step)
        best = max(hire, train, build)
        if best < 0:
            return None
        return Build(territory) if best == build else Hire(territory) if best == hire else Train(territory)

    def _at_front(self, territory: int, men: int) -> tuple[float, float, float]:
        view, steward = self.view, self.steward
        land, threat, weakest = view.land(territory), 0, 0
        for there in self.fronts[territory]:
            other = view.land(there)
            strength = sum(other.troops) * other.skill
            if other.owner != NEUTRAL:
                threat += strength
            elif not weakest or strength < weakest:
                weakest = strength
        hire, train, build = steward.values(
            land, men, 1.0 if threat else QUIET, 1.0 if threat else self.weights.frontier
        )
        if threat > OUTMATCHED * men * land.skill:
            recruits, drilled = land.gold // self.rules.man_price, men * steward.lesson / land.skill
            return recruits if hire >= 0 else hire, drilled if train >= 0 else train, min(build, 0)
        if hire >= 0 and men * land.skill < SHORT_HANDED * weakest and not view.plan.stand_in:
            return hire, -1, -1
        return hire, train, build

    def _ways(self) -> dict[int, tuple[int, float]]:
        """For each territory behind the fronts: the next step towards the nearest, and what a man is worth there.

        Men go to neutral fronts only from where no enemy front is as near, give or take a border.
        """
        owners, seat, neighbours = self.view.owners, self.view.seat, self.view.board.neighbours
        fronts, decay = self.fronts, self.weights.decay
        war = [here for here, targets in fronts.items() if any(owners[there] != NEUTRAL for there in targets)]
        ways: dict[int, tuple[int, float]] = {}
        wave, later, demand = war, [here for here in fronts if here not in war], 1.0
        while wave or later:
            demand *= decay
            reached = []
            for here in wave:
                for there in neighbours[here]:
                    if owners[there] == seat and there not in ways and there not in fronts:
                        ways[there] = here, demand
                        reached.append(there)
            wave, later = reached + later, []
        return ways

    def _guards_capital(self, territory: int) -> bool:
        view = self.view
        if not view.is_capital(territory):
            return False
        near = (view.owners[there] for there, far in enumerate(view.board.distances[territory]) if far <= CAPITAL_WATCH)
        return any(owner != NEUTRAL and owner in view.hostile for owner in near)
