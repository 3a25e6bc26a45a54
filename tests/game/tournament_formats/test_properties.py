"""Every format at every size of field, with random results, no-shows, drop-outs and overruled results."""

from collections import Counter
from itertools import combinations
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.tournament_formats import (
    DRAWN_FORMATS,
    Draw,
    Format,
    advance,
    champion,
    drop,
    most_entrants,
    most_stages,
    open_tables,
    record,
    standings,
)
from tests.game.tournament_formats.playing import played, started

SETTINGS = [(format_, 2) for format_ in DRAWN_FORMATS] + [
    (f, n) for f in (Format.SINGLE, Format.SWISS) for n in range(3, 9)
]


def eventful(t, chance, drops, overrules):
    """Play to the end, a random share of the open tables at a time."""
    while live := open_tables(t):
        sitting = [entrant for table in live for entrant in table.entrants]
        assert len(sitting) == len(set(sitting))
        assert champion(t) is None
        for table in chance.sample(live, chance.randint((len(live) + 1) // 2, len(live))):
            places = chance.sample(table.entrants, len(table.entrants))
            absent = [entrant for entrant in places if entrant in t.dropped or chance.random() < 0.05]
            record(t, table.number, [each for each in places if each not in absent] + sorted(absent), absent)
        while chance.random() < drops:
            drop(t, chance.randrange(t.entrants))
        if overrules and chance.random() < 0.4:
            overrules -= 1
            table = chance.choice([each for each in t.tables if each.places and not (each.void or each.walkover)])
            record(t, table.number, table.places[::-1])
        before = len(t.tables)
        advance(t)
        assert not any(set(table.entrants) & set(t.dropped) for table in t.tables[before:])
    return t


def assert_sound(t):
    ranked, counted = standings(t), [table for table in t.tables if not table.void]
    assert champion(t) == ranked[0].entrant
    assert champion(t) in t.remaining or not t.remaining
    assert sorted(each.entrant for each in ranked) == list(range(t.entrants))
    assert [table.number for table in t.tables] == list(range(1, len(t.tables) + 1))
    assert all(len(table.due) <= t.table_size for table in counted)
    assert max(table.stage for table in counted) <= most_stages(t.format, t.table_size, t.stages, t.entrants)
    assert set(Counter((table.stage, each) for table in counted for each in table.due).values()) == {1}
    if t.format.eliminates:
        lives = 2 if t.format is Format.DOUBLE else 1
        losses = Counter(each for table in counted for each in table.places[table.advancing :])
        alive = [entrant for entrant in t.remaining if losses[entrant] < lives]
        assert alive == [each.entrant for each in ranked if not each.out]
        assert alive == [champion(t)] or (t.dropped and not alive)
        assert max(losses.values()) <= lives
    if t.format is Format.ROUND_ROBIN:
        met = Counter(tuple(sorted(table.due)) for table in counted)
        assert set(met.values()) == {1}
        assert all(pair in met for pair in combinations(range(t.entrants), 2) if set(pair) - set(t.dropped))


@pytest.mark.parametrize(("format_", "table_size"), SETTINGS)
def test_every_field_up_to_64_ends_with_one_champion(format_, table_size):
    for entrants in range(2, min(64, most_entrants(format_)) + 1):
        chance = Random(entrants * 10 + table_size)
        assert_sound(eventful(started(format_, entrants, table_size), chance, chance.choice((0, 0.4)), 0))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.sampled_from(SETTINGS[:4] * 3 + SETTINGS), st.integers(2, 16), st.integers(), st.sampled_from((0, 0.3, 0.8)))
def test_overruled_results_and_mass_drop_outs_leave_it_sound(setting, entrants, seed, drops):
    t = eventful(started(setting[0], entrants, setting[1]), Random(seed), drops, overrules=3)
    assert_sound(t)
    stored = msgspec.msgpack.decode(msgspec.msgpack.encode(t), type=Draw)
    advance(stored)
    assert stored == t


def repeats(groups, earlier):
    return sum(earlier[group] for group in groups)


def pairings(field):
    """Every way to seat a field in twos, with one bye if it is odd."""
    if not field:
        yield []
        return
    first, *rest = field
    if len(field) % 2:
        yield from ([(first,), *others] for others in pairings(rest))
    for second in rest:
        yield from ([(first, second), *others] for others in pairings([each for each in rest if each != second]))


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.integers(3, 9), st.integers())
def test_no_swiss_round_has_a_rematch_or_second_bye_that_another_pairing_avoids(entrants, seed):
    t = eventful(started(Format.SWISS, entrants, stages=entrants - 1), Random(seed), 0.2, overrules=1)
    earlier = Counter()
    for stage in range(1, t.tables[-1].stage + 1):
        groups = [table.entrants for table in t.tables if table.stage == stage]
        field = sorted(each for group in groups for each in group)
        assert repeats(groups, earlier) == min(repeats(other, earlier) for other in pairings(field))
        earlier.update(groups)


@pytest.mark.parametrize(
    ("entrants", "stages"), [*((n, None) for n in range(2, 65, 3)), *((n, n - 1 + n % 2) for n in range(3, 13))]
)
def test_swiss_without_drop_outs_has_no_rematch_or_second_bye(entrants, stages):
    t = played(started(Format.SWISS, entrants, stages=stages), Random(entrants))
    assert len({table.entrants for table in t.tables}) == len(t.tables) == t.stages * ((entrants + 1) // 2)
