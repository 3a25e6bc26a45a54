"""Times as people say them, in the shipped catalogues."""

from datetime import UTC, datetime

import pytest

from bot.chat.reading.errors import NotUnderstood
from bot.chat.reading.times import read_moment, read_pace, read_return
from data.records.options import Pace
from data.schedule import EVERY_DAY
from words import ENGLISH, speaking
from words.catalogues import languages

NOW, HOUR = datetime(2027, 1, 4, tzinfo=UTC).timestamp(), 3600


def each_of(table):
    return [(code, typed, meaning) for code, row in table.items() for typed, meaning in row.items()]


def speaker(code):
    return speaking(ENGLISH if code == "en" else languages()[code])


HOURS_A_TURN = {
    "en": {"a day": 24, "an hour": 1, "half an hour": 0.5, "every 12 hours": 12, "two days": 48, "un día": 24},
    "es": {"un día": 24, "media hora": 0.5, "cada 12 horas": 12, "24 hs": 24, "una semana": 168},
    "ru": {"сутки": 24, "двое суток": 48, "3 суток": 72, "полчаса": 0.5, "каждые 12 часов": 12, "час": 1},
    "de": {"eine Stunde": 1, "halbe Stunde": 0.5, "eine halbe Stunde": 0.5, "alle zwei Tage": 48, "ein Tag": 24},
    "fr": {"un jour": 24, "une demi-heure": 0.5, "toutes les 12 heures": 12, "une journée": 24},
    "pt_BR": {"um dia": 24, "meia hora": 0.5, "a cada 12 horas": 12, "duas horas": 2},
}
DAYS_AT_20 = {
    "en": {"every day at 8 in the evening": EVERY_DAY, "fri 8 o'clock at night": (4,)},
    "es": {"diario 8 p. m.": EVERY_DAY, "lunes y viernes a las 8 de la tarde": (0, 4), "diario 20 hs": EVERY_DAY},
    "ru": {"каждый день в 8 вечера": EVERY_DAY, "по средам в 8 часов вечера": (2,)},
    "de": {"täglich 8 Uhr abends": EVERY_DAY, "freitags 20 Uhr abends": (4,)},
    "fr": {"tous les jours à 8h du soir": EVERY_DAY, "lundi à 8 heures du soir": (0,)},
    "pt_BR": {"todo dia às 8 da noite": EVERY_DAY, "sexta 8 horas da noite": (4,)},
}
HOURS_AHEAD = {
    "en": {"in an hour": 1, "8:30 in the morning": 8.5, "8 in the evening UTC+2": 18},
    "es": {"mañana a las 8 de la mañana": 32, "en media hora": 0.5},
    "ru": {"через сутки": 24, "через неделю": 168, "2 дня": 48, "в 2 часа дня": 14},
    "de": {"8 Uhr abends": 20, "in einer halben Stunde": 0.5, "morgen 8 Uhr morgens": 32},
    "fr": {"à 8h": 8, "3h30 de l'après-midi": 15.5, "dans une heure": 1},
    "pt_BR": {"8 da noite": 20, "daqui a meia hora": 0.5},
}


@pytest.mark.parametrize(("code", "typed", "hours"), each_of(HOURS_A_TURN))
def test_lengths(code, typed, hours):
    with speaker(code):
        assert read_pace(typed, "UTC") == Pace(hours * HOUR)


@pytest.mark.parametrize(("code", "typed", "weekdays"), each_of(DAYS_AT_20))
def test_fixed_hours(code, typed, weekdays):
    with speaker(code):
        assert read_pace(typed, "UTC") == Pace(None, 20 * HOUR, "UTC", weekdays)


@pytest.mark.parametrize(("code", "typed", "hours"), each_of(HOURS_AHEAD))
def test_moments(code, typed, hours):
    with speaker(code):
        assert read_moment(typed, NOW, "UTC") == read_return(typed, NOW, "UTC") == NOW + hours * HOUR


@pytest.mark.parametrize("typed", ["12 in the evening", "fri 2 at night", "12 de la noche", "12 in the morning"])
def test_an_hour_with_two_readings_is_refused_with_the_reason(typed):
    with pytest.raises(NotUnderstood, match="24-hour"):
        read_moment(typed, NOW, "UTC")


@pytest.mark.parametrize(
    "typed", ["a", "am", "days", "an hour and a half", "every 12 hours", "mediodía", "meio-dia", "полдень", "на 2 дня"]
)
def test_what_only_looks_like_a_length_or_an_hour_is_refused(typed):
    with pytest.raises(NotUnderstood):
        read_moment(typed, NOW, "UTC")
