"""The strategist's reading of a position: strength, danger, what land is worth and where men are wanted."""

from collections.abc import Sequence
from functools import cached_property
from heapq import heapify, heappop, heappush
from math import log

from game.engine.development import Development
from game.goals import PLAYER, Aim
from game.leaders.strategist.weights import Weights
from game.rules import NEUTRAL
from game.state import Land
from game.troops import Troops, edge, only
from game.view import View

GROWTH = 5  # times its present economy that a realm can look forward to
NEARNESS = 0.7  # of a capital's pull that is left with each border
NEUTRAL_MARGIN = 1.5  # times its garrison that it takes to be sure of neutral land
ENDGAME = 3.0  # times its usual worth that land has when the count of territories is about to decide the game
OBJECTIVE = 4.0  # times its usual worth that a place has which a scenario's goal names


class Assessment:
    """Strength is men times skill: in a battle both sides lose about the same amount of it."""

    def __init__(self, view: View, lands: Sequence[Land], weights: Weights) -> None:
        assert view.seat is not None
        self.view, self.lands, self.weights, self.seat = view, lands, weights, view.seat
        self.rules, self.neighbours = view.rules, view.board.neighbours
        self.development = Development(view.rules, view.round, weights)
        self.owners = owners = [land.owner for land in lands]
        self.men = [sum(land.troops) for land in lands]
        self.mine = [territory for territory, owner in enumerate(owners) if owner == view.seat]
        lapsing = {
            seat for pact in view.pacts if view.seat in pact.seats and pact.last == view.round for seat in pact.seats
        }
        self.rivals = (view.hostile | lapsing) - {NEUTRAL, view.seat}
        self.enemies = [territory for territory, owner in enumerate(owners) if owner in self.rivals]
        self.capitals = {there for seat, there in view.capitals.items() if owners[there] == seat}
        self.enemy_capitals = [there for there in view.capitals.values() if owners[there] in self.rivals]
        self.goal = view.rules.goal
        self.objectives = self.goal.places if self.goal else ()
        self.prizes = self._prizes() if self.objectives else self.enemy_capitals  # what armies march on
        if self.strives_for(Aim.INCOME):
            self.development.build_to_the_end()
        self._punches: dict[int, tuple[float, float]] = {}
        self._worths: dict[int, float] = {}
        self.outlooks = {territory: self.outlook(territory) for territory in self.mine}
        potential = min(self.rules.economy_cap, GROWTH * sum(lands[t].economy for t in self.mine) / len(self.mine))
        rested = len(self.rivals.difference(view.queue, view.fallen)) / (len(self.rivals.difference(view.fallen)) or 1)
        self._imminence = min(1.0, weights.guesswork if view.setup.simultaneous else float(weights.respite**rested))
        self._room = weights.room * potential

    def strives_for(self, aim: Aim) -> bool:
        return self.goal is not None and self.goal.aim is aim and self.seat == PLAYER

    @property
    def must_take_now(self) -> bool:
        """Whether the last round has come, and the leader loses unless places change hands."""
        aim = Aim.TAKE if self.seat == PLAYER else Aim.HOLD
        return self.goal is not None and self.goal.aim is aim and self.view.round == self.rules.round_limit

    def _prizes(self) -> list[int]:
        """A scenario's player wants the places that it lacks, and its rivals those that the player has."""
        wanted = [there for there in self.objectives if (self.owners[there] == PLAYER) != (self.seat == PLAYER)]
        return wanted + [there for there in self.enemy_capitals if there not in wanted]

    def covets(self, owner: int) -> float:
        """What an owner's land is worth taking, as a share of its worth."""
        if owner == NEUTRAL:
            return self.weights.neutral
        return float((max(1, self.owners.count(owner)) / len(self.mine)) ** log(self.weights.envy))

    @cached_property
    def neutral_land(self) -> tuple[float, float]:
        """On average: the strength that it takes to be sure of a neutral territory, and what one is worth."""
        neutrals = [land for land in self.lands if land.owner == NEUTRAL] or self.lands
        strength = sum([sum(land.troops) * land.skill for land in neutrals]) / len(neutrals)
        economy = sum([land.economy for land in neutrals]) / len(neutrals)
        return NEUTRAL_MARGIN * strength, (self.weights.income * economy + self._room) / self.rules.man_price

    def strength(self, territory: int, men: float) -> float:
        """Of so many men defending it."""
        capitals, skill = self.rules.capitals, self.lands[territory].skill
        if capitals and territory in self.capitals:
            return (men + capitals.guard) * skill * capitals.defence
        return men * skill

    def advantage(self, army: Troops, enemy: Troops) -> float:
        """What troop types multiply the army's strength by, against the enemy's."""
        bonus = self.rules.counter_bonus and self.rules.counter_bonus * edge(army, enemy)
        return (1 + bonus) / (1 - bonus)

    def outlook(self, territory: int, without: int = -1) -> tuple[float, float, float]:
        """The strength that could attack it, its pull towards the enemy, and the strength that neutrals call for."""
        owners, rivals = self.owners, self.rivals
        strongest = total = pull = neutrals = 0.0
        foe = territory
        for there in self.neighbours[territory]:
            if there == without:
                continue
            if owners[there] in rivals:
                punch, lure = self._punches.get(there) or self._assess(there)
                total += punch
                if punch > strongest:
                    strongest, foe = punch, there
                if lure > pull:
                    pull = lure
            elif owners[there] == NEUTRAL:
                neutrals += self.men[there] * self.lands[there].skill
        land = self.lands[territory]
        if strongest:
            total = strongest + self.weights.joint * (total - strongest)
            total *= self.advantage(self.lands[foe].troops, land.troops)
        return total, pull, neutrals * NEUTRAL_MARGIN

    def _assess(self, enemy: int) -> tuple[float, float]:
        """An enemy territory's strength in attack, with those who can be hired or arrive in time, and its lure."""
        land, weights = self.lands[enemy], self.weights
        gold = land.gold if self.view.setup.simultaneous else land.gold + land.economy
        men = (
            self.men[enemy] - 1 + weights.recruits * gold / self.rules.man_price + weights.reserves * self.behind(enemy)
        )
        found = self._punches[enemy] = men * land.skill, self._lure(enemy)
        return found

    def behind(self, territory: int) -> int:
        """Its owner's men one border away."""
        owner, owners = self.owners[territory], self.owners
        return sum([self.men[there] for there in self.neighbours[territory] if owners[there] == owner])

    def _lure(self, territory: int) -> float:
        distances = self.view.board.distances[territory]
        if not self.prizes:
            return 1.0
        return 1 + self.weights.spearhead * NEARNESS ** min([distances[there] for there in self.prizes])

    def distant_pull(self, territory: int) -> float:
        """The pull of the nearest enemy on a territory that borders none."""
        if not self.enemies:
            return self.weights.decay
        distances = self.view.board.distances[territory]
        nearest = min(self.enemies, key=distances.__getitem__)
        return self._lure(nearest) * float(self.weights.decay ** max(1, distances[nearest] - 1))

    def danger(self, threat: float, strength: float) -> float:
        """The chance of losing a territory."""
        return self._imminence / (1 + float((strength / threat) ** self.weights.sharpness)) if threat else 0.0

    def worth(self, territory: int) -> float:
        """Its quality, in men: what it produces and could produce, and how its troops fare against the enemy's."""
        if found := self._worths.get(territory):
            return found
        land, weights = self.lands[territory], self.weights
        worth = (weights.income * land.economy + self._room) / self.rules.man_price * self._urgency
        if self.rules.counter_bonus:
            worth *= 1 + weights.relevance * self._relevance[land.raises]
        if bonus := self.rules.region_percent / 100:
            worth *= self._region_factor(territory, bonus) ** (2 if self.strives_for(Aim.INCOME) else 1)
        if territory in self.objectives:
            worth *= OBJECTIVE
        self._worths[territory] = worth
        return worth

    def _region_factor(self, territory: int, bonus: float) -> float:
        """For the bonus that hangs on it: the leader's own, and that of the likeliest rival."""
        weights, owner = self.weights, self.owners[territory]
        holders = self._holders[self.view.board.territories[territory].region]
        neutral = holders.count(NEUTRAL) - (owner == NEUTRAL)

        def prospect(seat: int) -> float:
            foreign = len(holders) - 1 - neutral - holders.count(seat) + (owner == seat)
            return float(weights.completion**neutral * weights.conquest**foreign)

        denied = max(map(prospect, self.rivals.intersection(holders)), default=0.0)
        stake = (prospect(self.seat) + weights.denial * denied) * len(holders) * bonus
        if owner == NEUTRAL:  # this only says which neutral land comes first, so on average it is about 1
            return (1 + weights.settle * stake) / (1 + weights.settle * bonus)
        return 1 + (weights.uphold if owner == self.seat else weights.region) * stake

    @cached_property
    def _holders(self) -> list[list[int]]:
        """The owners of each region's territories."""
        return [[self.owners[there] for there in members] for members in self.view.board.members]

    @cached_property
    def enemy_mix(self) -> Troops:
        """The rivals' men by type, or an even mix if there are none."""
        armies = [(1, 1, 1), *(self.lands[territory].troops for territory in self.enemies)]
        spears, cavalry, archers = map(sum, zip(*armies, strict=True))
        return spears, cavalry, archers

    @cached_property
    def _relevance(self) -> list[float]:
        return [(1 + edge(only(troop, 1), self.enemy_mix)) / 2 for troop in range(3)]

    @cached_property
    def _urgency(self) -> float:
        setup = self.view.setup
        held = sum(self.owners.count(seat) for seat in setup.seats if setup.allied(self.seat, seat))
        fronts = sum(1 for _, pull, neutrals in self.outlooks.values() if pull or neutrals)
        within_reach = setup.territories_to_win and held + fronts >= setup.territories_to_win
        counted = self.goal is not None and self.goal.aim is Aim.TERRITORIES
        return ENDGAME if within_reach or counted or self.view.round >= self.rules.round_limit - 1 else 1.0

    @cached_property
    def lead(self) -> float:
        """From -1 to 1: how far the leader is ahead of its strongest rival, in land and men."""
        might = dict.fromkeys([self.seat, *self.rivals], 0.0)
        rounds = self.weights.income / self.rules.man_price
        for land, men in zip(self.lands, self.men, strict=True):
            if land.owner in might:
                might[land.owner] += men + rounds * land.economy
        own = might.pop(self.seat)
        best = max(might.values(), default=0.0)
        return (own - best) / (own + best)

    @cached_property
    def kill(self) -> float:
        """What an enemy man's death is worth. Above 1 the leader trades down."""
        weights, others = self.weights, len(self.rivals.difference(self.view.fallen)) - 1
        return weights.kill * (1 + weights.trade * self.lead) / (1 + weights.crowd * max(0, others))

    @cached_property
    def predicted(self) -> set[int]:
        """Where the enemy is expected to attack: each army at the neighbour that it gains most by."""
        aims = set()
        for enemy, (punch, _) in list(self._punches.items()):
            gains = [
                (self.worth(there) * self.danger(punch, self.strength(there, self.men[there])), there)
                for there in self.neighbours[enemy]
                if self.owners[there] == self.seat
            ]
            if gains:
                aims.add(max(gains)[1])
        return aims

    def stake(self, territory: int) -> float:
        """What being sure of one of the leader's territories is worth, its gold aside."""
        weights = self.weights
        return self.worth(territory) * weights.defence * (1 if territory in self.predicted else weights.unlikely)

    @cached_property
    def demand(self) -> dict[int, float]:
        """What a man is worth in each of the leader's territories: most at the fronts, less with each border back."""
        weights, queue = self.weights, []
        top = max(self.lands[territory].skill for territory in self.mine)
        for territory, (threat, pull, neutrals) in self.outlooks.items():
            if pull:
                pull += weights.tension * threat / (threat + self.strength(territory, self.men[territory]))
                queue.append((-pull * (self.lands[territory].skill / top) ** weights.drilled, territory))
            elif neutrals:
                queue.append((-self.distant_pull(territory), territory))
        heapify(queue)
        demand: dict[int, float] = {}
        while queue:
            value, here = heappop(queue)
            if here not in demand:
                demand[here] = -value
                for there in self.neighbours[here]:
                    if there not in demand and there in self.outlooks:
                        heappush(queue, (value * min(weights.decay, 0.99), there))
        return dict.fromkeys(self.mine, weights.decay**3) | demand
