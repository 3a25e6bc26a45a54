"""Whole games between leaders who give any legal order at all."""

from itertools import pairwise
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from data.store.sql.codec import pack, unpack
from game.dice import Dice
from game.engine.checks import is_legal
from game.engine.options import legal_orders
from game.engine.start import new_game
from game.engine.turns import end_turn, give
from game.events import Battle, Outcome
from game.leaders.classic import classic
from game.leaders.play import play_turn, think
from game.orders import AnswerPact, Attack, Build, GiveNotice, Hire, Move, OfferPact, Train
from game.rules import NEUTRAL, Inheritance, Setup
from game.state import State
from game.troops import Troop
from game.view import report_of, view_of
from tests.game.pinned import FULL
from tests.hidden import scramble
from tests.positions import CLASSIC, grid

# With a weak guard, capitals fall even to leaders such as these.
RULES = [replace(CLASSIC, round_limit=15), replace(FULL, round_limit=15, capitals=replace(FULL.capitals, guard=5))]


def erratic(look, rng):
    for source in look().idle:
        view, amount = look(), rng.choice([None, None, rng.randint(1, 60)])
        attack = Attack(source, rng.choice(view.board.neighbours[source]), amount)
        others = [Hire(source, amount, rng.choice([None, *Troop])), Train(source), Build(source, amount)]
        order = rng.choice([attack, attack, Move(source, rng.choice(view.mine), amount), *others])
        if is_legal(view, order):
            yield order


@st.composite
def games(draw, fog=False):
    teams = draw(st.sampled_from([(0, 1), (0, 1, 2), (0, 1, 0, 1), (0, 1, 2, 3)]))
    setup = Setup(grid(5, 4), draw(st.sampled_from(RULES)), teams, draw(st.booleans()), fog or draw(st.booleans()))
    return new_game(setup, draw(st.integers(0, 99)), Dice(draw(st.binary(min_size=4, max_size=4))))


def play_out(game):
    while not game.state.result:
        play_turn(game, [erratic, classic, erratic, erratic])
    return game


def men_gained(event):
    if isinstance(event, Battle):
        matchup, left = event.figures.matchup, event.figures
        return left.attackers_left - matchup.attack.men - max(0, sum(matchup.defence.troops) - left.defenders_left)
    return event.amount if isinstance(event, Outcome) and isinstance(event.dispatch.order, Hire) else 0


@given(games())
def test_every_round_keeps_the_invariants(game):
    check_invariants(play_out(game))


def check_invariants(game):
    setup, rules, records = game.setup, game.setup.rules, game.records
    assert [record.round for record in records] == list(range(game.state.round + 1))
    for before, state in pairwise(records):
        late = [setup.compensation(land.owner) for land in before.lands if land.owner != NEUTRAL and not before.round]
        gained = sum(land.men for land in state.lands) - sum(land.men for land in before.lands)
        disbanded = sum(late) + sum(map(men_gained, state.events)) - gained
        may_disband = rules.inheritance is Inheritance.LAND and state.fallen != before.fallen
        assert disbanded == 0 or (may_disband and disbanded > 0)
        for land in state.lands:
            assert min(land.troops) >= 0 and land.men >= 1 and land.gold >= 0
            assert land.economy <= rules.economy_cap and land.skill == rules.capped(land.skill)
        assert {land.owner for land in state.lands} - {NEUTRAL} == set(setup.seats) - set(state.fallen)
        assert all(state.lands[capital].owner == seat for seat, capital in state.capitals.items())
        done = [(e.seat, e.dispatch.order.source) for e in state.events if isinstance(e, Outcome) and e.amount]
        assert len(done) == len(set(done))
        assert not any(setup.allied(e.attacker, e.defender) for e in state.events if isinstance(e, Battle))
        assert unpack(pack(state), State) == state
    assert game.state.result.winners and game.state.round <= rules.round_limit


@settings(max_examples=20)
@given(games())
def test_orders_thought_up_on_a_copy_replay_to_the_same_position(game):
    while not game.state.result:
        seat = game.state.next_to_play
        twin = game.copy()
        give(game, seat, think(twin, seat, erratic))
        assert game.state == twin.state
        if not game.state.result:
            end_turn(game, seat)


@settings(max_examples=40)
@given(games(fog=True), st.sampled_from([0, 1, None]), st.integers())
def test_a_view_does_not_depend_on_what_is_hidden(game, seat, seed):
    setup = game.setup
    for state in play_out(game).records[:-1]:
        twin = state.copy()
        scramble(setup, twin, seat, Random(seed))
        assert twin != state
        assert view_of(setup, twin, seat) == view_of(setup, state, seat)
        assert view_of(setup, state, seat).public() == view_of(setup, state, None)
        assert report_of(setup, twin.events, seat) == report_of(setup, state.events, seat)


@settings(max_examples=15)
@given(games())
def test_a_leader_can_give_legal_orders_until_none_is_left(game):
    kinds = set()

    def exhaustive(look, rng):
        while orders := legal_orders(look()):
            is_asked = any(offer.partner == look().seat for offer in look().offers)
            assert is_asked == any(isinstance(order, AnswerPact) for order in orders)
            order = rng.choice(orders)
            kinds.add(type(order))
            yield order
        assert not look().idle or look().rules.skill_cap  # without a cap, training is always possible

    while not game.state.result and game.state.round < 4:
        play_turn(game, [exhaustive] * 4)
    assert {OfferPact} < kinds <= {Hire, Train, Build, Move, Attack, OfferPact, AnswerPact, GiveNotice}
