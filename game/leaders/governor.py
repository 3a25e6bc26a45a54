"""Housekeeping for the territories that were given no order. It never attacks."""

from collections.abc import Callable, Iterator, Sequence

from game.orders import Build, Hire, Move, Order, Standing, Train
from game.rules import NEUTRAL
from game.view import View

CAPITAL_WATCH = 2  # borders within which an enemy keeps the capital's men at home
COLUMN_WORTH = 3  # rounds of a territory's own recruits that make its spare men worth an order
_FIXED: dict[Standing, Callable[[int], Order]] = {Standing.HIRE: Hire, Standing.TRAIN: Train, Standing.BUILD: Build}


def govern(view: View, territories: Sequence[int]) -> Iterator[Order]:
    """Legal orders for those of the territories that have something to do."""
    if not territories:
        return
    to_front = view.board.steps_from((territory for territory in view.mine if view.targets(territory)), view.owns)
    for territory in territories:
        standing = Standing.AUTO if view.plan.stand_in else view.standing(territory)
        if standing is Standing.HOLD:
            continue
        wishes = _wishes(view, territory, to_front) if standing is Standing.AUTO else [_FIXED[standing](territory)]
        if order := next((wish for wish in wishes if _possible(view, wish)), None):
            yield order


def _possible(view: View, order: Order) -> bool:
    land = view.land(order.source)
    if isinstance(order, Hire):
        return land.affordable_men(view.rules) > 0
    if isinstance(order, Build):
        return land.affordable_economy(view.rules) > 0
    return not isinstance(order, Train) or land.skill != view.rules.skill_cap


def _wishes(view: View, territory: int, to_front: dict[int, int]) -> Iterator[Order]:
    """Best first."""
    land, rules = view.land(territory), view.rules
    enemies = [view.land(there) for there in view.targets(territory) if view.owners[there] != NEUTRAL]
    if any(enemy.men * enemy.skill > 0.7 * land.men * land.skill for enemy in enemies):
        if land.men * rules.training[0] > land.affordable_men(rules) * land.skill:
            yield Train(territory)
        yield Hire(territory)
    spare = view.free_men(territory) * rules.man_price >= COLUMN_WORTH * land.economy
    if spare and to_front.get(territory) and not _guards_capital(view, territory):
        ways = (there for there in view.board.neighbours[territory] if there in to_front)
        yield Move(territory, min(ways, key=to_front.__getitem__))
    if view.round + 2 * rules.economy_price < rules.round_limit:
        yield Build(territory)
    yield Hire(territory)
    yield Train(territory)


def _guards_capital(view: View, territory: int) -> bool:
    if not view.is_capital(territory):
        return False
    near = (view.owners[there] for there, far in enumerate(view.board.distances[territory]) if far <= CAPITAL_WATCH)
    return any(owner != NEUTRAL and owner in view.hostile for owner in near)
