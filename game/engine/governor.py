"""The governor: orders for the territories that were given none. It never attacks.

It runs for every seat whenever a round resolves, so it looks no further than each territory's neighbours.
"""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from game.engine.development import Development
from game.engine.rally import CAPITAL_WATCH, Rally
from game.orders import Build, Hire, Move, Order, StandingOrder, Train
from game.rules import NEUTRAL
from game.view import View

OUTMATCHED = 0.7  # of a territory's strength, from which an enemy beside it puts defence before all else
QUIET = 0.75  # what a man is worth at a front with only neutral land, against one that faces an enemy
SHORT_HANDED = 2  # times the weakest neutral garrison beside it, below which a territory hires so that it can expand

_FIXED: dict[StandingOrder, Callable[[int], Order]] = {
    StandingOrder.HIRE: Hire,
    StandingOrder.TRAIN: Train,
    StandingOrder.BUILD: Build,
}
_DEVELOPMENTS = tuple(_FIXED)


class Priorities(Struct, frozen=True):
    """The governor's own numbers, counted in men. Players plan by them, so they do not move when the AI is tuned."""

    floor: float  # what a man is worth anywhere
    hire: float  # a man hired now and not later
    train: float  # of the strength that training adds at a front
    school: float  # rounds of recruits who will gain by it too
    build: float  # rounds of the income that building adds
    compound: float  # more where there is far to grow
    thrift: float  # the man who is not hired for it
    frontier: float  # of training's worth, beside neutral land only
    rear: float  # of training's worth, behind the fronts
    decay: float  # of a man's worth, with each border from the front
    march: float  # of the rise in his worth along a move
    drift: float  # a man who moves towards the front, however far off it is


_PRIORITIES = {  # by whether the rules have capitals, and whether only two sides are left
    (True, True): Priorities(0.751, 0.189, 2.16, 2.1, 1.12, 0.102, 0.0719, 0.609, 0.0422, 0.253, 1.25, 0.179),
    (True, False): Priorities(0.349, 0.166, 4.59, 1.53, 1.22, 0.0563, 0.0734, 0.389, 0.039, 0.262, 0.463, 0.189),
    (False, True): Priorities(0.27, 0.379, 1.22, 1.07, 1.43, 0.13, 0.72, 0.428, 0.152, 0.285, 0.963, 0.196),
    (False, False): Priorities(0.3, 0.384, 1.49, 1.4, 3.08, 0.558, 0.85, 0.5, 0.1, 0.223, 0.674, 0.1),
}


def govern(view: View, territories: Sequence[int]) -> Iterator[Order]:
    """Legal orders for those of the territories that have something to do."""
    if not territories:
        return
    governor, plan = Governor(view), view.plan
    rally = None if plan.rally is None or plan.stand_in else Rally(view, plan.rally)
    for territory in territories:
        standing = StandingOrder.AUTO if plan.stand_in else view.standing(territory)
        if standing is not StandingOrder.AUTO:
            order = governor.obey(territory, standing)
        elif rally and territory in rally.members:
            order = rally.order(territory) or governor.obey(territory, StandingOrder.TRAIN)
        else:
            order = governor.choose(territory)
        if order:
            yield order


class Governor:
    def __init__(self, view: View) -> None:
        self.view, self.rules = view, view.rules
        self.weights = _PRIORITIES[view.rules.capitals is not None, view.is_duel]
        self.development = Development(view.rules, view.round, self.weights)
        owners, hostile, neighbours = view.owners, view.hostile, view.board.neighbours
        self.fronts = {
            territory: targets
            for territory in view.mine
            if (targets := [there for there in neighbours[territory] if owners[there] in hostile])
        }
        self.ways = self._ways()

    def obey(self, territory: int, standing: StandingOrder) -> Order | None:
        if standing is StandingOrder.HOLD:
            return None
        values = self.development.values(self.view.land(territory), 1, 1, 1)
        return _FIXED[standing](territory) if values[_DEVELOPMENTS.index(standing)] >= 0 else None

    def choose(self, territory: int) -> Order | None:
        land = self.view.land(territory)
        men = sum(land.troops)
        if territory in self.fronts:
            hire, train, build = self._at_front(territory, men)
        else:
            step, demand = self.ways.get(territory, (None, 0.0))
            hire, train, build = self.development.values(land, men, demand, self.weights.rear)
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
        view, development = self.view, self.development
        land, threat, weakest = view.land(territory), 0, 0
        for there in self.fronts[territory]:
            other = view.land(there)
            strength = sum(other.troops) * other.skill
            if other.owner != NEUTRAL:
                threat += strength
            elif not weakest or strength < weakest:
                weakest = strength
        hire, train, build = development.values(
            land, men, 1.0 if threat else QUIET, 1.0 if threat else self.weights.frontier
        )
        if threat > OUTMATCHED * men * land.skill:
            recruits, drilled = land.gold // self.rules.man_price, men * development.lesson / land.skill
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
