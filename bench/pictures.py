"""How long pictures take, against Pillow merely saving the same picture as a default RGB PNG.

As in a running bot, other campaigns have been drawn before, but each timed picture is of a position not yet seen.
"""

import multiprocessing
import resource
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from statistics import median
from time import perf_counter, thread_time

from PIL import Image
from rich import print as show
from rich.table import Table

from data.atlas import find_map
from game.board import Map
from game.turns import remaining_orders
from render import Picture, battle_picture, ending_picture, map_picture, realm_picture, replay_picture
from tools._campaigns import PLAYERS, history, played

Drawing = Callable[[], Picture]
WARM_UP, TIMED = range(100, 108), range(1, 5)  # seeds
MAPS_IN_PLAY = 200


def rounds(map_: Map, seeds: range, fog: bool) -> Iterator[dict[str, Drawing]]:
    """The pictures of each round in the second half of each campaign, for the leader who ends with most land."""
    for seed in seeds:
        game = played(map_, min(6, len(map_.shapes) // 5), 30, seed, fog=fog)
        seat = max(game.living, key=lambda seat: sum(land.owner == seat for land in game.state.lands))
        views, battles = history(game, seat)
        for view, fought in list(zip(views, battles, strict=True))[len(views) // 2 : -1]:
            sheet = partial(battle_picture, view.board, view.rules, PLAYERS)
            room = partial(realm_picture, map_, view, PLAYERS, view.mine, remaining_orders(view))
            drawings = {"map": partial(map_picture, map_, view, PLAYERS, fought)}
            drawings |= {"war room, opened": room, "war room, next tap": room}
            if len(fought) > 1:
                drawings |= {"battle card": partial(sheet, fought[:1]), "battle sheet": partial(sheet, fought)}
            yield dict(drawings)


def timed(draw: Drawing) -> tuple[float, float, int]:
    """Milliseconds of this thread's time, its ratio to the yardstick, and bytes."""
    start = thread_time()
    picture = draw()
    took = thread_time() - start
    image = Image.open(BytesIO(picture.data)).convert("RGB")
    start = thread_time()
    image.save(BytesIO(), "PNG")
    return took * 1000, took / (thread_time() - start), len(picture.data)


def every_round() -> Table:
    table = Table("Map", "Picture", "Count", "Median ms", "Slowest ms", "Median ratio", "Largest KB")
    for name, fog in (("world", True), ("world", False), ("mediterranean", False), ("random:150", True)):
        map_, results = find_map(name, 1), dict[str, list[tuple[float, float, int]]]()
        for drawings in rounds(map_, WARM_UP, fog):
            for kind, draw in drawings.items():
                if not kind.startswith("war room"):
                    draw()
        for drawings in rounds(map_, TIMED, fog):
            for kind, draw in drawings.items():
                results.setdefault(kind, []).append(timed(draw))
        for kind, rows in results.items():
            times, ratios, sizes = zip(*rows, strict=True)
            figures = f"{median(times):.1f}", f"{max(times):.0f}", f"{median(ratios):.3f}", f"{max(sizes) / 1000:.0f}"
            table.add_row(name + ", fog" * fog, kind, str(len(rows)), *figures)
    return table


def once_a_game() -> Table:
    table = Table("Picture, drawn for the first time", "ms", "KB")
    world, large, new = find_map("world", 1), find_map("random:150", 1), find_map("random:150", 2)
    short = history(played(world, 8, 40, 5, "classic", "classic"))
    long = history(played(large, 8, 150, 5, "classic", "classic"))
    drawings: dict[str, Drawing] = {
        f"replay of {len(short.views) - 1} rounds on the world": partial(replay_picture, world, PLAYERS, *short),
        f"replay of {len(long.views) - 1} rounds on 150": partial(replay_picture, large, PLAYERS, *long),
        "ending": partial(ending_picture, large, PLAYERS, *long),
        "a new map of 150": partial(map_picture, new, history(played(new, 8, 0)).views[0], PLAYERS),
    }
    for name, draw in drawings.items():
        start = perf_counter()
        size = len(draw().data)
        table.add_row(name, f"{(perf_counter() - start) * 1000:.0f}", f"{size / 1000:.0f}")
    return table


def memory() -> None:
    """The rise in peak memory from the first map drawn to the last. The maps themselves are the campaigns'."""
    maps = [find_map(f"random:{12 + seed * 37 % 139}", seed) for seed in range(MAPS_IN_PLAY)]
    views = [history(played(map_, 2, 0), 0).views[0] for map_ in maps]
    peaks = []
    for map_, view in zip(maps, views, strict=True):
        map_picture(map_, view, PLAYERS)
        realm_picture(map_, view, PLAYERS, view.mine)
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000)
    show(f"{MAPS_IN_PLAY} maps in play, each with an overview and a zoom, add {peaks[-1] - peaks[0]:.0f} MB.")


def main() -> None:
    fresh = multiprocessing.get_context("spawn").Process(target=memory)
    fresh.start()
    fresh.join()
    show(every_round(), once_a_game())
