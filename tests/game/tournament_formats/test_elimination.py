import pytest

from game.tournament_formats import (
    Format,
    advance,
    champion,
    drop,
    most_stages,
    open_tables,
    record,
    standings,
    title_of,
)
from tests.game.tournament_formats.playing import finish, played, seated, started, win


def test_the_best_seeds_meet_last():
    t = started(Format.SINGLE, 8)
    assert seated(t) == [(0, 7), (3, 4), (1, 6), (2, 5)]
    later = [(str(title_of(t, table)), table.entrants) for table in played(t).tables[4:]]
    assert later == [("Semi-final", (0, 3)), ("Semi-final", (1, 2)), ("Final", (0, 1))]


@pytest.mark.parametrize("table_size", range(2, 9))
def test_byes_go_to_the_top_seeds(table_size):
    for entrants in range(2, 70):
        t = started(Format.SINGLE, entrants, table_size)
        playing = sorted(each for table in t.tables if table.stage == 1 for each in table.entrants)
        assert playing == list(range(playing[0], entrants))


def test_a_table_opens_without_waiting_for_the_rest_of_its_stage():
    assert seated(win(started(Format.SINGLE, 8), 7, 3)) == [(1, 6), (2, 5), (3, 7)]


def test_the_top_half_of_a_large_table_goes_on():
    t = started(Format.SINGLE, 8, table_size=4)
    finish(t, t.tables[0], (7, 4, 3, 0))
    finish(t, t.tables[1], (1, 6, 2, 5))
    finish(t, t.tables[2], (6, 7, 1, 4))
    assert [each.entrant for each in standings(t)] == [6, 7, 1, 4, 2, 3, 0, 5]


def test_the_final_is_played_again_only_if_its_unbeaten_player_loses():
    assert champion(win(started(Format.DOUBLE, 2), 1, 1)) == 1
    t = win(started(Format.DOUBLE, 2), 1, 0)
    assert [str(title_of(t, table)) for table in open_tables(t)] == ["Deciding final"]
    assert not any(each.out for each in standings(t))
    assert champion(win(t, 0)) == 0
    assert most_stages(Format.DOUBLE, 2, None, 2) == 3


def test_those_who_fall_to_the_losers_side_do_not_meet_again_at_once():
    t = played(started(Format.DOUBLE, 32))
    early = [table.entrants for table in t.tables if table.stage <= 5]
    assert len(set(early)) == len(early)


def test_when_both_are_absent_the_first_placed_goes_on_without_a_win():
    t = started(Format.SINGLE, 4)
    finish(t, t.tables[0], absent=(0, 3))
    assert seated(win(t, 1)) == [(0, 1)]
    assert {each.entrant: each.points for each in standings(t)} == {0: 0, 1: 1, 2: 0, 3: 0}


def test_the_opponent_of_a_drop_out_has_a_walkover():
    t = win(started(Format.SINGLE, 4), 0)
    drop(t, 0)
    win(t, 2)
    assert (t.tables[-1].entrants, t.tables[-1].withdrawn, champion(t)) == ((2,), (0,), 2)


def test_a_disqualified_champion_gives_way_to_the_runner_up():
    t = played(started(Format.SINGLE, 4))
    drop(t, 0)
    assert champion(t) == 1


def test_overruling_voids_just_the_tables_that_followed_from_it():
    t = played(started(Format.SINGLE, 8))
    record(t, 1, (7, 0))
    assert [table.number for table in t.tables if table.void] == [5, 7]
    assert champion(t) is None
    advance(t)
    assert [(table.number, table.entrants) for table in open_tables(t)] == [(8, (3, 7))]
    assert champion(played(t)) == 1


def test_overruling_the_order_of_those_who_go_on_voids_nothing():
    t = played(started(Format.SINGLE, 8, table_size=4))
    record(t, 1, (3, 0, 7, 4))
    assert champion(t) == 0


def test_overruling_the_grand_final_voids_the_deciding_one():
    t = win(started(Format.DOUBLE, 2), 1, 0)
    record(t, 2, (1, 0))
    assert (t.tables[2].void, champion(t)) == (True, 1)


def test_the_unbeaten_stand_above_those_further_along_the_losers_side():
    t = win(started(Format.DOUBLE, 4), 0, 1, 3)
    assert [each.entrant for each in standings(t)] == [0, 1, 3, 2]
