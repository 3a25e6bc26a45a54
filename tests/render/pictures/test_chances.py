from dataclasses import replace

import numpy as np

from game.engine.turns import look
from game.review.course import Course, last_rounds
from render import chances_picture
from tests.positions import position
from tests.render.campaigns import opened
from tools.support.campaigns import PLAYERS


def test_a_line_at_no_chance_goes_on_until_its_leader_falls():
    def reaches_the_right(last_round):
        course = Course(list(range(7)), [[0.5, 0.5]] + [[1, 0]] * 6, [], [], last_rounds=[6, last_round])
        foot = np.asarray(opened(chances_picture(PLAYERS[:2], course)).convert("HSV"))[500:525, 700:800]
        return (foot[..., 2] > 128).any()

    assert reaches_the_right(6) and not reaches_the_right(2)


def test_only_the_fallen_end_early():
    view = look(position("A1 B1"), None)
    views = [replace(view, round=number, fallen=(1,) * (number >= 2)) for number in range(5)]
    assert last_rounds(views) == [4, 2]
