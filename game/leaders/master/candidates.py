"""Variations on the strategist's plan, for the master to try."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import astuple, replace

from game.engine.checks import is_legal
from game.leaders.strategist.handicaps import NO_MISTAKES
from game.leaders.strategist.plan import plan
from game.leaders.strategist.planner import Planner
from game.leaders.strategist.reasons import Advice, Why
from game.leaders.strategist.weights import Weights
from game.orders import Attack, Build, Hire, Move, Order, Train
from game.view import Look, View

FRONT_FIRST = 3  # times as likely that a whim is for a territory at the front
OUTNUMBERED = 1.2  # times its own men, above which a territory has no whim to attack


class Candidate(Struct, frozen=True):
    """The strategist's plan under these weights, around some orders that are fixed beforehand."""

    weights: Weights
    whims: tuple[Order, ...] = ()
    shaken: bool = False  # its weights are not the leader's own

    def crossed(self, other: "Candidate") -> "Candidate":
        """The whims of both, under whichever weights are unusual; this candidate prevails where they clash."""
        sources = {whim.source for whim in self.whims}
        whims = self.whims + tuple(whim for whim in other.whims if whim.source not in sources)
        return replace(other if other.shaken and not self.shaken else self, whims=whims)

    def orders(self, look: Look) -> Iterator[Order]:
        view = look()
        planner = Planner(view, self.weights, NO_MISTAKES, None if view.setup.simultaneous else look)
        for whim in self.whims:
            yield from (advice.order for advice in _indulge(planner, whim))
        planner.reassess()
        yield from (advice.order for advice in plan(planner))


def perturbed(weights: Weights, spread: float, rng: Random) -> Weights:
    return Weights(*[weight * rng.lognormvariate(0, spread) for weight in astuple(weights)])


def whims(view: View, planned: Sequence[Order], rng: Random) -> list[Order]:
    """Legal orders that are not in the plan, in an order that is random but favours those with much at stake."""
    usual, price = set(map(_gist, planned)), view.rules.man_price
    stakes: dict[Order, float] = {}
    for source in view.idle:
        land, targets = view.land(source), view.targets(source)
        men, recruits, front = land.men - 1, land.gold / price, FRONT_FIRST if targets else 1
        options: dict[Order, float] = {
            Hire(source): recruits * front,
            Train(source): men * front / 2,
            Build(source): recruits,
        }
        for there in view.board.neighbours[source]:
            if view.owns(there):
                options[Move(source, there)] = men * (1 if view.targets(there) else 1 / FRONT_FIRST)
            elif there in targets and view.land(there).men < men * OUTNUMBERED:
                options[Attack(source, there)] = (men + recruits) * 2 * FRONT_FIRST
        stakes |= {order: stake for order, stake in options.items() if stake and _gist(order) not in usual}
    drawn = sorted(stakes, key=lambda order: rng.expovariate(stakes[order]))
    return [order for order in drawn if is_legal(view, order)]


def _gist(order: Order) -> tuple[type, int, int]:
    return type(order), order.source, order.target if isinstance(order, Move | Attack) else order.source


def _indulge(planner: Planner, order: Order) -> Iterator[Advice]:
    source, free = order.source, planner.free(order.source)
    if source not in planner.idle:
        return
    match order:
        case Attack(target=target):
            if free and planner.open_to_attack(target):
                yield planner.attack(source, target, free, Why.TAKE_LAND, target)
                planner.see_result(target)
        case Move(target=target):
            if free:
                yield planner.move(source, target, free, Why.TO_FRONT, target)
        case Hire():
            yield planner.hire(source, Why.RAISE_MEN, source)
        case _:
            yield planner.order(order, Why.DRILL if isinstance(order, Train) else Why.GROW, source)
