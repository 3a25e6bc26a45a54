"""Letting an AI leader take its turn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from random import Random

from game.engine.turns import end_turn, give, look
from game.orders import Order
from game.state import Game
from game.view import Look

# A leader may look at any time. In sequential play it then sees the results of the orders that it has yielded.
Leader = Callable[[Look, Random], Iterable[Order]]


def think(game: Game, seat: int, leader: Leader) -> list[Order]:
    """Give the leader's orders in this game, and return them: on the same position they replay to the same result."""
    rng = Random(game.dice.number("leader", game.state.round, seat))
    eyes = partial(look, game, seat)
    orders: list[Order] = []

    def noted() -> Iterator[Order]:
        # Simultaneous orders change nothing until the round resolves, so one look serves.
        for order in leader(cache(eyes) if game.setup.simultaneous else eyes, rng):
            orders.append(order)
            yield order

    give(game, seat, noted())
    return orders


def play_turn(game: Game, leaders: Sequence[Leader]) -> None:
    """The next leader who is not yet done gives its orders and ends its turn."""
    seat = game.state.next_to_play
    think(game, seat, leaders[seat])
    if not game.state.result:
        end_turn(game, seat)
