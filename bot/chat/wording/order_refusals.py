"""Why an order cannot be given, and what would work."""

from typing import Literal

from bot.chat.wording.text import leader, listing, men, place, troop_name
from bot.service.scene import Scene
from game import refusals as rules


def about_order(refusal: rules.Refusal, scene: Scene) -> str | None:
    view = scene.view

    def places(territories: list[int], last: Literal["and", "or"] = "or") -> str:
        return listing([place(scene, each) for each in territories], last)

    match refusal:
        case rules.NotYours(territory):
            holder = leader(scene, view.owners[territory])
            return f"{place(scene, territory)} is held by {holder}. Yours: {places(view.mine, 'and')}."
        case rules.AlreadyOrdered(territory):
            rest = f"Still without one: {places(view.idle, 'and')}." if view.idle else "All are busy: use `/done`."
            return f"{place(scene, territory)} has had its order this round, or was only just taken. {rest}"
        case rules.NothingToCancel(territory):
            return f"{place(scene, territory)} has no such order to change."
        case rules.NotAdjacent(source, target):
            targets = (
                f"It can attack {places(found)}." if (found := view.targets(source)) else "It has no enemy beside it."
            )
            return f"{place(scene, source)} does not border {place(scene, target)}. {targets}"
        case rules.NotHostile(target) if view.owns(target):
            return f"{place(scene, target)} is your own. Send men there with `/move`."
        case rules.NotHostile(target):
            owner = view.owners[target]
            bond = "your team mate" if view.setup.allied(scene.own_seat, owner) else "who has a pact with you"
            return f"{place(scene, target)} is held by {leader(scene, owner)}, {bond}. Pick a hostile neighbour."
        case rules.NoWay(source, target) if source == target:
            return f"They are in {place(scene, source)} already. Give another of your territories as `to`."
        case rules.NoWay(source, target):
            reach = list(view.board.steps_from([source], view.owns))[1:]
            ways = f"They can reach {places(reach)}." if reach else "None of your land borders it."
            return f"Men in {place(scene, source)} have no way through your land to {place(scene, target)}. {ways}"
        case rules.TooFewMen(territory, free):
            most = f"at most {men(free)}" if free else "nobody this round"
            return f"{place(scene, territory)} can send {most}: one man always stays, and so do those who just arrived."
        case rules.CannotHire(territory, most):
            enough = f"enough for {men(most)}" if most else "so it can only train or wait for next turn's gold"
            gold = view.land(territory).gold
            return f"A man costs {view.rules.man_price} gold, and {place(scene, territory)} has {gold:,}, {enough}."
        case rules.CannotBuild(territory, _) if view.land(territory).economy >= view.rules.economy_cap:
            return (
                f"{place(scene, territory)} is at the economy cap of {view.rules.economy_cap:,}. Hire or train there."
            )
        case rules.CannotBuild(territory, most):
            price = view.rules.economy_price
            can = f"can spend {price} to {most:,} gold" if most else "has too little gold; it can still train"
            return f"Each {price} gold buys 1 economy, and {place(scene, territory)} {can}."
        case rules.FullyTrained(territory):
            return f"{place(scene, territory)} is at the skill cap of {view.rules.skill_cap}. Hire or build there."
        case rules.NoChoiceOfTroop(_) if not view.rules.counter_bonus:
            return "These rules have one kind of troop. Leave `type` out."
        case rules.NoChoiceOfTroop(territory):
            raised = troop_name(view.land(territory).raises)
            return f"{place(scene, territory)} raises only {raised}; just a capital can choose. Leave `type` out."
    return None
