"""Keeping territories, saving men, and developing the realm: the orders of all who do not attack."""

from collections.abc import Iterator
from math import ceil

from game.leaders.council import Council
from game.leaders.reasons import Advice, Why
from game.orders import Build, Hire, Hold, Order, Train

SAFE = 1.5  # times the threat, above which a front's men are spare
AT_RISK = 1.0  # the pressure from which an order is said to be for a territory's defence
LOST = 2.0  # the pressure from which leaving is said to be a retreat


def keep_house(council: Council) -> Iterator[Advice]:
    """From the front backwards, so that each territory knows what those ahead of it still need."""
    demand = council.survey.demand
    for territory in sorted(council.idle, key=lambda each: (-demand[each], each)):
        value, kind = best_at_home(council, territory)
        gain, target, men = _best_move(council, territory)
        if men and gain > value:
            yield council.move(territory, target, men, *_why_move(council, territory, target))
        else:
            yield _develop(council, territory, kind)


def _develop(council: Council, territory: int, kind: type[Order]) -> Advice:
    at_risk = _pressure(council, territory) > AT_RISK
    if kind is Hire:
        peaceful = Why.MUSTER if _wanted(council, territory) else Why.RAISE_MEN
        return council.hire(territory, Why.KEEP_LAND if at_risk else peaceful, territory)
    if kind is Train:
        return council.order(Train(territory), Why.KEEP_LAND if at_risk else Why.DRILL, territory)
    if kind is Build:
        return council.order(Build(territory), Why.GROW, territory)
    return council.order(Hold(territory), Why.KEEP_LAND if at_risk else Why.WAIT, territory)


def best_at_home(council: Council, territory: int) -> tuple[float, type[Order]]:
    """The best of hiring, training and building, and its value."""
    survey, weights = council.survey, council.weights
    land, men = council.lands[territory], survey.men[territory]
    threat, pull, neutrals = survey.outlooks[territory]
    front = 1.0 if pull else weights.frontier if neutrals else weights.rear
    cadets = survey.behind(territory) if pull else 0
    hire, train, build = survey.steward.values(land, men + weights.cadets * cadets, survey.demand[territory], front)
    recruits = land.gold // survey.rules.man_price
    if threat:
        stake, loot, strength = survey.stake(territory), weights.loot * recruits, survey.strength(territory, men)
        danger = survey.danger(threat, strength)
        if recruits:
            hire += (stake + loot) * danger - stake * survey.danger(threat, survey.strength(territory, men + recruits))
        if train >= 0:
            train += (stake + loot) * (
                danger - survey.danger(threat, strength * (1 + survey.steward.lesson / land.skill))
            )
        if build > 0:
            build *= max(0.0, 1 - danger) ** weights.exposure
    if neutrals and recruits:
        hire += _mustering(council, territory, recruits)
    if shunned := council.judgement.handicap.shuns:
        hire, train, build = (
            -1 if kind is shunned else value for kind, value in ((Hire, hire), (Train, train), (Build, build))
        )
    best = max(hire, train, build)
    if council.judgement.slips() and (second := sorted((hire, train, build))[1]) >= 0:
        best = second
    if best < 0:
        return 0.0, Hold
    return best, Hire if best == hire else Train if best == train else Build


def _best_move(council: Council, source: int) -> tuple[float, int, int]:
    """Its value, target and men."""
    survey, weights, free = council.survey, council.weights, council.free(source)
    best = 0.0, source, 0
    if not free:
        return best
    demand, men, threat = survey.demand, survey.men[source], survey.outlooks[source][0]
    forces = [(free, -_mustering(council, source, -free))]
    if threat:
        stake, danger = survey.stake(source), _danger(council, source)
        wasted = danger * max(0.0, 1 - survey.kill * _exchange(council, source))
        saved = wasted * free * (1 + weights.march * demand[source])
        spare = min(free, men - ceil(SAFE * threat / council.lands[source].skill))
        forces = [
            (force, stake * (survey.danger(threat, survey.strength(source, men - force)) - danger) - gain)
            for force, gain in ((free, saved), (spare, 0.0))
            if force > 0
        ]
    for target in survey.neighbours[source]:
        if target not in demand or not (council.view.owns(target) or council.view.setup.simultaneous):
            continue
        peril, _, neutrals = survey.outlooks[target]
        rise = weights.march * (demand[target] - demand[source])
        if not survey.outlooks[source][1]:
            rise += weights.drift if rise > 0 else -weights.drift
        for force, cost in forces:
            value = force * rise - cost
            if peril:
                after = survey.danger(peril, survey.strength(target, survey.men[target] + force))
                value += survey.stake(target) * (_danger(council, target) - after)
            if neutrals:
                value += _mustering(council, target, force)
            if value > best[0]:
                best = value, target, force
    return best


def _why_move(council: Council, source: int, target: int) -> tuple[Why, int]:
    """Asked before the men leave."""
    if _pressure(council, source) > LOST:
        return Why.SAVE_MEN, source
    if _pressure(council, target) > AT_RISK:
        return Why.KEEP_LAND, target
    return Why.MUSTER if _wanted(council, target) else Why.TO_FRONT, target


def _pressure(council: Council, territory: int) -> float:
    """The strength that could attack it, over the strength that defends it."""
    survey = council.survey
    return survey.outlooks[territory][0] / survey.strength(territory, survey.men[territory])


def _danger(council: Council, territory: int) -> float:
    survey = council.survey
    threat = survey.outlooks[territory][0]
    return threat and survey.danger(threat, survey.strength(territory, survey.men[territory]))


def _exchange(council: Council, territory: int) -> float:
    """The enemies whom each man would kill if he stood his ground against the largest army beside him."""
    survey = council.survey
    foes = (there for there in survey.neighbours[territory] if survey.owners[there] in survey.rivals)
    return council.toll(max(foes, key=survey.men.__getitem__), territory)


def _wanted(council: Council, territory: int) -> bool:
    return _mustering(council, territory, 1) > 0


def _mustering(council: Council, territory: int, men: int) -> float:
    """What so many more men, or fewer, are worth towards taking the neutral land beside a territory."""
    survey = council.survey
    neutrals = survey.outlooks[territory][2]
    if not neutrals:
        return 0.0
    strength, worth = survey.neutral_land
    skill, present = council.lands[territory].skill, survey.men[territory]
    needed = min(neutrals, 2 * strength) / skill
    return council.weights.muster * worth * (min(needed, present + men) - min(needed, present)) * skill / strength
