from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from PIL import Image

from game.tournament_formats import Format, begin, drop, open_tables, record
from game.tournament_formats.bracket import fixtures
from render import (
    Player,
    bracket_pages,
    bracket_picture,
    champion_picture,
    live_page,
    standings_pages,
    standings_picture,
)
from render.picture import ALT_LIMIT
from render.tournament.paging import COLUMNS, pages
from tests.game.tournament_formats.playing import finish, played, started, win
from tests.pseudo import drawn_texts
from words import speaking
from words.catalogues import languages

NAMES = ("Ada", "Bruno", "Cleo", "Darius", "W" * 32, "織田信長", "صلاح الدين", "🔥🔥", "अशोक")
PLAYERS = [Player(NAMES[n] if n < len(NAMES) else f"Entrant {n}", f"user{n}") for n in range(256)]
BRACKETS = [(Format.DOUBLE, 2), *((Format.SINGLE, size) for size in range(2, 9))]


@pytest.mark.parametrize(("format_", "table_size"), BRACKETS)
def test_every_table_is_on_a_page_and_none_overlaps_another(format_, table_size):
    for entrants in (*range(2, 36), 49, 64, 65, 100, 256):
        every = pages(begin(format_, table_size, None, entrants))
        assert {at for page in every for at in page.spots} == set(range(len(fixtures(format_, table_size, entrants))))
        for page in every:
            spots = page.spots.values()
            assert all(spot.column < COLUMNS and (spot.slot + 1) * table_size <= 20 for spot in spots)
            assert all(a.column != b.column or abs(a.slot - b.slot) >= 1 for a, b in combinations(spots, 2))


@pytest.mark.parametrize(("entrants", "count"), [(5, 1), (16, 1), (64, 5), (256, 17)])
def test_a_page_holds_sixteen_entrants(entrants, count):
    assert bracket_pages(started(Format.SINGLE, entrants)) == count


@pytest.mark.parametrize(("format_", "table_size"), [*BRACKETS[:3], BRACKETS[-1], (Format.SWISS, 4)])
def test_every_page_is_drawn_from_before_the_start_to_the_end(format_, table_size):
    midway = played(started(format_, 17, table_size), Random(1), tables=2)
    drop(midway, 0)
    for t in (begin(format_, table_size, None, 17), midway, played(started(format_, 17, table_size), Random(2))):
        for page in range(bracket_pages(t)):
            picture = bracket_picture("Cup", t, PLAYERS, page)
            width, height = Image.open(BytesIO(picture.data)).size
            assert height < 1.25 * width
            assert picture.alt.startswith(f"Cup: {format_.label}")
            assert len(picture.alt) <= ALT_LIMIT


def test_the_alt_text_gives_live_tables_and_then_results():
    alt = bracket_picture("Cup", win(started(Format.SINGLE, 4), 3), PLAYERS).alt
    assert alt == "Cup: Single elimination. Semi-final, live at table 2: Bruno and Cleo. Semi-final: Darius beat Ada."


@pytest.mark.parametrize(("format_", "sign"), [(Format.SINGLE, "LIVE"), (Format.SWISS, "Table")])
@pytest.mark.parametrize("cancelled", [False, True])
def test_no_table_of_a_cancelled_tournament_is_live(format_, sign, cancelled):
    with drawn_texts() as drawn:
        alt = bracket_picture("Cup", started(format_, 4), PLAYERS, cancelled=cancelled).alt
    assert (sign in " ".join(drawn)) != cancelled
    assert ("Cancelled" in " ".join(drawn)) == ("Cancelled" in alt and "live" not in alt) == cancelled


def test_an_overruled_bracket_shows_nothing_of_its_void_tables():
    t = played(started(Format.SINGLE, 4))
    record(t, 1, (3, 0))
    plain = win(started(Format.SINGLE, 4), 3)
    record(plain, 2, (1, 2))
    assert bracket_picture("Cup", t, PLAYERS) == bracket_picture("Cup", plain, PLAYERS)


@pytest.mark.parametrize("format_", [Format.SINGLE, Format.DOUBLE])
def test_the_live_page_follows_the_play_from_the_first_page_to_the_last(format_):
    t = started(format_, 32)
    assert live_page(t) == 0
    while live := open_tables(t):
        assert any(table.fixture in pages(t)[live_page(t)].spots for table in live)
        finish(t, live[0])
    assert live_page(t) == bracket_pages(t) - 1


def test_a_page_out_of_range_gives_the_nearest():
    t = started(Format.SINGLE, 32)
    assert "Page 3 of 3" in bracket_picture("Cup", t, PLAYERS, 99).alt
    assert "Page 1 of 2" in standings_picture("Cup", t, PLAYERS, -1).alt


def test_leagues_show_their_standings_for_a_bracket():
    t = played(started(Format.ROUND_ROBIN, 3))
    picture = bracket_picture("Cup", t, PLAYERS)
    assert picture == standings_picture("Cup", t, PLAYERS)
    assert picture.alt.endswith("1. Ada, 2 points. 2. Bruno, 1 point. 3. Cleo, 0 points.")
    assert standings_pages(started(Format.SWISS, 17)) == 2


def test_the_champions_card_leaves_out_those_who_dropped():
    t = played(started(Format.ROUND_ROBIN, 3))
    drop(t, 0)
    alt = champion_picture("Cup", t, PLAYERS).alt
    assert alt == "Bruno is champion of Cup. Round robin; 3 entrants; 1 point. Second: Cleo."


def test_there_is_no_champions_card_before_the_end():
    with pytest.raises(ValueError, match="not ended"):
        champion_picture("Cup", started(Format.SINGLE, 2), PLAYERS)


def test_the_legend_of_tie_breaks_has_the_colon_of_its_language():
    with speaking(languages()["fr"]), drawn_texts() as drawn:
        standings_picture("Cup", played(started(Format.ROUND_ROBIN, 3)), PLAYERS)
    legend = next(text for text in drawn if ":" in text)
    assert all(part[-1].isspace() for part in legend.split(":")[:-1])
