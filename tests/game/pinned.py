"""The standard rules with fixed numbers, so that tests of the engine do not move when the balance is tuned."""

from msgspec.structs import replace

from game.events import Battle, Outcome
from tests.positions import STANDARD

FULL = replace(
    STANDARD,
    man_price=10,
    economy_price=2,
    economy_cap=500,
    training=(9, 10, 11),
    skill_cap=100,
    conquest_reward=5,
    holding_reward=0,
    counter_bonus=0.2,
    region_percent=20,
    domination_percent=70,
    round_limit=40,
    capitals=replace(STANDARD.capitals, guard=150, defence=1.25),
)


def battles(state):
    return [event for event in state.events if isinstance(event, Battle)]


def changes(state):
    return [event.change for event in state.events if isinstance(event, Outcome) and event.change]
