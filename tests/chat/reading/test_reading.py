from datetime import UTC, datetime

import pytest

from bot.chat.reading.amounts import read_amount
from bot.chat.reading.errors import NameOf, NotUnderstood, UnclearName
from bot.chat.reading.names import find
from bot.chat.reading.times import read_moment, read_pace, read_return
from data.campaign import DAY, Pace

NAMES = ["Peru", "Persia", "São Paulo", "Niger", "Nigeria", "Baden-Württemberg", "Москва"]
NOW = datetime(2027, 1, 4, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        *((typed, 40) for typed in ("40", " 40 ", "４０", "40 men", "+40", "40.0", "40 · 40 men · 87%")),
        *((typed, 1200) for typed in ("1,200", "1 200", "1\u202f200", "1'200", "1.2k", "1,2K", "1.2 k")),
        ("2m", 2_000_000),
        ("75%", 74),
        ("HALF", 49),
        ("0.1 %", 1),
        *((typed, None) for typed in ("all", "All", "100%", None)),
    ],
)
def test_amounts(typed, amount):
    assert read_amount(typed, 99) == amount


@pytest.mark.parametrize("typed", ["0", "-5", "1.5", "1.200", "1,200k", "150%", "0%", "lots", "1e3", "1,20", "9" * 99])
def test_unusable_amounts(typed):
    with pytest.raises(NotUnderstood):
        read_amount(typed, 99)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((typed, "Peru") for typed in ("PERU", " perú ", "Peru · 24 men · 87%")),
        *((typed, "São Paulo") for typed in ("sao paulo", "saopaulo", "s")),
        ("niger", "Niger"),
        ("baden wurttemberg", "Baden-Württemberg"),
        ("МОСКВА", "Москва"),
        ("moskva", "Москва"),
    ],
)
def test_names(typed, name):
    assert NAMES[find(typed, NAMES, NameOf.TERRITORY)] == name


@pytest.mark.parametrize(("typed", "candidates"), [("per", ["Peru", "Persia"]), ("Nigerja", ["Nigeria"]), ("?", [])])
def test_an_unclear_name_is_never_guessed(typed, candidates):
    with pytest.raises(UnclearName) as raised:
        find(typed, NAMES, NameOf.TERRITORY)
    assert set(candidates) <= set(raised.value.candidates)


@pytest.mark.parametrize(
    ("typed", "pace"),
    [
        ("2m", Pace(120)),
        ("12H", Pace(12 * 3600)),
        ("1 day", Pace(DAY)),
        ("1h 30m", Pace(5400)),
        ("1,5h", Pace(5400)),
        ("None", Pace()),
        *((typed, Pace(daily_at=20 * 3600)) for typed in ("daily 20:00 UTC", "Daily 8pm", "daily at 20.00")),
        ("daily 12:30 am", Pace(daily_at=1800)),
    ],
)
def test_paces(typed, pace):
    assert read_pace(typed) == pace


@pytest.mark.parametrize(
    "typed", ["-5m", "soon", "0m", "30s", "15 days", "5", "1:30", "daily", "daily 25:00", "daily 20:00 CET", "1..2h"]
)
def test_unusable_paces(typed):
    with pytest.raises(NotUnderstood):
        read_pace(typed)


def test_absences():
    assert [read_return(typed, NOW) for typed in ("3 days", "2027-01-07", "back")] == [NOW + 3 * DAY] * 2 + [None]
    for typed in "2026-12-31", "01/02/2027", "-1d", "200 days":
        with pytest.raises(NotUnderstood):
            read_return(typed, NOW)


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        *((typed, 2) for typed in ("2h", "in 2 hours", f"<t:{int(NOW) + 7200}:f>", "2am")),
        *((typed, 20.5) for typed in ("20:30", "20.30 UTC", "8:30pm", "22:30 UTC+2", "15:30 utc-5")),
        *((f"2027-01-05{time}", 44.5) for time in (" 20.30", " 20:30 UTC", " at 20h30", "T20:30:00Z", "T15:30-05:00")),
        ("2027-01-05 22:30+02:00", 44.5),
        ("2027-01-05 20", 44),
    ],
)
def test_moments(typed, hours):
    assert read_moment(typed, NOW) == NOW + hours * 3600


@pytest.mark.parametrize(
    "typed",
    [
        *(f"2027-01-05{time}" for time in (" 20:00-22:00", " 08:00-10:00", "T20:00-22:00", " 20.5", " 20:00 CET", "")),
        *("8:00-10:00", "20", "2h30", "25:00", "2027-02-30 20:00", "soon"),
    ],
)
def test_a_moment_is_never_guessed(typed):
    with pytest.raises(NotUnderstood):
        read_moment(typed, NOW)


@pytest.mark.parametrize("years", [0, 5])
@pytest.mark.parametrize("read", [read_moment, read_return])
def test_the_examples_in_a_refusal_work_on_any_day(read, years):
    now = NOW + years * 365 * DAY
    with pytest.raises(NotUnderstood) as raised:
        read("soon", now)
    examples = raised.value.advice.split("`")[1::2]
    assert len([read(example, now) for example in examples]) >= 3


@pytest.mark.parametrize(("typed", "limit"), [("2026-12-31", "2027-01-04 00:00"), ("2027-08-15", "2027-04-04")])
def test_a_date_out_of_range_is_told_the_limit(typed, limit):
    with pytest.raises(NotUnderstood) as raised:
        read_return(typed, NOW)
    assert limit in raised.value.advice
