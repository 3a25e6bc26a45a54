import pytest
from msgspec.structs import replace

from game.rules import NEUTRAL
from render import battle_picture, weightiest
from render.pictures.battles import MOST_ROWS
from tests.positions import CLASSIC, STANDARD, grid
from tests.render.campaigns import battle, opened
from tools.support.campaigns import PLAYERS

BOARD = grid(3)


def drawn(*battles, rules=CLASSIC):
    return battle_picture(BOARD, rules, PLAYERS, battles)


def test_a_card_tells_the_battle():
    assert (
        drawn(battle()).alt
        == "Ada took T1 from Bruno. It was 105 against 100. The victor had a chance of 64%; 5 survived."
    )


def test_under_fog_it_tells_only_who_won():
    assert drawn(replace(battle(left=(0, 9)), figures=None)).alt == "Ada failed to take T1 from Bruno."


@pytest.mark.parametrize("rules", [CLASSIC, STANDARD])
def test_armies_of_one_man_and_of_millions_make_cards_and_sheets(rules):
    extremes = [
        battle(1, 1, (1, 0), rules=rules),
        battle(1, 2_000_000, (0, 2_000_000), NEUTRAL, rules=rules),
        battle(2_000_000, 1, (1_999_000, 0), capital=True, rules=rules),
        battle(1, 1, (0, 1), capital=True, rules=rules),
    ]
    assert len({drawn(each, rules=rules).data for each in extremes} | {drawn(*extremes, rules=rules).data}) == 5


def test_a_fallen_capital_comes_first_then_rivals_by_their_losses_then_neutrals():
    order = [
        battle(9, 1, capital=True),
        battle(500, 400, (0, 1)),
        battle(50, 40),
        replace(battle(9000, 9000), figures=None),
        battle(900, 900, defender=NEUTRAL),
    ]
    assert weightiest(reversed(order)) == order


def test_a_sheet_stops_growing_and_counts_the_rest():
    few, full, more, most = (drawn(*[battle()] * count) for count in (2, MOST_ROWS, MOST_ROWS + 1, 150))
    assert opened(few).height < opened(full).height < opened(more).height == opened(most).height
    assert most.alt.startswith("150 battles. Ada took") and len(most.alt) <= 1024
