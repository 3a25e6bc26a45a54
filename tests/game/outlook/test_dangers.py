"""What could end the game, and when ending the turn is worth a question."""

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from game.engine.checks import is_legal
from game.engine.turns import end_turn, give, look
from game.events import Battle
from game.goals import Aim, Goal
from game.leaders.classic import classic
from game.leaders.play import play_turn
from game.orders import Attack, Move, StandingOrder
from game.outlook.dangers import CanFall, Domination, LastRound, NearDomination, PactEnds, dangers
from game.outlook.forecast import attackers_before_next_turn, danger_of_leaving
from game.outlook.rescue import find_rescue
from game.rules import Inheritance
from game.state import Pact
from tests.game.engine.test_whole_games import erratic, games
from tests.positions import CLASSIC, STANDARD, alter, position

OPEN_ENDED = replace(STANDARD, domination_percent=None)
LAST = replace(OPEN_ENDED, round_limit=1)
BESIEGED = "A900 A20* B500 B5*"
both_turn_orders = pytest.mark.parametrize("simultaneous", [False, True])


def found(game, viewer=0, seats=(0,)):
    return dangers(look(game, viewer), seats)


def rescue(game, seat=0):
    return find_rescue(look(game, seat))


def test_a_quiet_position_has_no_danger_and_done_asks_nothing():
    game = position("A50* A50 N9 N9 N9 N9 B50 B50*", STANDARD)
    assert (found(game), rescue(game)) == ([], None)


@pytest.mark.parametrize(("attacks", "lost"), [(False, True), (True, False)])
def test_a_side_with_enough_land_wins_unless_the_rescue_is_played(attacks, lost):
    game = position("A5* A90 B5 B5 B5 B5*", STANDARD)
    game.state.queue = [0]
    assert found(game) == found(game, None) == [Domination((1,), 1)]
    assert rescue(game).orders == [Attack(1, 2)]
    give(game, 0, rescue(game).orders * attacks)
    end_turn(game, 0)
    assert bool(game.state.result) is lost


@pytest.mark.parametrize(
    "text", ["A5* A5 B90 B5 B5 B5*", "A90* B500 B5 B5 B5 B5*", "B5* B5 A90 A5 A5 A5*", "A5* A90 B5 B5 B5 B5 B5 B5 B5*"]
)
def test_done_asks_nothing_where_no_move_would_help_or_the_viewer_wins(text):
    game = position(text, STANDARD)
    alter(game, 0, gold=0)
    assert isinstance(found(game)[0], Domination) and rescue(game) is None


def test_attacks_that_would_fail_alone_are_a_rescue_together():
    game = position("A70* B100 B200 N5 / B200 A70 B200 N5 / B200 B200 B200 B5*", STANDARD)
    assert found(game)[0] == Domination((1,), 1)
    assert {order.source for order in rescue(game).orders} == {0, 5}


def test_team_mates_land_is_added_up_and_a_pact_leaves_no_rescue():
    game = position("A5* A90 B5 B5* C5 C5*", STANDARD, teams=(0, 1, 1))
    assert found(game) == [Domination((1, 2), 1)] and rescue(game)
    game.state.pacts = [Pact((0, 1), 1, 5)]
    assert rescue(game) is None


@both_turn_orders
def test_a_side_within_one_round_of_winning_is_named(simultaneous):
    game = position("A5* A5 N5 B5 B5 B5*", STANDARD, simultaneous=simultaneous, fog=True)
    assert found(game, None) == [NearDomination((1,), 1)] and rescue(game) is None


@both_turn_orders
def test_in_the_last_round_done_asks_until_enough_attacks_are_ordered(simultaneous):
    game = position("A5* A90 B5 B5 B5*", LAST, simultaneous=simultaneous)
    assert found(game) == [LastRound((1,), 1)]
    give(game, 0, rescue(game).orders)
    assert rescue(game) is None


@pytest.mark.parametrize(("inheritance", "rescued"), [(Inheritance.ALL, True), (Inheritance.NOTHING, False)])
def test_a_capital_brings_the_land_to_catch_up_only_where_the_rules_say_so(inheritance, rescued):
    game = position("A5* A900 B5* B5 B5 C5 C5 C5 C5*", replace(LAST, inheritance=inheritance))
    assert bool(rescue(game)) is rescued


