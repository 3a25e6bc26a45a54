"""The strategist's reasons, in plain words."""

from bot.chat.wording.text import men, place, troop_name
from bot.service.scene import Scene
from game.forecast import forecast
from game.leaders.advice import Advice, Why
from game.orders import Attack, Hire

REASONS = {
    Why.KEEP_CAPITAL: "The army in {} threatens your capital.",
    Why.TAKE_CAPITAL: "{} is a capital: take it, and its whole realm is yours.",
    Why.CLOSE_IN: "This closes in on the capital {}.",
    Why.KEEP_LAND: "{} may be attacked; this makes it costlier to take.",
    Why.TAKE_LAND: "{} is worth more than the men that it should cost.",
    Why.SOFTEN: "This wears {} down for the attack that follows.",
    Why.SAVE_MEN: "{} is unlikely to hold, but its men can be saved.",
    Why.DESTROY_MEN: "{} will probably hold. This is to wear its army down, at the cost of these men.",
    Why.EXPAND: "{} is neutral land, and its gold would be yours.",
    Why.MUSTER: "{} needs more men to take the neutral land beside it.",
    Why.TO_FRONT: "These men are idle here, and {} is nearer the fighting.",
    Why.RAISE_MEN: "Men are the best use of the gold in {} now.",
    Why.COUNTER: "That suits the enemy's mix of troops, and {} can raise any type.",
    Why.DRILL: "Training is free and helps every man in {}. Its gold is saved for later.",
    Why.GROW: "There is time for {} to earn the gold back.",
    Why.WAIT: "{} has nothing useful to do this round.",
}


def reason(scene: Scene, advice: Advice) -> str:
    order, why = advice.order, advice.reason.kind
    text = REASONS[why].format(place(scene, advice.reason.territory))
    if why is Why.DESTROY_MEN and isinstance(order, Attack):
        matchup = forecast(scene.view, order).now
        toll = min(matchup.attack.men * matchup.duel / (1 - matchup.duel), matchup.defence.men)
        return f"{text} They should lose about {men(round(toll))}."
    if why is Why.COUNTER and isinstance(order, Hire) and order.troop is not None:
        return f"{troop_name(order.troop).title()} beat {troop_name(order.troop.beats)}. {text}"
    return text
