import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from render import Player
from render.drawing.canvas import Canvas
from render.drawing.text import BOLD, PLAIN, TITLE, Style, font_for, measure, write_within
from render.names import alt_name, drawable, fitted_distinctly, leader_name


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
    cut = fitted_distinctly(tuple(pattern.format(letter) for letter in "ABC"), Style(30), 118, 22)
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


@pytest.mark.parametrize("name_of", [leader_name, alt_name])
@pytest.mark.parametrize("usernames", [("sam1", "sam2", "sam3"), ("sam", "", ""), ("", "", "")])
def test_players_of_one_name_are_told_apart(name_of, usernames):
    players = [*(Player("Sam", each) for each in usernames), Player("Ada", "ada")]
    names = [name_of(players, seat) for seat in range(4)]
    assert len(set(names)) == 4 and names[3] == "Ada"