@pytest.mark.parametrize("fog", [False, True])
def test_a_tie_on_land_is_lost_on_economy_only_where_that_is_known(fog):
    game = position("A5* A90 B5 B5*", LAST, fog=fog)
    alter(game, 3, economy=400)
    assert found(game) == [LastRound((0, 1), 0)] and (rescue(game) is None) is fog


@both_turn_orders
def test_a_capital_that_is_likely_to_fall_is_rescued_from_next_door(simultaneous):
    game = position(BESIEGED, OPEN_ENDED, simultaneous=simultaneous)
    game.state.replan(0, standing=StandingOrder.HOLD)
    [danger] = found(game)
    assert (danger.territory, danger.threat.source, danger.imminent) == (1, 2, True)
    assert Move(0, 1) in rescue(game).orders
    give(game, 0, rescue(game).orders)
    assert rescue(game) is None


def test_done_asks_nothing_where_the_governor_will_save_the_capital():
    game = position(BESIEGED, OPEN_ENDED)
    assert found(game) and rescue(game) is None


@both_turn_orders
def test_striking_first_is_a_rescue_only_in_sequential_play(simultaneous):
    game = position("A20* B500 A5000 / N5 B5 B9000*", OPEN_ENDED, simultaneous=simultaneous)
    assert (rescue(game) and rescue(game).orders) == (None if simultaneous else [Attack(2, 1)])


def test_armies_that_are_no_danger_alone_are_one_together():
    alone, together = position("B192 A20* B5*", OPEN_ENDED), position("B192 A20* B192*", OPEN_ENDED)
    assert found(alone) == [] and found(together)


def test_without_capitals_a_last_territory_can_fall():
    assert [type(each) for each in found(position("A20 B500 B5", CLASSIC))] == [CanFall]
    assert found(position("A20 A20 B500", CLASSIC)) == []


@pytest.mark.parametrize(
    ("seat", "simultaneous", "imminent"), [(0, False, False), (1, False, True), (0, True, False), (1, True, False)]
)
def test_a_partner_whose_pact_ends_is_imminent_only_if_they_move_first_next_round(seat, simultaneous, imminent):
    game = position("B500 A20* B5*" if seat == 0 else "A500 B20* A5*", OPEN_ENDED, simultaneous=simultaneous)
    game.state.pacts, game.state.queue = [Pact((0, 1), 1, 1)], [0, 1] if simultaneous else [0, 1][seat:]
    fall, pact = found(game, seat, [seat])
    assert (fall.imminent, pact) == (imminent, PactEnds((0, 1)))
    game.state.pacts.append(Pact((1, 0), 2, 3))
    assert found(game, seat, [seat]) == []


def test_under_fog_an_onlooker_learns_nothing_of_a_capital():
    assert found(position(BESIEGED, OPEN_ENDED), None)
    game = position(BESIEGED, OPEN_ENDED, fog=True)
    assert found(game) and found(game, None) == []


@settings(max_examples=25)
@given(games())
def test_in_whole_games_the_warnings_foresee_every_attacker_and_a_rescue_is_legal(game):
    foreseen = {}
    while not game.state.result:
        seat, events = game.state.next_to_play, game.state.events
        view, known = look(game, seat), len(events)
        way_out = find_rescue(view)
        assert way_out is None or (way_out.orders and all(is_legal(view, order) for order in way_out.orders))
        foreseen[seat] = attackers_before_next_turn(view, seat)
        play_turn(game, [erratic, classic, erratic, erratic])
        battles = [event for event in events[known:] if isinstance(event, Battle) and event.defender in foreseen]
        assert all(battle.attacker in foreseen[battle.defender] for battle in battles)


def holding(*places):
    return replace(OPEN_ENDED, goal=Goal(Aim.HOLD, places=places))


@both_turn_orders
def test_done_asks_first_when_a_place_to_hold_can_fall(simultaneous):
    game = position("A5 A900 A20 B500 B5", holding(0, 2), simultaneous=simultaneous)
    game.state.replan(0, standing=StandingOrder.HOLD)
    assert [(type(each), each.territory) for each in found(game)] == [(CanFall, 2)]
    assert Move(1, 2) in rescue(game).orders
    assert found(game, 1, [1]) == []


def test_one_place_to_hold_is_not_emptied_unasked_or_to_save_another():
    game = position("B500 A900 A20 B500", holding(1, 2))
    game.state.replan(0, standing=StandingOrder.HOLD)
    assert danger_of_leaving(look(game, 0), Move(1, 2)).source == 0
    assert found(game)[0].territory == 2 and rescue(game) is None
