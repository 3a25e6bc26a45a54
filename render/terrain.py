"""The light on sea and land: all that a map's look owes to its geography, and nothing that it owes to a game."""

from math import cos, pi, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy.ndimage import distance_transform_edt, gaussian_filter

from game.board import HEIGHT, WIDTH, Map, SeaLane
from render.palette import Plane
from render.windows import SCENERY, WATER, Points, Window, ids

Light = NDArray[np.float32]

_DEPTHS = np.repeat(np.array((0.15, 0.07, 0, -0.07, -0.14, -0.22), np.float32), (9, 10, 16, 26, 44, 1))


class Terrain(NamedTuple):
    ids: Plane
    plain: Light
    front: Light  # where the nearest border parts two owners
    lit: Light  # where the territory is picked out


def terrain(map_: Map, window: Window, regions: bool, rose: tuple[int, int] | None) -> Terrain:
    fine = ids(map_, window, 2)
    plane, played = np.ascontiguousarray(fine[::2, ::2]), fine < SCENERY
    dry = _shrink(fine != WATER)
    coast, border = _edges(played), _edges(fine, played)
    coastline = np.clip(_blur(coast, 1) * 2.4 - 0.15, 0, 1)
    near_border, far_border, far_coast = _blur(border, 1), _blur(border, 1, 2, 3), _blur(coast, 1, 2, 3)

    ground = np.where(far_coast > 0.045, np.float32(0.25), _relief(window))
    plain = _mix(ground, -0.64, np.clip(near_border * 2.2 - 0.1, 0, 1))
    front = _mix(np.where(far_border > 0.04, np.float32(0.25), ground), -1, np.clip(near_border * 4.5 - 0.1, 0, 1))
    lit = _mix(ground + np.float32(0.07), 1, np.clip((far_border + far_coast) * 30 - 0.9, 0, 1))
    lit = _mix(lit, -1, np.clip(near_border * 3.4 - 0.3, 0, 1))
    if regions:
        line, casing = _region_lines(map_, fine, played)
        plain, front = (_mix(_mix(each, -0.88, casing), 0.85, line) for each in (plain, front))

    sea = _sea(dry, window, rose)
    outside = np.where(plane == WATER, sea, np.float32(-0.41))
    if map_.scenery:
        outside = _mix(outside, -0.76, _light(_edges(fine == WATER)))
    outside = _mix(_mix(outside, -1, coastline), 0.83, _lanes(map_, window))
    inside = plane < SCENERY
    return Terrain(plane, *(np.where(inside, _mix(each, -1, coastline), outside) for each in (plain, front, lit)))


def lane_legs(lane: SeaLane, window: Window) -> list[Points]:
    """One line from end to end, or two that run off opposite sides of the map."""
    start, end = np.array(lane.ends)
    if not lane.wraps:
        return [window.project([start, end])]
    around = (WIDTH if start[0] > end[0] else -WIDTH, 0)
    return [window.project([start, end + around]), window.project([start - around, end])]


def _mix(light: Light, towards: float, share: Light) -> Light:
    return light + (np.float32(towards) - light) * share


def _shrink(fine: NDArray[np.bool_]) -> Image.Image:
    return Image.fromarray(fine.view(np.uint8) * np.uint8(255)).reduce(2)


def _light(image: Image.Image) -> Light:
    return np.asarray(np.asarray(image) * np.float32(1 / 255))


def _blur(image: Image.Image, *steps: int) -> Light:
    """Weights of 1, 2, 1 over pixels so many steps apart, in turn: near enough a Gaussian, and five times as quick."""
    plane = np.pad(np.asarray(image), sum(steps), "edge").astype(np.uint16) << 6
    for step in steps:
        plane = plane[: -2 * step] + plane[2 * step :] + 2 * plane[step:-step] >> 2
        plane = plane[:, : -2 * step] + plane[:, 2 * step :] + 2 * plane[:, step:-step] >> 2
    return np.asarray(plane * np.float32(1 / (255 << 6)))


