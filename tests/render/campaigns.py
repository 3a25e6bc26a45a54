"""Games that the picture tests share, and a way back from a picture to its pixels."""

from functools import cache
from io import BytesIO

import numpy as np
from PIL import Image

from data.atlas import load_map
from game.battle import line_up
from game.events import Battle, Figures
from tests.positions import CLASSIC
from tools.support.campaigns import played


@cache
def campaign(name="mediterranean", leaders=3, rounds=4, **options):
    map_ = load_map(name)
    return map_, played(map_, leaders, rounds, level="classic", **options)


def battle(attackers=105, defenders=100, left=(5, 0), defender=1, capital=False, rules=CLASSIC):
    matchup = line_up(rules, (attackers, 0, 0), 50, (0, defenders, 0), 50, capital)
    return Battle(0, defender, 0, 1, left[0] > 0, Figures(matchup, *left), capital)


def opened(picture):
    return Image.open(BytesIO(picture.data))


def pixels(picture):
    return np.asarray(opened(picture).convert("RGB"))
