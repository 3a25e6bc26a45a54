"""The opening position. Its seed may be public: it fixes nothing about the dice."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from game.board import Board
from game.dice import Dice
from game.refusals import MapTooSmall
from game.rules import NEUTRAL, Capitals, Setup
from game.state import Game, Land, Plan, State
from game.troops import Troop, only
from game.turns import begin_round

FAR_APART = 3
ATTEMPTS = 60

Home = list[int]  # a capital, then its neighbours


def new_game(setup: Setup, seed: int, dice: Dice) -> Game:
    game = Game(setup, opening(setup, seed), dice)
    begin_round(game)
    return game


def opening(setup: Setup, seed: int) -> State:
    rng, plans = Random(seed), [Plan() for _ in setup.seats]
    if setup.rules.capitals is None:
        return State(_deal(setup, rng), plans)
    homes = choose_homes(setup.board, len(setup.seats), setup.rules.capitals.neighbours, rng)
    return State(_settle(setup, setup.rules.capitals, homes, rng), plans, dict(enumerate(home[0] for home in homes)))


def _land(setup: Setup, territory: int, owner: int, men: int, economy: int) -> Land:
    troop = setup.board.territories[territory].raises if setup.rules.counter_bonus else Troop.SPEARS
    return Land(owner, only(troop, men), setup.rules.start_skill, 0, economy, troop)


def _deal(setup: Setup, rng: Random) -> list[Land]:
    count, leaders = len(setup.board.territories), len(setup.seats)
    if count < leaders:
        raise MapTooSmall(leaders)
    owners = [*setup.seats] * (count // leaders) + rng.sample(setup.seats, count % leaders)
    rng.shuffle(owners)
    rules = setup.rules
    return [_land(setup, index, owner, rules.start_men, rules.start_economy) for index, owner in enumerate(owners)]


def _settle(setup: Setup, capitals: Capitals, homes: Sequence[Home], rng: Random) -> list[Land]:
    lands = [
        _land(setup, index, NEUTRAL, rng.randint(*capitals.neutral_men), rng.randint(*capitals.neutral_economy))
        for index in range(len(setup.board.territories))
    ]
    for seat, (capital, *neighbours) in enumerate(homes):
        lands[capital] = _land(setup, capital, seat, capitals.men, capitals.economy)
        for territory in neighbours:
            lands[territory] = _land(setup, territory, seat, setup.rules.start_men, setup.rules.start_economy)
    return lands


def choose_homes(board: Board, leaders: int, neighbours: int, rng: Random) -> list[Home]:
    """One of the map's proven starts, or else the fairest of some tries; the seats draw lots for the homes."""
    if leaders * (neighbours + 1) > len(board.territories):
        raise MapTooSmall(leaders)
    proven = [start for start in board.starts if len(start) == leaders]
    homes = _homes_around(board, rng.choice(proven), neighbours) if proven else None
    if homes is None:
        tries = (_homes_around(board, _scatter(board, leaders, neighbours, rng), neighbours) for _ in range(ATTEMPTS))
        homes = max(filter(None, tries), key=lambda each: _fairness(board, each), default=None)
    if homes is None:
        raise MapTooSmall(leaders)
    rng.shuffle(homes)
    return homes


def _scatter(board: Board, leaders: int, neighbours: int, rng: Random) -> list[int]:
    """Capitals at random among the places that are far enough from those already chosen, or else the farthest."""
    room = {place: len(board.territories) for place, around in enumerate(board.neighbours) if len(around) >= neighbours}
    capitals: list[int] = []
    while room and len(capitals) < leaders:
        farthest = max(room.values())
        enough = max(min(farthest, FAR_APART), farthest * 2 // 3)
        capitals.append(rng.choice([place for place, distance in room.items() if distance >= enough]))
        distances = board.distances[capitals[-1]]
        room = {place: min(distance, distances[place]) for place, distance in room.items() if distances[place]}
    return capitals if len(capitals) == leaders else []


def _homes_around(board: Board, capitals: Sequence[int], neighbours: int) -> list[Home] | None:
    """Each capital takes the free neighbours that lie farthest from the other capitals."""
    homes, taken = [], set(capitals)
    for capital in sorted(capitals, key=lambda place: len(board.neighbours[place])):
        rivals = [board.distances[other] for other in capitals if other != capital]
        free = [
            (-min(row[place] for row in rivals), place) for place in board.neighbours[capital] if place not in taken
        ]
        if len(free) < neighbours:
            return None
        homes.append([capital, *(place for _, place in sorted(free)[:neighbours])])
        taken.update(homes[-1])
    return homes or None


def _fairness(board: Board, homes: Sequence[Home]) -> tuple[int, float]:
    """Capitals far apart first; then how evenly the land would go if each leader took what is nearest."""
    apart = min(board.distances[one[0]][other[0]] for one, other in combinations(homes, 2))
    shares = [0.0] * len(homes)
    for distances in zip(*(board.distances[home[0]] for home in homes), strict=True):
        nearest = min(distances)
        part = 1 / distances.count(nearest)
        for index, distance in enumerate(distances):
            if distance == nearest:
                shares[index] += part
    return min(apart, FAR_APART), min(shares) / max(shares)
