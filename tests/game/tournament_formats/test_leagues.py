"""Round robin and Swiss."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from game.tournament_formats import (
    DRAWN_FORMATS,
    Format,
    advance,
    champion,
    drop,
    open_tables,
    record,
    standings,
    tie_breaks,
)
from tests.game.tournament_formats.playing import finish, played, seated, started, win


def points(t):
    return {each.entrant: each.points for each in standings(t)}


def test_a_round_robin_tie_goes_to_the_winner_of_their_game():
    t, winners = started(Format.ROUND_ROBIN, 4), {(0, 1): 1, (0, 2): 0, (0, 3): 0, (1, 2): 1, (1, 3): 3, (2, 3): 2}
    while seated(t):
        win(t, winners[seated(t)[0]])
    assert [(each.entrant, each.points) for each in standings(t)] == [(1, 2), (0, 2), (2, 1), (3, 1)]


def test_the_games_left_to_a_round_robin_drop_out_are_walkovers():
    t = win(started(Format.ROUND_ROBIN, 4), 0)
    drop(t, 0)
    assert points(played(t)) == {0: 1, 1: 3, 2: 2, 3: 0}
    assert standings(t)[-1].entrant == 0


def test_swiss_sets_the_top_half_against_the_bottom_and_then_winners_against_winners():
    t = started(Format.SWISS, 8)
    assert seated(t) == [(0, 4), (1, 5), (2, 6), (3, 7)]
    assert seated(win(t, 0, 5, 2, 7)) == [(0, 5), (2, 7), (1, 4), (3, 6)]


def test_the_swiss_bye_scores_and_goes_to_the_lowest_without_one():
    t = started(Format.SWISS, 5)
    assert points(t)[4] == 1
    win(t, 0, 3)
    assert [table.entrants for table in t.tables if table.walkover] == [(4,), (2,)]


def test_a_swiss_tie_goes_to_whoever_met_the_stronger_opponents():
    t = win(started(Format.SWISS, 8, stages=2), 0, 1, 2, 3, 0, 1, 6, 5)
    assert [(each.entrant, each.tie_breaks) for each in standings(t)[:2]] == [(1, (2, 2)), (0, (1, 1))]


def test_large_tables_score_by_place_and_the_absent_score_nothing():
    t = started(Format.SWISS, 7, table_size=4, stages=1)
    finish(t, t.tables[0], (4, 0, 3))
    finish(t, t.tables[1], (6, 5, 1, 2), absent=(1, 2))
    assert points(t) == {4: 3, 0: 2, 3: 1, 6: 3, 5: 2, 1: 0, 2: 0}
    assert tie_breaks(Format.SWISS, 4).startswith("First place scores 3 points")


@pytest.mark.parametrize("table_size", range(3, 9))
def test_a_large_field_has_no_repeat_meetings_at_large_tables(table_size):
    t = played(started(Format.SWISS, 128, table_size), Random(1))
    assert set(Counter(pair for table in t.tables for pair in combinations(table.entrants, 2)).values()) == {1}


@pytest.mark.parametrize("format_", [Format.SWISS, Format.ROUND_ROBIN])
def test_overruling_changes_the_points_and_not_the_pairings(format_):
    t = played(started(format_, 4), tables=2)
    before, (winner, loser) = seated(t), t.tables[0].places
    record(t, 1, (loser, winner))
    advance(t)
    assert (seated(t), points(t)[winner], points(t)[loser]) == (before, 0, 1)


@pytest.mark.parametrize("format_", DRAWN_FORMATS)
def test_the_last_one_left_is_champion_without_another_game(format_):
    t = started(format_, 6)
    for entrant in range(5):
        drop(t, entrant)
    for table in open_tables(t):
        finish(t, table, absent=set(table.entrants) - {5})
    assert champion(t) == 5
