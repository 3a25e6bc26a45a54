"""Names, words and numbers in other languages."""

import pytest
from msgspec.structs import replace

from bot.chat.reading.amounts import read_amount, read_number
from bot.chat.reading.errors import NameOf, NotUnderstood
from bot.chat.reading.names import find
from bot.chat.reading.rules import find_rules
from data import atlas
from data.personas import local_alias
from data.records.server_settings import ServerSettings
from game.board import Origin
from tests.words.small import small  # noqa: F401
from words import language_for, speaking, tr

pytestmark = pytest.mark.usefixtures("small")
MAP = atlas.load_map(atlas.SMALL_MAP)


@pytest.mark.parametrize(
    ("locale", "code"), [("es-ES", "es"), ("es-419", "es"), ("de", "de"), ("th", "en"), (None, "en")]
)
def test_discords_locales(locale, code):
    assert language_for(locale).code == code


@pytest.mark.parametrize("code", ["en", "de", "ru"])
def test_any_languages_words_are_understood_by_all(code):
    with speaking(language_for(code)):
        for typed in "Gaul", "gallien", "ГАЛЛИЯ", "галл":
            assert find(typed, MAP.local_board.names, NameOf.TERRITORY) == MAP.board.names.index("Gaul")
        assert [read_amount(typed, 40) for typed in ("half", "halfte", "всё", "2 тыс.")] == [20, 20, None, 2000]
        assert find_rules("быстрые", ServerSettings()).name == "quick"
        assert atlas.english_name("Mittelmeer") == atlas.SMALL_MAP


@pytest.mark.parametrize(
    ("code", "read", "asked"),
    [
        ("en", ["1,200", "1 200", "1.2k", "1.200k"], ["1.200", "1,200k", "1,200.000"]),
        ("de", ["1.200", "1 200", "1,2k", "1,200k", "1.2k"], ["1,200", "1.200k", "1,5"]),
        ("ru", ["1\xa0200", "1 200", "1,2к"], ["1.200", "1,200"]),
    ],
)
def test_numbers_are_read_as_the_language_writes_them(code, read, asked):
    with speaking(language_for(code)):
        assert set(map(read_number, read)) == {1200}
        for typed in asked:
            with pytest.raises(NotUnderstood):
                read_number(typed)


def test_only_built_in_names_are_translated():
    with speaking(language_for("ru")):
        assert "Галлия" in MAP.local_board.names
        assert replace(MAP, origin=Origin.IMPORTED).local_board == MAP.board
        assert [local_alias(each) for each in ("Ignatia 2", "Ignatia II", "")] == ["Игнатия 2", "Ignatia II", ""]


def test_a_name_takes_the_form_that_the_sentence_asks_for():
    def worded(leader, place):
        return tr("{leader} is at {place}.", leader=leader, place=place)

    with speaking(language_for("ru")):
        assert worded("🔥 **Игнатия**", "**Галлия**") == "В **Галлии** войско 🔥 **Игнатии**."
        assert worded("Игнатия", "🔥 **Игнатия**") == "У 🔥 **Игнатии** войско Игнатии."
        assert worded(r"**ann\*{x}**", "Our Town") == r"В краю Our Town войско **ann\*{x}**."
