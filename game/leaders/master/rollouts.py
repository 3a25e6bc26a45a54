"""Playing a game on in the mind: from a view, with guesses at what fog hides, and with dice of one's own."""

from functools import partial
from math import hypot, log, tanh
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from game.dice import Dice
from game.engine import ending
from game.engine.effects import carry_out
from game.engine.turns import end_turn, look
from game.leaders.estimates import estimate
from game.leaders.master.candidates import Candidate, perturbed
from game.leaders.strategist.assessment import GROWTH
from game.leaders.strategist.weights import Weights
from game.orders import Dispatch, Order
from game.rules import NEUTRAL
from game.state import Ending, Game, Plan, State
from game.view import View

REPLY_SPREAD = 0.15  # of the others' weights, so that no plan rests on one exact reply
VICTORY = 1.2  # above any lead

# A realm's might, in men. These are rounded from a logistic fit to who went on to win, in games between hard leaders.
VETERAN = 1.5  # times the starting skill, at which a man at a front counts as one
IN_THE_REAR = 0.7  # a man who is not at a front
GOLD = 0.55
INCOME_ROUNDS = 1.6
ROOM_ROUNDS = 0.3  # of the income that a territory can grow to
DECISIVENESS = 3.0


class World(Struct, frozen=True):
    """One way that things may be and may go. Every candidate meets the same worlds, so luck cancels out."""

    game: Game
    seat: int
    own: Candidate
    others: Candidate

    def orders(self, candidate: Candidate) -> list[Order]:
        return _take_turn(self.game.copy(), self.seat, candidate)

    def try_out(self, candidate: Candidate, rounds: int) -> float:
        """How the leader stands after following the candidate now and the strategist from then on."""
        game = self.game.copy()
        state, end = game.state, game.state.round + rounds
        _take_turn(game, self.seat, candidate)
        while not state.result and state.round < end and self.seat not in state.fallen:
            seat = state.next_to_play
            _take_turn(game, seat, self.own if seat == self.seat else self.others)
        return score(game, self.seat)


def imagine(view: View, weights: Weights, rng: Random) -> World:
    assert view.seat is not None
    state = State(
        lands=estimate(view, rng),
        plans=[view.plan if seat == view.seat else Plan() for seat in view.setup.seats],
        capitals=dict(view.capitals),
        round=view.round,
        queue=rng.sample(view.queue, len(view.queue)) if view.setup.simultaneous else list(view.queue),
        spent=set(view.spent),
        arrived=dict(view.arrived),
        fallen=list(view.fallen),
        pacts=list(view.pacts),
    )
    game = Game(replace(view.setup, fog=False), state, Dice(rng.randbytes(16)))
    others = Candidate(perturbed(weights, REPLY_SPREAD, rng))
    if view.setup.simultaneous:  # the others' secret orders are the same whatever the leader does
        for seat in view.queue:
            if seat != view.seat:
                _take_turn(game, seat, others)
    return World(game, view.seat, Candidate(weights), others)


def score(game: Game, seat: int) -> float:
    """From defeat to victory, through the team's lead in might. A sooner victory is better, and a later defeat."""
    state = game.state
    if state.result or seat in state.fallen:
        won = state.result is not None and seat in state.result.winners
        return (VICTORY if won else -VICTORY) - (state.round if won else -state.round) / 1000
    might = _might(game)
    own = might.pop(game.setup.teams[seat])
    return tanh(DECISIVENESS * log(own / (hypot(*might.values()) or 1)))


def _might(game: Game) -> dict[int, float]:
    """By team."""
    lands, rules, teams = game.state.lands, game.setup.rules, game.setup.teams
    room = ROOM_ROUNDS * min(rules.economy_cap, GROWTH * sum(land.economy for land in lands) / len(lands))
    veteran = rules.start_skill * VETERAN if rules.skill_cap else sum(land.skill for land in lands) / len(lands)
    might = dict.fromkeys(teams, 0.0)
    for land, neighbours in zip(lands, game.setup.board.neighbours, strict=True):
        if land.owner != NEUTRAL:
            front = any(lands[there].owner not in (land.owner, NEUTRAL) for there in neighbours)
            wealth = GOLD * land.gold + INCOME_ROUNDS * land.economy + room
            army = land.men * (land.skill / veteran if front else IN_THE_REAR)
            might[teams[land.owner]] += army + wealth / rules.man_price
    return might


def _take_turn(game: Game, seat: int, candidate: Candidate) -> list[Order]:
    """As `turns.give` and `end_turn` would, less the checks, which the strategist's orders do not need."""
    given = []
    for order in candidate.orders(partial(look, game, seat)):
        given.append(order)
        if not game.setup.simultaneous:
            carry_out(game, seat, Dispatch(order))
            if game.state.fallen and ending.conquered(game):
                ending.finish(game, Ending.CONQUEST)
                return given
    if game.setup.simultaneous:
        game.state.replan(seat, saved=tuple(map(Dispatch, given)))
    end_turn(game, seat)
    return given
