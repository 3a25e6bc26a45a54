"""Orders in words: as planned, with their odds, and as they turned out."""

from bot.chat.wording.text import army, leader, lines, men, percent, place, recruits, troop_name, when
from bot.service.scene import Scene
from game.battle import Side
from game.events import Battle, Change, Outcome
from game.forecast import Danger, Forecast, forecast
from game.orders import Attack, Author, Build, Dispatch, Hire, Hold, Move, Order, StandingOrder, Train
from game.view import Report
from words import lazy, lazyc, tr

ICONS: dict[type[Order], str] = {Hire: "🪖", Train: "🎯", Build: "🏗️", Hold: "🛑", Move: "👣", Attack: "⚔️"}
DUTIES: dict[type[Order], str] = {
    Hire: "hire in",
    Train: "train in",
    Build: "build in",
    Hold: "hold in",
    Move: "move men up from",
}

STANDING_NAMES = {
    StandingOrder.AUTO: lazyc("standing order", "Auto"),
    StandingOrder.HIRE: lazyc("standing order", "Hire"),
    StandingOrder.TRAIN: lazyc("standing order", "Train"),
    StandingOrder.BUILD: lazyc("standing order", "Build"),
    StandingOrder.HOLD: lazyc("standing order", "Hold"),
}
STANDING = {
    StandingOrder.AUTO: lazy("Develop, and send spare men towards the front"),
    StandingOrder.HIRE: lazy("Spend all gold on men"),
    StandingOrder.TRAIN: lazy("Raise skill, and save the gold"),
    StandingOrder.BUILD: lazy("Spend all gold on economy"),
    StandingOrder.HOLD: lazy("Do nothing, and save the gold"),
}

WHY = {
    Change.TRIMMED: "fewer men were left than ordered",
    Change.BECAME_MOVE: "it was already yours by then",
    Change.SOURCE_LOST: "it had itself been taken by then",
    Change.CUT_OFF: "the way through your land was cut",
    Change.NO_MEN: "no men were free to leave",
    Change.NOT_HOSTILE: "a team mate or pact partner held it by then",
}


def planned(scene: Scene, order: Order) -> str:
    """An order that has yet to run, in the viewer's position."""
    view, source = scene.view, order.source
    land, rules = view.land(source), view.rules
    match order:
        case Hire():
            troop = land.raises if order.troop is None else order.troop
            does = f"hires {recruits(rules, order.men or land.affordable_men(rules), troop)}"
        case Train():
            does = "trains"
        case Build():
            gain = order.gold // rules.economy_price if order.gold else land.affordable_economy(rules)
            does = f"builds {gain:,} economy"
        case Hold():
            does = "holds"
        case Move():
            verb = "moves" if order.target in view.board.neighbours[source] else "marches"
            does = f"{verb} {men(order.men or view.free_men(source))} to {place(scene, order.target)}"
        case Attack():
            force = men(order.men or view.free_men(source))
            does = f"attacks {place(scene, order.target)} with {force} · {chances(forecast(view, order))}"
    return f"{ICONS[type(order)]} {place(scene, source)} {does}"


def chances(odds: Forecast) -> str:
    later = f", {percent(odds.if_they_hire.chance)} if they hire" if odds.if_they_hire else ""
    return percent(odds.now.chance) + later


def odds_in_full(scene: Scene, attack: Attack) -> str:
    odds, owner = forecast(scene.view, attack), scene.view.owners[attack.target]
    hired = odds.if_they_hire
    return lines(
        f"⚔️ {place(scene, attack.source)}: {_side(scene, odds.now.attack)}",
        f"🛡️ {place(scene, attack.target)}, held by {leader(scene, owner)}: {_side(scene, odds.now.defence)}",
        f"Chance to win: **{percent(odds.now.chance)}**, leaving about {men(round(odds.now.survivors))}.",
        f"If they hire first: **{percent(hired.chance)}**, leaving about {men(round(hired.survivors))}."
        if hired
        else "",
    )


