"""Turns polygons on the canvas, as published, into territories that meet exactly and can all be seen."""

from functools import partial

import numpy as np
import shapely

from game.board import HEIGHT, WIDTH
from game.maps.errors import BadMapFile
from game.maps.limits import TANGLED
from game.maps.outlines import Floats, Ints, Shapes, gather, islands, largest_part, polygons_of, segments, snap

# Lengths are in pixels.
WORKING_POINTS = 100_000
LONGEST_OUTLINES = 400_000
MOST_CROWDING = 30_000_000
FINEST_HAIR, WIDEST_HAIR = 0.06, 1.5
FINE_GRID = 0.01
SPECK = 0.1  # a smaller shape is replaced by a disc of this radius
COVERED = 0.03  # a territory with no more than this share to itself lies under others
VISIBLE = 5.0  # the radius that the smallest territories are enlarged to
LENS_REACH = 50
SWELLINGS = 6  # each at most triples a radius, so that straight stretches nearby can bend to follow


def repair(parts: Shapes, owners: Ints) -> tuple[Shapes, float]:
    """A tile for each owner, empty if others cover it, and the hair by which their borders missed.

    Growing each shape by half a hair turns gaps into overlaps, which are easy to settle. shapely's `coverage_clean`
    does the same job, but can lose whole polygons.
    """
    parts = _thin(parts)
    _refuse_tangles(parts)
    inside, part = polygons_of(shapely.intersection(_valid(parts), shapely.box(0, 0, WIDTH, HEIGHT)))
    shapes = np.array([shapely.union_all(shape) for shape in gather(inside, owners[part], owners.max() + 1)])
    hair = _measure_hair(shapes)
    for owner in np.flatnonzero(shapely.area(shapes) < SPECK**2):
        own = parts[owners == owner]
        middle = np.reshape(own[shapely.area(own).argmax()].bounds, (2, 2)).mean(axis=0)
        shapes[owner] = shapely.Point(middle).buffer(SPECK, quad_segs=2)
    grown = shapely.buffer(shapes, hair / 2, join_style="bevel")
    tiles = snap(grown, FINE_GRID)
    tiles[shapely.area(tiles) <= COVERED * shapely.area(grown)] = shapely.Polygon()
    return tiles, hair


def _valid(shapes: Shapes) -> Shapes:
    return np.asarray(shapely.make_valid(shapes, method="structure", keep_collapsed=False))


def _thin(parts: Shapes) -> Shapes:
    """Fewer points, by rounding: unlike simplifying, it takes linear time and treats both sides of a border alike."""
    grid = 0.02
    while shapely.get_num_coordinates(parts).sum() > WORKING_POINTS:
        if grid > 2:
            raise BadMapFile(TANGLED)
        rings, part = shapely.get_rings(parts, return_index=True)
        points, ring = shapely.get_coordinates(rings, return_index=True)
        rounded = np.column_stack([(points / grid).round() * grid, ring])
        rounded = rounded[np.diff(rounded, axis=0, prepend=np.nan).any(axis=1)]
        ring = rounded[:, 2].astype(int)
        copies = np.where(np.bincount(ring) < 4, 4, 1)[ring]  # a ring that has collapsed must still be a ring
        rings = np.asarray(shapely.linearrings(rounded[:, :2].repeat(copies, axis=0), indices=ring.repeat(copies)))
        kept = (shapely.length(rings) > 4 * grid) | (np.diff(part, prepend=-1) > 0)
        parts, grid = np.asarray(shapely.polygons(rings[kept], indices=part[kept])), grid * 2
    return parts


def _refuse_tangles(parts: Shapes) -> None:
    """Repairs take time with the square of how many stretches of outline lie close together."""
    if shapely.length(parts).sum() > LONGEST_OUTLINES:
        raise BadMapFile(TANGLED)
    rings = shapely.get_rings(parts)
    cells = shapely.get_coordinates(shapely.segmentize(rings[shapely.length(rings) > 0], 2)) // 2
    if (np.unique(cells @ [1, 1j], return_counts=True)[1] ** 2).sum() > MOST_CROWDING:
        raise BadMapFile(TANGLED)


def _measure_hair(shapes: Shapes) -> float:
    """By how much this file's borders miss each other. Where they meet exactly, the narrowest strait stays open."""
    ends, owners, across = segments(shapes)
    lines = np.asarray(shapely.linestrings(ends))
    along = (shapely.length(lines) * np.where(across < 0, 1, 2)).cumsum()
    picked = np.searchsorted(along, np.linspace(0, along[-1], 2000, endpoint=False))
    samples = np.asarray(shapely.points(ends[picked].mean(axis=1)))
    sample, line = shapely.STRtree(lines).query(samples, "dwithin", WIDEST_HAIR)
    foreign = owners[line] != owners[picked[sample]]
    misses = np.where(across[picked] < 0, np.inf, 0)
    np.minimum.at(misses, sample[foreign], shapely.distance(samples[sample[foreign]], lines[line[foreign]]))
    near = misses[np.isfinite(misses)]
    usual = np.quantile(near, 0.6) if len(near) > len(misses) / 10 else 0
    return float(np.clip(2 * usual, FINEST_HAIR, WIDEST_HAIR))


def enlarge_smallest(shapes: Shapes) -> Shapes:
    """Swells each territory that is too small to see, pushing its neighbours aside, so that all borders survive."""
    for _ in range(SWELLINGS):
        parts, owners = polygons_of(shapes)
        by_size = np.argsort(-shapely.area(parts), kind="stable")
        largest = parts[by_size[np.unique(owners[by_size], return_index=True)[1]]]
        radii = np.sqrt(shapely.area(largest) / np.pi)
        if not (small := radii < 0.85 * VISIBLE).any():
            break
        centres = shapely.get_coordinates(shapely.point_on_surface(largest[small]))
        shapes = shapely.transform(shapely.segmentize(shapes, 1), partial(_swell, centres=centres, radii=radii[small]))
        shapes = _valid(shapes)
    return shapes


def _swell(points: Floats, centres: Floats, radii: Floats) -> Floats:
    """Magnifies a disc at each centre. The land around keeps nearly its area, and far land stays where it is."""
    points = np.concatenate([centres, points.round(7)])  # the two sides of a border may differ in their last digits
    for index, radius in enumerate(radii):
        near = np.abs(points[:, 0] - points[index, 0]) < 3 * LENS_REACH
        offsets = points[near] - points[index]
        squares = (offsets**2).sum(axis=1, keepdims=True)
        added = (min(VISIBLE, 3 * radius) ** 2 - radius**2) * np.exp(-squares / LENS_REACH**2)
        points[near] = points[index] + offsets * np.sqrt(1 + added / np.maximum(squares, radius**2))
    return points[len(centres) :]


def without_specks(shapes: Shapes) -> Shapes:
    """Drops the islets that would be no more than a dot of coastline."""
    parts, owners = polygons_of(shapes)
    kept = ~islands(parts) | (shapely.area(parts) >= np.minimum(6, largest_part(parts, owners)))
    return gather(parts[kept], owners[kept], len(shapes))
