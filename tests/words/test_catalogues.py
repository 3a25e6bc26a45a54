"""The shipped catalogues are whole and up to date, and fit Discord."""

from functools import cache
from unittest.mock import patch

import pytest
from babel.messages import Catalog

from render.drawing.text import font_for
from tests.pseudo import accented, too_long_when_translated
from tools.messages import read, save, template, updated
from tools.support.translation_faults import faults, translations_of
from words import NameKind, catalogues
from words.catalogues import LOCALES, languages

SHIPPED = pytest.mark.parametrize("path", sorted(LOCALES.glob("*.po")), ids=lambda path: path.stem)
source = cache(template)


def entries(catalog):
    return {(each.context, each.id, tuple(each.auto_comments)) for each in catalog if each.id}


@SHIPPED
def test_a_catalogue_is_whole_and_sound(path):
    """`./run tool messages` brings it up to date, and lists what is left to do."""
    catalog = read(path)
    ours, theirs = ({each[:2] for each in entries(one)} for one in (source(), catalog))
    assert (ours - theirs, theirs - ours, list(catalog.obsolete)) == (set(), set(), [])
    assert catalog.num_plurals == Catalog(path.stem).num_plurals
    for message in filter(lambda each: each.id, catalog):
        message.auto_comments = source().get(message.id, message.context).auto_comments  # they hold the limits
    assert list(faults(catalog)) == []
    drawn = (
        each
        for each in catalog
        if each.context in list(NameKind) or any(file.startswith("render/") for file, _ in each.locations)
    )
    letters = {letter for each in drawn for text in translations_of(each) for letter in text}
    assert {letter for letter in letters if letter.isalpha() and not font_for(letter)} == set()


def russian(english, translation, **more):
    catalog = Catalog("ru")
    catalog.add("name", "name|gen=*", context="forms of any other name")
    catalog.add("pace", "темп", context="name of an option")
    catalog.add("Gaul", "Галлия|gen=Галлии", context=NameKind.TERRITORY, auto_comments=["On the map world."])
    catalog.add(english, translation, **more)
    return catalog


MEN = "{count} man", "{count} men"


@pytest.mark.parametrize(
    ("english", "good", "bad", "more"),
    [
        ("Go", "Марш", "", {}),
        ("To {place}", "До {place:gen}", "До {место}", {}),
        ("To {place}", "{place}", "{place:dat}", {}),
        ("To {place}", "{place}", "{place", {}),
        ("Try `/play`.", "Введи `/play`.", "Введи `/играть`.", {}),
        ("Set `pace`.", "Задай `темп`.", "Задай `pace`.", {}),
        ("### **Go**", "### **Марш**", "**Марш**", {}),
        ("The\nstart", "Начало\nигры", "Начало", {}),
        ("[Rules]({url})", "[Правила]({url})", "[Правила] ({url})", {}),
        ("Go", "Марш", "Вперёд", {"auto_comments": ["At most 5 characters."]}),
        (MEN, ("{count} воин", "{count} воина", "{count} воинов"), ("{count} воин", "{count} воина"), {}),
        (MEN, ("{count} воин",) * 3, ("один воин", "{count} воина", "{count} воинов"), {}),
        ("play", "играть", "Играть сейчас", {"context": "name of a command"}),
        ("Alps", "Альпы", "Галлия", {"context": NameKind.TERRITORY, "auto_comments": ["On the map world."]}),
        ("Alps", "Альпы|gen=Альп", "Альпы|dat=Альпам", {"context": NameKind.TERRITORY}),
    ],
)
def test_a_fault_is_found(english, good, bad, more):
    assert list(faults(russian(english, good, **more))) == []
    assert len(list(faults(russian(english, bad, **more)))) == 1


def test_a_translation_that_needs_work_is_found():
    assert len(list(faults(russian("Go", "Марш", flags=["fuzzy"])))) == 1


def test_a_label_that_outgrows_its_place_is_found(monkeypatch):
    monkeypatch.setitem(languages(), "ru", catalogues.compiled("ru", russian("Join", "х" * 81)))
    assert too_long_when_translated({(accented("Join"), 80)}) == [("ru", "х" * 81, 80)]


def test_updating_keeps_what_is_still_used_and_drops_the_rest(tmp_path):
    save(russian("No such message", "Нет"), path := tmp_path / "ru.po")
    save(updated(path), path)
    catalog = read(path)
    assert catalog.get("Gaul", NameKind.TERRITORY).string == "Галлия|gen=Галлии"
    assert {each[:2] for each in entries(catalog)} == {each[:2] for each in entries(source())}
    assert "At most 45 characters." in catalog.get("Time per turn").auto_comments


def test_a_catalogue_is_parsed_only_when_it_has_changed(tmp_path):
    def load():
        return languages.__wrapped__(tmp_path)["ru"].translations.gettext("Go")

    with patch.object(catalogues, "read_po", wraps=catalogues.read_po) as parse:
        save(russian("Go", "Марш"), tmp_path / "ru.po")
        assert (load(), load(), parse.call_count) == ("Марш", "Марш", 1)
        save(russian("Go", "Иди"), tmp_path / "ru.po")
        assert (load(), parse.call_count) == ("Иди", 2)
