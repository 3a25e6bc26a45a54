"""The light on sea and land: all that a map's look owes to its geography, and nothing that it owes to a game."""

from math import cos, pi, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy.ndimage import distance_transform_edt, gaussian_filter

from game.board import WIDTH, Map, SeaLane
from render.engraving import Light, engrave
from render.palette import Plane
from render.windows import FRONTIER, SCENERY, WATER, Points, Window, ids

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

    inside, offshore = plane < SCENERY, _offshore(dry, window)
    ornament = np.zeros(plane.shape, np.float32)
    engrave(ornament, window, inside & (far_border + far_coast < 0.02), offshore > 46)
    ground = np.where(far_coast > 0.045, np.float32(0.25), ornament)
    plain = _mix(ground, -0.76, np.clip(near_border * (3.4 if window.scale > 1 else 2.4) - 0.1, 0, 1))
    front = _mix(np.where(far_border > 0.04, np.float32(0.25), ground), -1, np.clip(near_border * 4.5 - 0.1, 0, 1))
    lit = _mix(ground + np.float32(0.07), 1, np.clip((far_border + far_coast) * 30 - 0.9, 0, 1))
    lit = _mix(lit, -1, np.clip(near_border * 3.4 - 0.3, 0, 1))
    lights = [plain, front, lit]
    if regions:
        line = _frontiers(map_, fine, played)
        core = inside & (line > 0.135)
        plane = np.where(core, np.uint8(FRONTIER), plane)
        gilt, casing = np.minimum(line * 13 - 2.6, 0.25), np.clip(line * 22 - 0.5, 0, 1)
        lights = [np.where(core, gilt, _mix(each, -1, casing)) for each in lights]

    outside = np.where(plane == WATER, _sea(dry, offshore, window, rose) + ornament, np.float32(-0.41))
    if map_.scenery:
        outside = _mix(outside, -0.76, _light(_edges(fine == WATER)))
    outside = _mix(_mix(outside, -1, coastline), 0.83, _lanes(map_, window))
    return Terrain(plane, *(np.where(inside, _mix(each, -1, coastline), outside) for each in lights))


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


def _frontiers(map_: Map, fine: Plane, played: NDArray[np.bool_]) -> Light:
    """The borders between regions, blurred."""
    table = [territory.region for territory in map_.board.territories]
    regions = np.asarray(Image.fromarray(fine).point(table + [0] * (256 - len(table))))
    return _blur(_edges(regions, played), 1, 1, 1, 1)


def _offshore(dry: Image.Image, window: Window) -> Light:
    """The distance from land, which grows more slowly in a zoom."""
    rough = distance_transform_edt(np.asarray(dry.reduce(3)) < 64).astype(np.float32) * (3 / window.scale**0.5)
    smooth = Image.fromarray(gaussian_filter(rough, 1.3))
    return np.asarray(smooth.resize((window.width, window.height), Image.Resampling.BILINEAR))


def _sea(dry: Image.Image, offshore: Light, window: Window, rose: tuple[int, int] | None) -> Light:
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
