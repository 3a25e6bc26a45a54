from copy import deepcopy

import pytest

from game.tournament_formats import (
    BadField,
    BadResult,
    BadSettings,
    Format,
    NoSuchEntrant,
    NoSuchTable,
    check,
    drop,
    record,
)
from tests.game.tournament_formats.playing import played, started


@pytest.mark.parametrize(
    ("asked", "refusal", "reason"),
    [
        ((Format.SINGLE, 9, None, None), BadSettings, "2 to 8 players"),
        ((Format.SWISS, 1, None, None), BadSettings, "2 to 8 players"),
        ((Format.DOUBLE, 4, None, None), BadSettings, "choose single elimination or Swiss"),
        ((Format.ROUND_ROBIN, 3, None, None), BadSettings, "tables of 2"),
        ((Format.SINGLE, 2, 3, None), BadSettings, "choose Swiss"),
        ((Format.SWISS, 2, 0, None), BadSettings, "1 to 15 rounds"),
        ((Format.SWISS, 2, 16, None), BadSettings, "1 to 15 rounds"),
        ((Format.SWISS, 2, None, 1), BadField, "at least 2"),
        ((Format.SINGLE, 2, None, 257), BadField, "at most 256"),
        ((Format.ROUND_ROBIN, 2, None, 17), BadField, "at most 16"),
        ((Format.SWISS, 2, 5, 4), BadField, "need at least 5 entrants; 4 can play at most 3"),
        ((Format.SWISS, 4, 5, 4), BadField, "need at least 6 entrants"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(asked, refusal, reason):
    with pytest.raises(refusal, match=reason):
        check(*asked)


@pytest.mark.parametrize(
    ("act", "refusal"),
    [
        (lambda t: record(t, 0, (0, 3)), NoSuchTable),
        (lambda t: record(t, 4, (0, 3)), NoSuchTable),
        (lambda t: record(t, 1, (0, 1)), BadResult),
        (lambda t: record(t, 1, (0, 3, 3)), BadResult),
        (lambda t: record(t, 1, (0, 3), absent=(2,)), BadResult),
        (lambda t: record(t, 3, (0, 1)), BadResult),
        (lambda t: drop(t, 4), NoSuchEntrant),
    ],
)
def test_a_refusal_changes_nothing(act, refusal):
    t = played(started(Format.SINGLE, 4))
    record(t, 1, (3, 0))
    before = deepcopy(t)
    with pytest.raises(refusal):
        act(t)
    assert t == before


def test_a_bye_has_no_result_to_overrule():
    with pytest.raises(BadResult, match="bye"):
        record(started(Format.SWISS, 3), 2, (2,))
