"""A leader changing their mind: saved orders, marches, standing orders and being ready."""

from game import refusals
from game.engine.checks import check_alive, check_owned, check_turn
from game.engine.turns import look
from game.orders import Dispatch, StandingOrder
from game.state import Game, Plan


def cancel_order(game: Game, seat: int, territory: int) -> None:
    saved = _saved_with(game, seat, territory)
    game.state.replan(seat, saved=tuple(each for each in saved if each.order.source != territory))


def put_first(game: Game, seat: int, territory: int) -> None:
    saved = _saved_with(game, seat, territory)
    game.state.replan(seat, saved=tuple(sorted(saved, key=lambda each: each.order.source != territory)))


def _saved_with(game: Game, seat: int, territory: int) -> tuple[Dispatch, ...]:
    """The leader's saved orders, of which one must be that territory's."""
    view = look(game, seat)
    check_turn(view)
    if territory not in view.saved:
        raise refusals.NothingToCancel(territory)
    return view.plan.saved


def halt_marches(game: Game, seat: int, territory: int) -> None:
    view = look(game, seat)
    check_alive(view)
    columns = tuple(column for column in view.plan.columns if column.march.source != territory)
    if columns == view.plan.columns:
        raise refusals.NothingToCancel(territory)
    game.state.replan(seat, columns=columns)


def set_standing(game: Game, seat: int, standing: StandingOrder, territory: int | None = None) -> None:
    """For one territory, or else for the whole realm, which drops the exceptions and the rally point."""
    view = look(game, seat)
    check_alive(view)
    if territory is None:
        game.state.replan(seat, standing=standing, exceptions={}, rally=None)
    else:
        check_owned(view, territory)
        game.state.replan(seat, exceptions={**view.plan.exceptions, territory: standing})


def set_rally(game: Game, seat: int, territory: int | None) -> None:
    """It takes the place of the realm's standing order. Territories with one of their own keep it."""
    view = look(game, seat)
    check_alive(view)
    if territory is None:
        game.state.replan(seat, rally=None)
    else:
        check_owned(view, territory)
        game.state.replan(seat, rally=territory, standing=StandingOrder.AUTO)


def set_ready(game: Game, seat: int, ready: bool) -> None:
    """Only a mark: whoever keeps the clock decides when the turn ends."""
    check_turn(look(game, seat))
    game.state.ready = game.state.ready | {seat} if ready else game.state.ready - {seat}


def hand_over(game: Game, seat: int) -> None:
    """The seat has a new leader, so nothing that the old one ordered or offered goes on. Pacts hold."""
    state = game.state
    state.plans[seat] = Plan()
    state.ready.discard(seat)
    state.drop_offers(seat)
