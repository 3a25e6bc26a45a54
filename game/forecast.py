"""What a leader can work out before giving an order."""

from msgspec import Struct

from game.battle import Matchup, line_up
from game.orders import Attack, Move, Order
from game.rules import NEUTRAL
from game.troops import Troop, minus, only, plus, share
from game.view import View


class Forecast(Struct, frozen=True):
    now: Matchup
    if_they_hire: Matchup | None  # in simultaneous play hiring comes before battles


class Danger(Struct, frozen=True):
    source: int
    matchup: Matchup


def forecast(view: View, attack: Attack) -> Forecast:
    home, field = view.land(attack.source), view.land(attack.target)
    force = share(home.troops, attack.men or view.free_men(attack.source))
    capital = view.is_capital(attack.target)
    now = line_up(view.rules, force, home.skill, field.troops, field.skill, capital)
    recruits = field.affordable_men(view.rules) if view.setup.simultaneous else 0
    if not recruits:
        return Forecast(now, None)
    # A capital picks its troop type, so the figure to plan with is for its best choice.
    choices = list(Troop) if capital and view.rules.counter_bonus else [field.raises]
    garrisons = (plus(field.troops, only(troop, recruits)) for troop in choices)
    hired = (line_up(view.rules, force, home.skill, garrison, field.skill, capital) for garrison in garrisons)
    return Forecast(now, min(hired, key=lambda matchup: matchup.chance))


def danger_to_capital(view: View, order: Order) -> Danger | None:
    """The neighbour most likely to take the capital once this order has emptied it, if one is likely to."""
    if not isinstance(order, Move | Attack) or not view.is_capital(order.source):
        return None
    capital = view.land(order.source)
    garrison = minus(capital.troops, share(capital.troops, order.men or view.free_men(order.source)))
    dangers = []
    for there in view.targets(order.source):
        enemy = view.land(there)
        if enemy.owner != NEUTRAL and enemy.free_men():
            force = share(enemy.troops, enemy.free_men())
            dangers.append(Danger(there, line_up(view.rules, force, enemy.skill, garrison, capital.skill, True)))
    likely = (danger for danger in dangers if danger.matchup.chance > 0.5)
    return max(likely, key=lambda danger: danger.matchup.chance, default=None)
