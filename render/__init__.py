"""A view in, a picture out. Every function here is thread-safe, and gives the same bytes for the same arguments."""

from render.ending import ending_picture
from render.news import weightiest
from render.overview import map_picture
from render.palette import COLOURS, EMBLEMS
from render.preview import preview_picture
from render.replay import replay_picture
from render.sheets import battle_picture
from render.war_room import realm_picture
from render.words import Picture, Player

__all__ = [
    "COLOURS",
    "EMBLEMS",
    "Picture",
    "Player",
    "battle_picture",
    "ending_picture",
    "map_picture",
    "preview_picture",
    "realm_picture",
    "replay_picture",
    "weightiest",
]
