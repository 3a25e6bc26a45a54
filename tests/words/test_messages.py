import asyncio
import pickle

import pytest

from words import (
    cached_by_language,
    compact,
    duration,
    lazy,
    lazyc,
    lazyn,
    listing,
    percent,
    share,
    speaking,
    tr,
    trc,
    trn,
)
from words.catalogues import languages

RUSSIAN = """
msgid "{name} has {gold} gold."
msgstr "Золото: {gold} ({name})."

msgid "{count} man"
msgid_plural "{count} men"
msgstr[0] "{count} воин"
msgstr[1] "{count} воина"
msgstr[2] "{count} воинов"

msgctxt "result"
msgid "Draw"
msgstr "Ничья"
"""


@pytest.fixture
def russian(tmp_path):
    (tmp_path / "ru.po").write_text(RUSSIAN, "utf-8")
    return languages(tmp_path)["ru"]


def test_one_file_adds_a_language(russian):
    with speaking(russian):
        assert tr("{name} has {gold} gold.", name="Ann", gold=12000) == "Золото: 12\xa0000 (Ann)."
        assert [trn("{count} man", "{count} men", n) for n in (21, 3, 5)] == ["21 воин", "3 воина", "5 воинов"]
        assert (trc("result", "Draw"), tr("Draw")) == ("Ничья", "Draw")
        assert (listing("abc"), duration(7200), percent(0.5)) == ("a, b и c", "2 часа", "50\xa0%")
    assert tr("{name} has {gold} gold.", name="Ann", gold=12000) == "Ann has 12,000 gold."


def test_a_phrase_is_worded_when_shown_even_in_another_process(russian):
    phrase = lazy("{name} has {gold} gold.", name=lazyc("result", "Draw"), gold=lazyn("{count} man", "{count} men", 2))
    with speaking(russian):
        assert str(pickle.loads(pickle.dumps(phrase))) == "Золото: 2 воина (Ничья)."
    assert lazy("{name} has {gold} gold.", gold=5).format(name="Ann") == "Ann has 5 gold."


def test_braces_in_a_value_stay_text():
    assert tr("{name} has {gold} gold.", name="{gold}", gold=1) == "{gold} has 1 gold."


async def test_tasks_keep_their_own_language(russian):
    async def say():
        await asyncio.sleep(0)
        return trc("result", "Draw")

    with speaking(russian):
        theirs = asyncio.create_task(say())
    assert await asyncio.gather(theirs, say()) == ["Ничья", "Draw"]


def test_a_cache_is_kept_for_each_language(russian):
    draw = cached_by_language(4)(lambda: [trc("result", "Draw")])
    english = draw()
    with speaking(russian):
        assert draw() == ["Ничья"]
    assert draw() is english


def test_english_formats():
    assert [percent(each) for each in (0, 0.004, 0.5, 0.992, 0.996, 1)] == ["<1%", "<1%", "50%", "99%", ">99%", ">99%"]
    assert [share(0), share(1)] == ["0%", "100%"]
    assert list(map(compact, (0, 999, 1000, 1299, 9999, 12_345, 999_999, 1_250_000, 3 * 10**9))) == [
        "0",
        "999",
        "1k",
        "1.2k",
        "9.9k",
        "12k",
        "999k",
        "1.2M",
        "3B",
    ]
    assert [duration(each) for each in (60, 129600, 172800)] == ["1 minute", "36 hours", "2 days"]
    assert [listing(""), listing("ab", "or"), listing("abcde", most=3)] == ["", "a or b", "a, b and 3 more"]
