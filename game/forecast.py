"""What a leader can work out before giving an order."""

from msgspec import Struct

from game.battle import Matchup, line_up
from game.engine.checks import check_attack
from game.orders import Attack, Move, Order
from game.troops import Troop, Troops, minus, only, plus, share
from game.view import View, at_war


class Forecast(Struct, frozen=True):
    now: Matchup
    if_they_hire: Matchup | None  # in simultaneous play hiring comes before battles


class Danger(Struct, frozen=True):
    source: int
    matchup: Matchup


def forecast(view: View, attack: Attack) -> Forecast:
    home, field = view.land(attack.source), view.land(attack.target)
    force = _force(view, attack)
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


def odds(view: View, attack: Attack) -> float:
    """The exact chance that the attack takes its target, as the two sides stand now."""
    check_attack(view, attack)
    return forecast(view, attack).now.chance


def danger_to_capital(view: View, order: Order) -> Danger | None:
    """The neighbour most likely to take the capital once this order has emptied it, if one is likely to."""
    if not isinstance(order, Move | Attack) or not view.is_capital(order.source):
        return None
    skill, garrison, enemies = view.land(order.source).skill, _garrison_after(view, order), _able_to_attack(view)
    dangers = []
    for there in view.board.neighbours[order.source]:
        enemy = view.land(there)
        if enemy.owner in enemies and enemy.free_men() and not _falls_first(view, order, there):
            force = share(enemy.troops, enemy.free_men())
            dangers.append(Danger(there, line_up(view.rules, force, enemy.skill, garrison, skill, True)))
    likely = (danger for danger in dangers if danger.matchup.chance > 0.5)
    return max(likely, key=lambda danger: danger.matchup.chance, default=None)


def _force(view: View, order: Move | Attack) -> Troops:
    return share(view.land(order.source).troops, order.men or view.free_men(order.source))


def _garrison_after(view: View, order: Move | Attack) -> Troops:
    """Saved moves run before any battle, so men ordered in from next door count."""
    garrison = minus(view.land(order.source).troops, _force(view, order))
    for there in view.board.neighbours[order.source]:
        if isinstance(move := view.saved.get(there), Move) and move.target == order.source:
            garrison = plus(garrison, _force(view, move))
    return garrison


def _able_to_attack(view: View) -> set[int]:
    """The leaders who may attack the viewer in what is left of this round, or in the next."""
    assert view.seat is not None
    still_to_play = set(view.hostile.intersection(view.queue))
    if view.round >= view.rules.round_limit:
        return still_to_play
    lasting = [pact for pact in view.pacts if pact.last > view.round]
    return still_to_play | {s for s in view.setup.seats if at_war(view.setup, lasting, view.round + 1, view.seat, s)}


def _falls_first(view: View, order: Move | Attack, territory: int) -> bool:
    """In sequential play, an army that this very order is likely to destroy is no threat."""
    if view.setup.simultaneous or not isinstance(order, Attack):
        return False
    return order.target == territory and forecast(view, order).now.chance > 0.5
