"""A campaign as an animation."""

from collections.abc import Iterable, Sequence

import numpy as np
from PIL import GifImagePlugin

from game.board import Map
from game.events import Battle
from game.view import View
from render.cache import first_copy
from render.canvas import Canvas
from render.news import holdings
from render.palette import UNUSED
from render.scene import Scene
from render.standings import draw_standings
from render.windows import shrunk
from render.words import Picture, Player, alt_text

_WINDOW = shrunk(1200)
_LONGEST, _SLOWEST, _FASTEST, _PAUSE = 30_000, 700, 200, 3500  # milliseconds


def replay_picture(
    map_: Map,
    players: Sequence[Player],
    views: Sequence[View],
    battles: Sequence[Sequence[Battle]],
    limit: int = 8_000_000,
) -> Picture:
    """A frame for each round; or, where that would pass `limit` bytes, for rounds evenly spread."""
    map_, count = first_copy(map_), len(views)
    while True:
        rounds = np.linspace(len(views) - 1, 0, count).round().astype(int)[::-1].tolist()
        data = _gif((_frame(map_, players, views[each], battles[each]) for each in rounds), count)
        if len(data) <= limit:
            break
        if count == 1:
            raise ValueError(f"Even one frame of the replay takes more than {limit:,} bytes.")
        count = max(1, int(count * limit / len(data) * 0.9))
    title = f"A replay on {map_.title}, from round {views[0].round} to round {views[-1].round}."
    return Picture(data, alt_text([title, f"At the end, {holdings(views[-1], players)}."]), "gif")


def _frame(map_: Map, players: Sequence[Player], view: View, battles: Sequence[Battle]) -> Canvas:
    scene = Scene(map_, view, _WINDOW, None, [battle for battle in battles if battle.won])
    scene.draw_labels()
    draw_standings(scene.footer, view, players, map_.title)
    return scene.whole


def _gif(frames: Iterable[Canvas], count: int) -> bytes:
    """Each frame holds only what has changed. They are encoded as they come, where `save` would keep them all."""
    pace = min(max(_LONGEST // count, _FASTEST), _SLOWEST)
    blocks, before = list[bytes](), None
    for index, frame in enumerate(frames, 1):
        if before is None:
            blocks += GifImagePlugin.getheader(frame.image(), info={"loop": 0})[0]
        changes = frame if before is None else Canvas(frame.pixels | (frame.pixels == before) * np.uint8(UNUSED))
        duration = _PAUSE if index == count else pace
        encoded = GifImagePlugin.getdata(changes.image(), duration=duration, disposal=1, transparency=UNUSED)
        blocks.append(b"".join(encoded))
        before = frame.pixels
    return b"".join(blocks) + b";"
