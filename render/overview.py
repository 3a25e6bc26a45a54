"""The whole map in a game."""

from collections.abc import Sequence

from game.board import Map
from game.events import Battle
from game.view import View
from render.at_large import overview_lettering
from render.cache import first_copy
from render.news import headline, holdings, weightiest
from render.scene import Scene
from render.standings import draw_standings
from render.windows import WHOLE
from render.words import Picture, Player, alt_text


def map_picture(map_: Map, view: View, players: Sequence[Player], battles: Sequence[Battle] = ()) -> Picture:
    """The overview, with the standings and the round's attacks."""
    map_ = first_copy(map_)
    scene = Scene(map_, view, WHOLE, overview_lettering(map_, frozenset(view.capitals.values())), battles)
    scene.draw_labels()
    draw_standings(scene.footer, view, players, map_.title)
    news = (f"{headline(map_.board, players, battle)}." for battle in weightiest(battles))
    return Picture(
        scene.whole.png(), alt_text([f"{map_.title}, round {view.round}.", f"{holdings(view, players)}.", *news])
    )