def _edges(fine: Plane | NDArray[np.bool_], within: NDArray[np.bool_] | None = None) -> Image.Image:
    """Lines a pixel wide wherever the value changes."""
    edges = np.zeros(fine.shape, bool)
    for before, after in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        change = fine[before] != fine[after]
        if within is not None:
            change &= within[before] & within[after]
        edges[before] |= change
        edges[after] |= change
    return _shrink(edges)


def _region_lines(map_: Map, fine: Plane, played: NDArray[np.bool_]) -> tuple[Light, Light]:
    """The pale line between regions, and its dark casing."""
    table = [territory.region for territory in map_.board.territories]
    line = _blur(_edges(np.asarray(Image.fromarray(fine).point(table + [0] * (256 - len(table)))), played), 1, 1, 1)
    return np.clip(line * 9 - 1.4, 0, 1), np.minimum(line * 16, 1)


def _relief(window: Window) -> Light:
    """Made-up hills, lit from the north-west. They are fixed to the map, so every window agrees on them."""
    size, rng = (window.width // 2, window.height // 2), np.random.default_rng(7)
    seen = np.array((0, 0, window.width, window.height)) / window.scale + (window.left, window.top) * 2 + 100

    def noise(cell: int) -> Light:
        grid = rng.standard_normal(((HEIGHT + 200) // cell + 2, (WIDTH + 200) // cell + 2), np.float32)
        return np.asarray(Image.fromarray(grid).resize(size, Image.Resampling.BICUBIC, tuple(seen / cell)))

    ranges = np.clip(1.15 - np.abs(noise(130)) * 1.5, 0, 1)
    height = ranges * (40 - np.abs(noise(40)) * 36 - np.abs(noise(17)) * 15)
    slope = np.add(*np.gradient(height)) * np.float32(0.024 * window.scale)
    return np.asarray(np.clip(_enlarge(slope, window), -0.22, 0.15))


def _enlarge(light: Light, window: Window) -> Light:
    return np.asarray(Image.fromarray(light).resize((window.width, window.height), Image.Resampling.BILINEAR))


def _sea(dry: Image.Image, window: Window, rose: tuple[int, int] | None) -> Light:
    small = np.asarray(dry.reduce(3)) < 64
    rough = distance_transform_edt(small).astype(np.float32) * 3
    offshore = _enlarge(gaussian_filter(rough, 1.3), window) / np.float32(window.scale**0.5)
    sea = _DEPTHS.take(np.minimum(offshore, len(_DEPTHS) - 1).astype(np.uint8))
    shadow = np.roll(_blur(dry, 1), (5, 2), axis=(0, 1))
    shadow[:5], shadow[:, :2] = 0, 0
    if rose:
        sea += _rhumbs(window, rose) * np.float32(0.2)
    return _mix(sea, -0.41, shadow)


def _rhumbs(window: Window, rose: tuple[int, int]) -> Light:
    """The lines that run out from the compass rose on an old sea chart."""
    image = Image.new("L", (window.width * 2, window.height * 2))
    pen, x, y = ImageDraw.Draw(image), rose[0] * 2, rose[1] * 2
    for point in range(16):
        pen.line((x, y, x + 4000 * cos(point * pi / 8), y + 4000 * sin(point * pi / 8)), 255, 2)
    return _light(image.reduce(2))


def _lanes(map_: Map, window: Window) -> Light:
    image = Image.new("L", (window.width * 2, window.height * 2))
    pen = ImageDraw.Draw(image)
    for start, end in (leg for lane in map_.sea_lanes for leg in lane_legs(lane, window)):
        for x, y in np.linspace(start, end, max(3, round(np.hypot(*(end - start)) / 9) + 1)):
            pen.circle((2 * x, 2 * y), 4.4, 255)
    return _light(image.reduce(2))