def _side(scene: Scene, side: Side) -> str:
    guard = f" and a guard of {side.guard}" if side.guard else ""
    factors = ((side.counter, "troop types"), (side.walls, "the capital"))
    modifiers = "".join(f" × {factor:.2f} for {cause}" for factor, cause in factors if round(factor, 2) != 1)
    return f"{army(scene.rules, side.troops)}{guard}, skill {side.skill}{modifiers}"


def warning(scene: Scene, order: Order, danger: Danger) -> str:
    matchup, owner = danger.matchup, scene.view.owners[danger.source]
    threat = tr(
        "⚠️ That leaves your capital {capital} with {garrison} and its guard. {enemy} has {army} ready in {place} "
        "and would take it with a chance of **{chance}**. Lose the capital and you are out.",
        capital=place(scene, order.source),
        garrison=men(sum(matchup.defence.troops)),
        enemy=leader(scene, owner),
        army=men(matchup.attack.men),
        place=place(scene, danger.source),
        chance=percent(matchup.chance),
    )
    if owner in scene.view.hostile:
        return threat
    return lines(threat, tr("Your pact with {enemy} ends with this round.", enemy=leader(scene, owner)))


def marches(scene: Scene) -> list[str]:
    """Those that cannot go on come first; the others have only the men that are left to them."""
    view = scene.view
    ending = [
        tr(
            "🛑 The march from {source} to {goal} cannot go on ({reason})",
            source=place(scene, column.march.source),
            goal=place(scene, column.march.target),
            reason=WHY[obstacle],
        )
        for column in view.plan.columns
        if (obstacle := view.obstacle(column))
    ]
    return ending + [
        tr(
            "👣 {men} in {source}, marching to {goal}",
            men=men(column.march.men or 0),
            source=place(scene, column.march.source),
            goal=place(scene, column.march.target),
        )
        for column in view.marches
    ]


def outcomes(scene: Scene, report: Report, timed: bool = False) -> list[str]:
    """What became of each of the viewer's orders."""
    battles = {(battle.attacker, battle.source): battle for battle in report.battles}
    return [
        outcome(scene, each, battles.get((each.seat, each.dispatch.order.source))) + _origin(each.dispatch, timed)
        for each in report.outcomes
    ]


def outcome(scene: Scene, event: Outcome, battle: Battle | None = None) -> str:
    order = event.dispatch.order
    why = f" ({WHY[event.change]})" if event.change else ""
    return f"{ICONS[type(order)]} {place(scene, order.source)} {_deed(scene, event, battle)}{why}"


def _deed(scene: Scene, event: Outcome, battle: Battle | None) -> str:
    match order := event.dispatch.order:
        case Hire():
            return f"hired {men(event.amount)}" + ("" if order.troop is None else f" as {troop_name(order.troop)}")
        case Train():
            return f"trained: skill +{event.amount}"
        case Build():
            return f"built: economy +{event.amount:,}"
        case Hold():
            return "held"
        case Move() | Attack() if not event.amount:
            return f"could not {'attack' if isinstance(order, Attack) else 'send men to'} {place(scene, order.target)}"
        case Move() | Attack() if event.reached is not None:
            onward = "" if event.reached == order.target else f", on the march to {place(scene, order.target)}"
            return f"moved {men(event.amount)} to {place(scene, event.reached)}{onward}"
        case _:
            return f"attacked {place(scene, order.target)} with {men(event.amount)}{_verdict(battle)}"


def _verdict(battle: Battle | None) -> str:
    if not (battle and battle.figures):
        return ""
    figures, odds = battle.figures, percent(battle.figures.matchup.chance)
    if battle.won:
        return f" at {odds} and **took it**, with {figures.attackers_left:,} left"
    return f" at {odds} and **lost**; {men(figures.defenders_left)} held it"


def _origin(dispatch: Dispatch, timed: bool) -> str:
    if dispatch.author is not Author.LEADER:
        return f" · *{dispatch.author}*"
    return f" · {when(dispatch.given_at, 'f')}" if timed and dispatch.given_at else ""
