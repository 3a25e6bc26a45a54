"""Lengths and figures, as the shipped languages write them."""

import pytest

from bot.chat.reading.errors import NotUnderstood
from bot.chat.reading.time_zones import read_zone
from bot.chat.reading.times import read_length, read_pace, write_pace
from data.records.options import Pace
from data.schedule import DAY
from words import compact_count, duration, language_for, languages, signed_share, speaking, trn


@pytest.mark.parametrize("code", list(languages()))
def test_a_pace_is_written_in_words_that_are_read_back(code):
    with speaking(language_for(code)):
        for seconds in 60, 90, 120, 300, 1260, 72060, 3600, 20 * 3600, 21 * 3600, DAY, 2 * DAY, 14 * DAY, 14 * DAY - 1:
            assert write_pace(Pace(seconds)) == duration(seconds)
            assert read_pace(duration(seconds), "UTC") == Pace(seconds)


def test_a_separator_in_a_length_is_read_as_in_an_amount():
    for code, grouped, unclear in ("de", "1.200 min", "1,200 min"), ("en", "1,200 min", "1.200 min"):
        with speaking(language_for(code)):
            assert read_length(grouped) == 1200 * 60
            with pytest.raises(NotUnderstood):
                read_length(unclear)


def test_a_signed_share_is_spaced_as_any_other():
    with speaking(language_for("de")):
        assert [signed_share(0.25), signed_share(-0.1)] == ["+25\xa0%", "−10\xa0%"]


def test_a_noun_follows_a_rounded_figure_as_it_follows_a_thousand():
    with speaking(language_for("ru")):
        nouns = [trn("man", "men", compact_count(men)) for men in (21, 1221, 1222)]
    assert nouns == ["воин", "воинов", "воинов"]


@pytest.mark.parametrize("city", ["Buenos Aires", "Cordoba", "Istanbul", "Indianapolis", "Nicosia"])
def test_a_city_whose_zone_has_two_names_is_not_ambiguous(city):
    assert read_zone(city).endswith(city.replace(" ", "_"))
