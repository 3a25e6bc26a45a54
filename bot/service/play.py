"""What a leader does on their turn."""

from collections.abc import Callable, Sequence

from bot.service.diplomacy import ai_leaders
from bot.service.flow import playing
from bot.service.refusals import StaleTurn
from bot.service.work import Work
from data.campaign import Motion
from game.engine import plans, turns
from game.leaders.play import replay
from game.orders import AnyOrder, Order, StandingOrder
from game.state import Game


def give(work: Work, orders: Sequence[Order]) -> None:
    work.require_unpaused()
    for order in orders:
        work.note("order", order)
    with playing(work):
        turns.give(work.game, work.seat, orders, int(work.now))


def set_ready(work: Work, ready: bool) -> None:
    work.require_unpaused()
    if not ready and work.campaign.options.pace.timed and work.campaign.deadline is None:
        raise StaleTurn  # time has been called, and only an AI leader is still thinking
    plans.set_ready(work.game, work.seat, ready)
    if not ready:
        work.campaign.votes.pop(Motion.SKIP, None)  # it was not about them
    work.note("done" if ready else "not ready")


def revise(work: Work, revision: Callable[[Game, int, int], None], territory: int) -> None:
    """Cancel or reorder a territory's order, or halt its marches."""
    revision(work.game, work.seat, territory)
    work.note("change of orders")


def set_standing(work: Work, standing: StandingOrder, territory: int | None) -> None:
    plans.set_standing(work.game, work.seat, standing, territory)
    work.note("standing order")


def give_for_ai(work: Work, turn: int, orders: dict[int, list[AnyOrder]]) -> None:
    """Orders thought up outside the lock. They are dropped if their turn has passed or a human has taken the seat."""
    for seat in work.campaign.thinking if work.game.state.turn == turn else ():
        if seat in orders:
            with playing(work):
                replay(work.game, seat, orders[seat], ai_leaders(work.campaign))
            work.game.state.ready.add(seat)
