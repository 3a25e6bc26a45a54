"""The games that the win chance learns from: many maps, rule sets and tables, with some unusual play among them."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from data.atlas import RANDOM, WORLD, find_map
from data.rulesets import rule_sets
from game.board import Board
from game.dice import Dice
from game.engine.homes import _scatter, homes_around
from game.engine.start import neutral_lands, opening, settled
from game.engine.turns import begin_round
from game.leaders.levels import Temperament, leader
from game.leaders.master.candidates import Candidate, perturbed, whims
from game.leaders.play import Leader, play_turn
from game.leaders.strategist.tuned import weights_for
from game.orders import Order
from game.rules import Rules, Setup, TurnOrder
from game.state import Game, State
from game.view import Look

GAMES_PER_MAP = 20
SIZES = (15, 20, 24, 24, 30, 30, 36, 36, 42, 42, 42, 54, 72)
TABLES = {2: 50, 3: 12, 4: 12, 5: 6, 6: 14, 7: 2, 8: 3}  # how often each number of leaders plays, in percent
# The shares of the maps and games that have each of these
ON_WORLD, CLASSIC, OLDER_RULES, FOG, TEAMS, EXPLORING, NORMAL = 0.1, 0.1, 0.08, 0.15, 0.15, 0.35, 0.1
POSITIONS = 24  # kept from a game, at most


class Record(NamedTuple):
    setup: Setup
    states: list[State]  # about one a round
    winners: list[int]


def games_on_a_map(seed: int) -> list[Record]:
    rng = Random(seed)
    board = find_map(WORLD if rng.random() < ON_WORLD else f"{RANDOM}:{rng.choice(SIZES)}", seed).board
    return [_record(_setup(board, rng), rng) for _ in range(GAMES_PER_MAP)]


def _setup(board: Board, rng: Random) -> Setup:
    sizes = [size for size in TABLES if 4 * size <= len(board.territories) + 1]
    (leaders,) = rng.choices(sizes, [TABLES[size] for size in sizes])
    sides = rng.randrange(2, leaders) if leaders > 2 and rng.random() < TEAMS else leaders
    teams = rng.sample([seat % sides for seat in range(leaders)], leaders)
    return Setup(board, _rules(rng), tuple(teams), simultaneous=rng.random() < 0.45, fog=rng.random() < FOG)


def _rules(rng: Random) -> Rules:
    """Stored campaigns keep their numbers, so some games have others than today's."""
    if rng.random() < CLASSIC:
        return rule_sets()["classic"]
    rules = rule_sets()["standard"]
    return replace(rules, region_percent=20, turn_order=TurnOrder.SHUFFLED) if rng.random() < OLDER_RULES else rules


def _opening(setup: Setup, rng: Random) -> State:
    if not setup.rules.capitals:
        return opening(setup, rng.getrandbits(32))
    neighbours = setup.rules.capitals.neighbours
    while not (
        homes := homes_around(setup.board, _scatter(setup.board, len(setup.teams), neighbours, rng), neighbours)
    ):
        pass
    rng.shuffle(homes)
    return settled(setup, neutral_lands(setup, rng), homes, [rng.lognormvariate(0, 0.2) for _ in homes])


def _explorer(look: Look, rng: Random) -> Iterator[Order]:
    """It plays the kind of plan that the master tries out, so that the network learns what those lead to."""
    view = look()
    if rng.random() < 0.5:
        return Candidate(weights_for(view)).orders(look)
    return Candidate(perturbed(weights_for(view), 0.4, rng), tuple(whims(view, (), rng)[:2])).orders(look)


def _leaders(setup: Setup, rng: Random) -> list[Leader]:
    if rng.random() < EXPLORING:
        return [_explorer for _ in setup.seats]
    level = "normal" if rng.random() < NORMAL else "hard"
    return [leader(level, rng.choice([*Temperament, *[Temperament.STEADY] * 4])) for _ in setup.seats]


def _record(setup: Setup, rng: Random) -> Record:
    game, leaders = Game(setup, _opening(setup, rng), Dice(rng.randbytes(16))), _leaders(setup, rng)
    begin_round(game)
    state, rounds = game.state, {1: [game.state.copy()]}
    while not state.result:
        play_turn(game, leaders)
        if not state.ready:
            rounds.setdefault(state.round, []).append(state.copy())
    # A round is seen at the start of one of its turns, or as the record of the round before.
    states = [rng.choice([*turns, *turns, game.records[number - 1]]) for number, turns in rounds.items()]
    states = [replace(each, events=[]) for each in (rounds[1][0], *states[1:]) if not each.result]
    return Record(setup, states[:: -(-len(states) // POSITIONS)], state.result.winners)
