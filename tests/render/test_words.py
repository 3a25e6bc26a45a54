import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from render import Player
from render.canvas import Canvas
from render.scripts import visual
from render.text import BOLD, PLAIN, TITLE, Style, fitted, font_for, measure, write_within
from render.words import alt_text, compact, drawable, leader_name, percent, told_apart


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë Łukasz Nguyễn", "Zoë Łukasz Nguyễn"),
        ("Zoe\u0308", "Zoë"),
        ("Светлана", "Светлана"),
        ("Ελένη", "Ελένη"),
        ("さくら 山田", "さくら 山田"),
        ("김민준", "김민준"),
        ("张伟", "张伟"),
        ("𝓐𝓭𝓪", "Ada"),
        ("🔥 Ada\u200d\n🔥", "Ada"),
        ("\u202eAda", "Ada"),
        ("مُحَمَّد", "محمد"),
        ("שרה", "שרה"),
        ("सीता", "user_1"),
        ("Ada สมชาย", "user_1"),
        ("🔥🔥", "user_1"),
        ("", "user_1"),
    ],
)
def test_a_name_is_drawn_as_it_is_or_as_the_username(name, drawn):
    assert leader_name([Player(name, "user_1")], 0) == drawn


@pytest.mark.parametrize(
    ("name", "drawn"), [("नई दिल्ली", "Ni Dilli"), ("🌙", "Crescent Moon"), ("de 🌙 Luna", "de Luna"), ("\u200b", "?")]
)
def test_with_no_username_it_is_spelt_in_latin_letters(name, drawn):
    assert drawable(name) == drawn


def test_names_that_differ_only_by_an_emoji_are_told_apart():
    named, bare = [Player("Ada🔥", "ada1"), Player("Ada🌙", "ada2")], [Player("Ada🔥"), Player("Ada🌙")]
    assert [leader_name(named, seat) for seat in (0, 1)] == ["ada1", "ada2"]
    assert [leader_name(bare, seat) for seat in (0, 1)] == ["Ada Fire", "Ada Crescent Moon"]


@pytest.mark.parametrize("pattern", ["Commander of the Northern Fleet {}", "Commander of the {} Northern Fleet"])
def test_long_names_that_differ_in_one_letter_are_told_apart(pattern):
    cut = told_apart(tuple(pattern.format(letter) for letter in "ABC"), Style(30), 118, 22)
    assert len({name for name, _ in cut}) == 3
    assert all(measure(*each) <= 118 for each in cut)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(max_size=40), st.sampled_from([PLAIN, BOLD, TITLE]))
def test_any_name_has_glyphs_and_stays_within_its_room(name, font):
    text, canvas = drawable(name), Canvas.blank(400, 100, 0)
    assert all(font_for(character, font) for character in text)
    write_within(canvas, text, 100, 50, Style(30, font=font), 160)
    inked = canvas.pixels.any(axis=0).nonzero()[0]
    assert ((inked > 85) & (inked < 275)).all()


def test_arabic_is_joined_and_read_from_the_right_within_a_line_that_is_not():
    meem_alone, lam_alef_final, seen_initial = "\ufee1", "\ufefc", "\ufeb3"
    assert visual("Siege of سلام 12") == f"Siege of 12 {meem_alone}{lam_alef_final}{seen_initial}"
    assert visual("שרה wins") == "הרש wins"


def test_a_cut_keeps_both_ends():
    short, _ = fitted("Eleanor of the Long Marches II", Style(30), 200)
    assert short.startswith("Eleanor") and "…" in short and short.endswith(" II")


def test_large_numbers_take_four_characters_and_are_never_overstated():
    numbers = [0, 999, 1000, 1299, 9999, 12_345, 567_890, 999_999, 1_250_000, 3 * 10**9]
    assert list(map(compact, numbers)) == ["0", "999", "1k", "1.2k", "9.9k", "12k", "567k", "999k", "1.2M", "3B"]


def test_no_chance_is_called_certain():
    assert list(map(percent, [0, 0.004, 0.636809, 0.996, 1])) == ["<1%", "<1%", "64%", ">99%", ">99%"]


def test_alt_text_stops_at_a_whole_sentence_within_the_limit():
    assert alt_text(["a" * 1000 + ".", "b" * 21 + ".", "c."]) == "a" * 1000 + ". " + "b" * 21 + "."
    assert alt_text(["a" * 2000]) == "a" * 1024
