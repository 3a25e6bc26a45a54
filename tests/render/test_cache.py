from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from time import sleep

import numpy as np

from render.cache import shared_cache
from render.drawing.canvas import Canvas, Sprite, icon, sprite_cache
from render.drawing.palette import IVORY


def test_threads_that_race_share_one_piece_of_work():
    made, start = [], Barrier(4)

    @shared_cache(2)
    def slow(key):
        made.append(key)
        sleep(0.02)
        return object()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: (start.wait(), slow("map"))[1], range(4)))) == 1
    assert made == ["map"]


def test_caches_forget_when_they_are_full():
    by_number, by_size = (
        shared_cache(2)(lambda key: object()),
        sprite_cache(1)(lambda key: Sprite(np.zeros(100_000, np.int32), 0, 0)),
    )
    for cached in (by_number, by_size):
        first = cached(0)
        cached(1)
        assert cached(0) is first
        cached(2), cached(3)
        assert cached(0) is not first


def test_scattering_a_sprite_is_the_same_as_stamping_it():
    piece, spots = icon("sun", 30, IVORY), [(20, 20), (70, 25), (40, 60)]
    scattered, stamped = (Canvas(np.arange(8000).reshape(80, 100).astype(np.uint8)) for _ in range(2))
    scattered.scatter(piece, spots)
    for spot in spots:
        stamped.stamp(piece, *spot)
    assert (scattered.pixels == stamped.pixels).all()


def test_a_sprite_is_cut_at_every_edge():
    large, piece = Canvas.blank(200, 200, 0), icon("sun", 30, IVORY)
    for x in (-40, -5, 20, 45, 80):
        for y in (-40, -5, 20, 45, 80):
            small, large.pixels[:] = Canvas.blank(40, 40, 0), 0
            small.stamp(piece, x, y)
            large.stamp(piece, x + 80, y + 80)
            assert (small.pixels == large.pixels[80:120, 80:120]).all()
