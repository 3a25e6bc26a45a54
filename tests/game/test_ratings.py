from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openskill.models import BradleyTerryFull

from game import ratings
from game.ratings import NEWCOMER, Finisher, Rating


def rate(before, places, teams):
    return ratings.rate(list(map(Finisher, before, teams, places)))


def test_a_newcomer_shows_1000_and_moves_with_a_result():
    winner, loser = rate([NEWCOMER] * 2, [1, 2], [0, 1])
    assert winner.shown > NEWCOMER.shown == 1000 > loser.shown
    assert winner.sigma < NEWCOMER.sigma


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 7), min_size=2, max_size=8))
def test_among_equals_a_better_place_earns_more_and_a_tie_the_same(scores):
    places = [1 + sum(other > score for other in scores) for score in scores]
    rated = rate([NEWCOMER] * len(places), places, range(len(places)))
    for (place, one), (later, other) in combinations(sorted(zip(places, rated, strict=True), key=lambda x: x[0]), 2):
        assert one.shown > other.shown if place < later else one.mu == pytest.approx(other.mu)


def test_an_upset_moves_ratings_further_than_an_expected_win():
    strong, weak = Rating(32, 4), Rating(20, 4)
    assert rate([strong, weak], [2, 1], [0, 1])[1].mu - weak.mu > rate([strong, weak], [1, 2], [0, 1])[0].mu - strong.mu


def test_team_mates_rise_and_fall_together_wherever_they_sit():
    before = [Rating(mu, 5) for mu in (20, 24, 28, 22)]
    after = rate(before, [3, 1, 3, 1], [7, 2, 7, 2])
    changes = [new.mu - old.mu for old, new in zip(before, after, strict=True)]
    assert changes[1] == pytest.approx(changes[3]) == pytest.approx(-changes[0]) == pytest.approx(-changes[2])
    assert changes[1] > 0


def test_one_win_at_a_full_table_is_worth_less_than_seven_duels():
    duellist = NEWCOMER
    for _ in range(7):
        duellist = rate([duellist, NEWCOMER], [1, 2], [0, 1])[0]
    assert NEWCOMER.shown < rate([NEWCOMER] * 8, range(1, 9), range(8))[0].shown < duellist.shown


def test_a_game_with_one_side_changes_nothing():
    assert rate([NEWCOMER] * 2, [1, 1], [0, 0]) == [None] * 2


@given(
    st.tuples(*[st.builds(Rating, st.floats(5, 45), st.floats(1, 9))] * 2), st.sampled_from([(1, 2), (2, 1), (1, 1)])
)
def test_a_duel_is_rated_as_openskill_rates_it(before, places):
    model = BradleyTerryFull()
    expected = model.rate([[model.rating(*each)] for each in before], ranks=list(places))
    assert rate(before, places, [0, 1]) == [pytest.approx((each.mu, each.sigma)) for [each] in expected]


@pytest.mark.parametrize("rival", [NEWCOMER, Rating(90, 1)])
def test_quitting_at_once_costs_the_quitter_and_earns_the_rival_nothing(rival):
    won, lost = ratings.rate([Finisher(rival, 0, 1, played=False), Finisher(NEWCOMER, 1, 2, quit=True, played=False)])
    assert won is None and lost.shown < NEWCOMER.shown


def test_nothing_is_won_from_someone_who_did_not_play():
    assert ratings.rate([Finisher(NEWCOMER, 0, 1), Finisher(NEWCOMER, 1, 2, played=False)]) == [None, None]


@pytest.mark.parametrize("quitter", [[Finisher(NEWCOMER, 1, 3, quit=True)], []])
def test_a_side_with_fewer_humans_loses_like_any_other(quitter):
    *winners, loser = ratings.rate([*[Finisher(NEWCOMER, 0, 1)] * 2, Finisher(NEWCOMER, 1, 2), *quitter])[:3]
    assert [*winners[1:], loser] == rate([NEWCOMER] * 2, [1, 2], [0, 1])
