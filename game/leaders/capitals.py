"""The top priority: keeping the capital, and taking an enemy's."""

from collections.abc import Container, Iterator
from math import ceil

from msgspec import Struct

from game.leaders.attacks import chance_of
from game.leaders.council import Council
from game.leaders.reasons import TOP_PRIORITY, Advice, Why
from game.orders import Hire, Move, Train

WORTH_A_TRY, DECISIVE = 0.6, 0.85  # chances


class Siege(Struct, frozen=True):
    """The strength that could reach a capital within some rounds."""

    rounds: int
    strength: float
    ways: dict[int, int]  # for each territory that it would pass through, the next; nearest the capital last


def sieges(council: Council, capital: int, besiegers: Container[int], horizon: int) -> Iterator[Siege]:
    """For each number of rounds: armies take the weakest way in, join up, and lose what stands in their way."""
    survey, lands, screen = council.survey, council.lands, council.weights.screen
    distances = council.view.board.distances[capital]
    near = sorted(((far, there) for there, far in enumerate(distances) if 0 < far <= horizon), reverse=True)
    own = {
        there: (survey.men[there] - 1) * lands[there].skill
        if lands[there].owner in besiegers
        else -screen * survey.strength(there, survey.men[there])
        for _, there in near
    }
    for rounds in sorted({far for far, there in near if own[there] > 0}):
        flow, ways = own | {capital: 0.0}, {}
        for far, there in near:
            if far <= rounds and flow[there] > 0:
                inward = [step for step in survey.neighbours[there] if distances[step] < far]
                ways[there] = step = max(inward, key=flow.__getitem__)
                flow[step] += flow[there]
        if flow[capital]:
            yield Siege(
                rounds, flow[capital], {there: step for there, step in ways.items() if _arrives(ways, there, capital)}
            )


def _arrives(ways: dict[int, int], there: int, capital: int) -> bool:
    while there in ways:
        there = ways[there]
    return there == capital


def _garrison(council: Council, capital: int, rounds: int) -> float:
    """Its men after so many rounds of hiring."""
    land = council.lands[capital]
    return land.men + (land.gold + land.economy * (rounds - 1)) / council.view.rules.man_price


def keep_capital(council: Council, horizon: int) -> Iterator[Advice]:
    """Its own men are occupied first; then it hires or trains; then the nearest free men come."""
    survey, weights = council.survey, council.weights
    capital = council.view.capitals.get(survey.seat)
    if capital is None or not (threats := list(sieges(council, capital, survey.rivals, horizon))):
        return
    land, each = council.lands[capital], survey.strength(capital, 1) - survey.strength(capital, 0)

    def garrison_for(siege: Siege) -> float:
        foe = council.lands[_foe(council, siege)]
        strength = weights.alarm * siege.strength * survey.advantage(foe.troops, land.troops)
        strength *= float(weights.doubt ** (siege.rounds - 1))
        later = weights.relief * (siege.rounds - 1) * land.economy / survey.rules.man_price
        return (strength - survey.strength(capital, 0)) / each - later

    siege = max(threats, key=garrison_for)
    needed, foe = ceil(garrison_for(siege)), _foe(council, siege)
    council.occupied[capital] = needed
    if needed > land.men and capital in council.idle:
        shunned = council.judgement.handicap.shuns
        recruits = 0 if shunned is Hire else land.affordable_men(survey.rules)
        lesson = 0 if shunned is Train else survey.rules.capped(land.skill + round(survey.steward.lesson)) - land.skill
        spared = int(survey.strength(capital, needed) / each * lesson / (land.skill + lesson))
        if spared > recruits:
            needed -= spared
            yield council.order(Train(capital), Why.KEEP_CAPITAL, foe)
        elif recruits:
            yield council.hire(capital, Why.KEEP_CAPITAL, foe, council.lands[foe].troops)
    yield from _relieve(council, capital, siege, needed - survey.men[capital], foe)


def _foe(council: Council, siege: Siege) -> int:
    survey = council.survey
    return max((there for there in siege.ways if survey.owners[there] in survey.rivals), key=survey.men.__getitem__)


def _relieve(council: Council, capital: int, siege: Siege, short: int, foe: int) -> Iterator[Advice]:
    view = council.view
    if short <= 0:
        return
    for column in view.marches:
        march = column.march
        if march.priority == TOP_PRIORITY and march.men and march.men <= council.free(march.source):
            council.idle.discard(march.source)
            short -= march.men
    for there, far in view.board.steps_from([capital], view.owns).items():
        if short <= 0 or far > siege.rounds:
            return
        men = min(short, council.free(there))
        if far and there not in siege.ways and men * view.rules.man_price >= council.lands[there].economy / 2:
            short -= men
            if far == 1:
                yield council.move(there, capital, men, Why.KEEP_CAPITAL, foe)
            else:
                yield council.march(Move(there, capital, men, TOP_PRIORITY), Why.KEEP_CAPITAL, foe)


def storm_capitals(council: Council, least_chance: float) -> Iterator[Advice]:
    """Attack each enemy capital that is likely enough to fall now. The guard is whole again for every attack."""
    for capital in council.survey.enemy_capitals:
        sources = [there for there in council.survey.neighbours[capital] if council.free(there)]
        if not sources or not council.open_to_attack(capital):
            continue
        guard = council.guard(capital)
        first, *others = sorted(sources, key=lambda there: -council.free(there) / council.toll(there, capital))
        helpers = [
            there
            for there in others
            if council.may_join_attacks and council.free(there) > guard * council.toll(there, capital)
        ]
        killed = sum(council.free(there) / council.toll(there, capital) - guard for there in helpers)
        defenders = max(guard + 1, council.defenders(capital) - killed)
        if chance_of(council.free(first), defenders, council.toll(first, capital)) < least_chance:
            continue
        for source in (first, *helpers):
            if council.open_to_attack(capital):
                yield council.attack(source, capital, council.free(source), Why.TAKE_CAPITAL, capital)
                council.see_result(capital)


def close_in(council: Council, horizon: int) -> Iterator[Advice]:
    """March on the enemy capital that can be overwhelmed soonest."""
    survey, weights = council.survey, council.weights
    within_reach = [
        (siege.rounds, capital, siege)
        for capital in survey.enemy_capitals
        if council.open_to_attack(capital)
        for siege in sieges(council, capital, (survey.seat,), horizon)
        if siege.strength > weights.lunge * survey.strength(capital, _garrison(council, capital, siege.rounds))
    ]
    if not within_reach:
        return
    _, capital, siege = min(within_reach, key=lambda each: each[:2])
    for source, step in reversed(siege.ways.items()):
        men = council.free(source)
        if step == capital or men * survey.rules.man_price < council.lands[source].gold:
            continue
        if men and council.view.owns(step):
            yield council.move(source, step, men, Why.CLOSE_IN, capital)
        elif men and step not in survey.capitals and _can_take(council, source, step, men):
            yield council.attack(source, step, men, Why.CLOSE_IN, capital)
            council.see_result(step)


def _can_take(council: Council, source: int, target: int, men: int) -> bool:
    chance = chance_of(men, council.defenders(target), council.toll(source, target))
    return council.open_to_attack(target) and chance > WORTH_A_TRY
