"""A view in, a picture out. Every function here is thread-safe, and gives the same bytes for the same arguments."""

from render.close_up import preparations
from render.ending import ending_picture
from render.news import weightiest
from render.overview import map_picture
from render.palette import COLOURS, EMBLEMS
from render.preview import preview_picture
from render.replay import replay_picture
from render.sheets import battle_picture
from render.tournament.bracket import bracket_pages, bracket_picture, live_page
from render.tournament.champion import champion_picture
from render.tournament.standings import standings_pages, standings_picture
from render.war_room import realm_picture
from render.words import TROOP_NAMES, Picture, Player

__all__ = [
    "COLOURS",
    "EMBLEMS",
    "TROOP_NAMES",
    "Picture",
    "Player",
    "battle_picture",
    "bracket_pages",
    "bracket_picture",
    "champion_picture",
    "ending_picture",
    "live_page",
    "map_picture",
    "preparations",
    "preview_picture",
    "realm_picture",
    "replay_picture",
    "standings_pages",
    "standings_picture",
    "weightiest",
]
