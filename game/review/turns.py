"""A leader's turn in a past round. Only the ends of rounds are recorded, so the round is played again up to it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from game.battle import Matchup
from game.dice import Dice
from game.engine.effects import carry_out
from game.engine.turns import begin_round, end_turn, look
from game.events import Battle, Change, Outcome, PactMove
from game.orders import Author, Dispatch, Order
from game.rules import Setup
from game.state import Game, State


class Turn(Struct, frozen=True):
    state: State  # as the turn began
    orders: list[Order]  # the leader's and the governor's; marches go on by themselves


class _RecordedDice(Dice):
    """They fall as the record says. A rollback changes a game's own dice, so those would not do."""

    def __init__(self, record: State) -> None:
        self._figures = {event.source: event.figures for event in record.events if isinstance(event, Battle)}
        self._amounts = {outcome.dispatch.order.source: outcome.amount for outcome in _carried_out(record)}
        self._queue = [outcome.seat for outcome in _carried_out(record)]

    def training(self, gains: Sequence[int], round_: int, territory: int) -> int:
        return self._amounts[territory]

    def shuffled(self, seats: Iterable[int], round_: int) -> list[int]:
        order = [*self._queue, *(seats := list(seats))]
        return sorted(seats, key=order.index)

    def survivors(self, matchup: Matchup, round_: int, territory: int) -> tuple[int, int]:
        figures = self._figures[territory]
        assert figures
        return figures.attackers_left, figures.defenders_left


def turn_of(setup: Setup, before: State, record: State, seat: int) -> Turn | None:
    """In the round that led from one record to the next. None if the leader had no turn in it."""
    orders = [
        event.dispatch.order
        for event in record.events
        if isinstance(event, Outcome) and event.seat == seat
        if event.dispatch.author is not Author.MARCH and event.change is not Change.RALLY_LOST
    ]
    if not orders:
        return None
    game = Game(setup, before.copy(), _RecordedDice(record))
    begin_round(game)
    while seat not in look(game, None).acting:
        _play_again(game, record)
    _restore_pacts(game.state, record, seat)
    return Turn(game.state, orders)


def _carried_out(record: State) -> list[Outcome]:
    return [event for event in record.events if isinstance(event, Outcome) and (event.amount or not event.change)]


def _play_again(game: Game, record: State) -> None:
    state, seat = game.state, game.state.next_to_play
    for outcome in _carried_out(record):
        if outcome.seat == seat:
            carry_out(game, seat, Dispatch(outcome.dispatch.order))
    state.spent.update(look(game, seat).mine)  # which leaves the governor nothing to add
    end_turn(game, seat)
    state.plans[seat] = record.plans[seat]


def _restore_pacts(state: State, record: State, seat: int) -> None:
    """Those that were agreed or cut short before the leader's first order ran."""
    for event in record.events:
        if isinstance(event, Outcome) and event.seat == seat and (event.amount or not event.change):
            return
        if isinstance(event, PactMove) and event.last and not {event.seat, event.other} & set(record.fallen):
            others = [pact for pact in state.pacts if not pact.binds(event.seat, event.other)]
            state.pacts = others + [pact for pact in record.pacts if pact.binds(event.seat, event.other)]
            state.note_dealing(event.seat, event.conduct, event.other)
