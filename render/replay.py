"""A campaign as an animation."""

from collections.abc import Iterator, Sequence
from io import BytesIO

import numpy as np
from PIL import Image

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
    scene.draw_captions()
    draw_standings(scene.footer, view, players, map_.title)
    return scene.whole


def _gif(frames: Iterator[Canvas], count: int) -> bytes:
    file, images = BytesIO(), _changes(frames)
    pace = min(max(_LONGEST // count, _FASTEST), _SLOWEST)
    durations = [pace] * (count - 1) + [_PAUSE]
    options = {"loop": 0, "disposal": 1, "transparency": UNUSED, "optimize": False}
    next(images).save(
        file, "GIF", save_all=True, append_images=images, duration=durations if count > 1 else 0, **options
    )
    return file.getvalue()


def _changes(frames: Iterator[Canvas]) -> Iterator[Image.Image]:
    """Each frame with only what differs from the one before."""
    before = None
    for frame in frames:
        same = before is not None and frame.pixels == before
        yield Canvas(frame.pixels | np.uint8(UNUSED) * same).image()
        before = frame.pixels
