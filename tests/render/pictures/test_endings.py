from dataclasses import replace

import numpy as np
import pytest
from msgspec import structs
from PIL import ImageSequence

from game.engine.ending import finish
from game.engine.turns import look
from game.events import Battle
from game.goals import Aim, Goal
from game.state import Ending
from render import COLOURS, Player, ending_picture, replay_picture
from render.parts.standings import ranking
from render.pictures.ending import deciding, upset
from tests.positions import STANDARD, position
from tests.pseudo import drawn_texts
from tests.render.campaigns import battle, campaign, opened
from tools.support.campaigns import PLAYERS, history, played


def frames(picture):
    return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(opened(picture))]


def test_the_ending_names_the_winner_and_the_battles_to_remember():
    map_, game = campaign(rounds=40)
    views, battles = history(game)
    alt = ending_picture(map_, [PLAYERS] * len(views), views, battles).alt
    assert alt.startswith(f"Victory for {PLAYERS[game.state.result.winners[0]].name}.")
    assert "The deciding battle, in round" in alt


def test_the_biggest_upset_is_the_least_likely_victory_of_either_side():
    view = look(position("A1 B1"), None)
    likely, unlikely, least = battle(105, 100), battle(100, 105), battle(130, 100, left=(0, 1))
    assert upset([view], [[likely]]) is None
    assert upset([view], [[likely, unlikely]]) == (1, unlikely)
    assert upset([view], [[likely, least, unlikely]]) == (1, least)


def test_a_deciding_battle_that_was_also_the_upset_is_shown_once():
    map_ = campaign()[0]
    game = played(map_, 3, 0)
    finish(game, Ending.AGREEMENT)
    views, _ = history(game)
    alt = ending_picture(map_, [PLAYERS] * len(views), views, [[], [battle(100, 105)]]).alt
    assert "The deciding battle" in alt and "upset" not in alt


def test_a_game_that_ends_in_a_tie_before_any_battle_has_an_ending():
    map_ = campaign()[0]
    game = played(map_, 3, 0)
    finish(game, Ending.AGREEMENT)
    alt = ending_picture(map_, [PLAYERS] * len(game.records), *history(game)).alt
    assert alt.startswith("Victory for Ada, Bruno and Cleo. Stopped early") and "battle" not in alt


def test_a_battle_and_a_frame_name_who_held_the_seat_then():
    map_, game = campaign(rounds=40)
    views, battles = history(game)
    first, later = ([Player(f"{name}{seat}") for seat in range(3)] for name in ("First", "Later"))
    last = replace(views[-1], round=views[-1].round + 1)
    rounds = [first] * len(views) + [later], [*views, last], [*battles, []]
    verdict, _, stories = ending_picture(map_, *rounds).alt.partition("The deciding battle")
    assert "First" not in verdict and "First" in stories and "Later" not in stories
    with drawn_texts() as drawn:
        replay_picture(map_, *(each[-2:] for each in rounds))
    assert [text[:5] for text in drawn if text[:5] in ("First", "Later")] == ["First"] * 3 + ["Later"] * 3


def test_a_running_game_has_none():
    map_, game = campaign()
    with pytest.raises(ValueError, match="not ended"):
        ending_picture(map_, [PLAYERS] * len(game.records), *history(game))


def test_the_deciding_battle_is_the_winners_that_won_most_land():
    view = look(position("A9* B1* C1* C1 / D1* D1 D1 D1", STANDARD), None)
    small, large, others = (Battle(by, loser, 0, 1, True, None, True) for by, loser in ((0, 1), (0, 2), (1, 3)))
    assert deciding([view, view], [[], [small, large, others]], winners=[0]) == (1, large)


@pytest.mark.parametrize(
    ("goal", "target"), [(Goal(Aim.TAKE, places=(1,)), 1), (Goal(Aim.WIN), 2), (Goal(Aim.INCOME, 900), None)]
)
def test_a_scenarios_deciding_battle_bears_on_its_goal(goal, target):
    view = look(position("A9* B1 C1* C1", structs.replace(STANDARD, goal=goal)), None)
    fought = [Battle(0, there, 0, there, True, None, there == 2) for there in (1, 2)]
    moment = deciding([view, view], [[], fought], winners=[0])
    assert (moment and moment[1].target) == target


def test_team_mates_rank_together():
    view = look(position("A1 B1 B1 B1 / C1 C1 C1 C1 / D1 D1 N1 N1", teams=(0, 1, 0, 1)), None)
    assert [realm.seat for realm in ranking(view)] == [2, 0, 1, 3]


def test_a_replay_has_every_round_and_its_frames_add_up_to_the_last():
    map_, game = campaign(fog=True)
    views, battles = history(game, seat=0)
    whole = frames(replay_picture(map_, [PLAYERS] * len(views), views, battles))
    assert len(whole) == len(views)
    assert (whole[-1] == frames(replay_picture(map_, [PLAYERS], views[-1:], battles[-1:]))[0]).all()


def test_a_replay_skips_rounds_to_keep_within_the_limit():
    map_, game = campaign(rounds=40)
    whole = replay_picture(map_, [PLAYERS] * len(game.records), *history(game))
    short = replay_picture(map_, [PLAYERS] * len(game.records), *history(game), limit=len(whole.data) * 2 // 3)
    assert len(short.data) <= len(whole.data) * 2 // 3
    assert (frames(short)[-1] == frames(whole)[-1]).all()
    with pytest.raises(ValueError, match="more than 1,000 bytes"):
        replay_picture(map_, [PLAYERS] * len(game.records), *history(game), limit=1000)


def test_a_replay_marks_the_land_surrendered_with_a_capital():
    map_, game = campaign()
    after = replace(look(game, None), owners=(0,) * len(map_.shapes), capitals={})
    taken = Battle(0, 1, 0, map_.board.neighbours[0][0], True, None, capital=True)
    for surrendered, marked in (((), False), (tuple(range(len(map_.shapes))), True)):
        battles = [[], [structs.replace(taken, surrendered=surrendered)]]
        last = frames(replay_picture(map_, [PLAYERS] * 2, [after, after], battles))[-1][:580]
        assert ((last == tuple(COLOURS[1].to_bytes(3))).all(axis=2).sum() > 1000) == marked


def test_the_alt_text_gives_the_chance_that_the_picture_shows():
    map_ = campaign()[0]
    game = played(map_, 3, 0)
    finish(game, Ending.AGREEMENT)
    views, _ = history(game)
    with drawn_texts() as drawn:
        alt = ending_picture(map_, [PLAYERS] * len(views), views, [[], [battle(105, 100, left=(0, 1))]]).alt
    assert "36%" in "".join(drawn) and alt.count("36%") == 1 and "64%" not in alt
