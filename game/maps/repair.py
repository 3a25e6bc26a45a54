"""Turns polygons on the canvas, as published, into territories that meet exactly and can all be seen."""

import numpy as np
import shapely

from game.board import HEIGHT, WIDTH
from game.maps.errors import BadMapFile
from game.maps.outlines import Floats, Ints, Shapes, gather, largest_part, polygons_of, segments

# Lengths are in pixels.
WORKING_POINTS = 100_000
LONGEST_OUTLINES = 400_000
MOST_CROWDING = 30_000_000
FINEST_HAIR, WIDEST_HAIR = 0.03, 1.5
SPECK = 0.6  # the radius below which a shape cannot be repaired reliably
VISIBLE = 5.0  # the radius that the smallest territories are enlarged to
LENS_REACH = 60
TANGLED = "The shapes are too intricate or overlap too much. Simplify and clean them, for instance at mapshaper.org."


def make_whole(parts: Shapes, owners: Ints) -> Shapes:
    """One valid shape for each owner, within the canvas."""
    parts = _thin(parts)
    _refuse_tangles(parts)
    valid = shapely.make_valid(parts, method="structure", keep_collapsed=False)
    inside, part = polygons_of(shapely.intersection(valid, shapely.box(0, 0, WIDTH, HEIGHT)))
    shapes = np.array([shapely.union_all(shape) for shape in gather(inside, owners[part], owners.max() + 1)])
    for owner in np.flatnonzero(shapely.area(shapes) < np.pi * SPECK**2):
        own = parts[owners == owner]
        shapes[owner] = own[shapely.area(own).argmax()].envelope.centroid.buffer(SPECK, quad_segs=3)
    return shapes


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
    cells = shapely.get_coordinates(shapely.segmentize(parts, 2)) // 2
    if (np.unique(cells @ [1, 1j], return_counts=True)[1] ** 2).sum() > MOST_CROWDING:
        raise BadMapFile(TANGLED)


def measure_hair(shapes: Shapes) -> float:
    """By how much this file's borders miss each other. Where they meet exactly, the narrowest strait stays open."""
    ends, owners, across = segments(shapes)
    lines = np.asarray(shapely.linestrings(ends))
    along = shapely.length(lines).cumsum()
    picked = np.searchsorted(along, np.linspace(0, along[-1], 2000, endpoint=False))
    samples = np.asarray(shapely.points(ends[picked].mean(axis=1)))
    sample, line = shapely.STRtree(lines).query(samples, "dwithin", WIDEST_HAIR)
    foreign = owners[line] != owners[picked[sample]]
    misses = np.where(across[picked] < 0, np.inf, 0)
    np.minimum.at(misses, sample[foreign], shapely.distance(samples[sample[foreign]], lines[line[foreign]]))
    near = misses[np.isfinite(misses)]
    usual = np.quantile(near, 0.85) if len(near) > len(misses) / 20 else 0
    return float(np.clip(1.5 * usual, FINEST_HAIR, WIDEST_HAIR))


def close_hairs(shapes: Shapes, hair: float) -> Shapes:
    """Closes gaps and gives each overlap to the smaller territory."""
    return np.asarray(
        shapely.coverage_clean(shapes, snapping_distance=hair, gap_width=WIDEST_HAIR, merge_strategy="min_area")
    )


def enlarge_smallest(shapes: Shapes) -> Shapes:
    """Swells each territory that is too small to see, pushing its neighbours aside, so that all borders survive."""
    parts, owners = polygons_of(shapes)
    radii = np.sqrt(shapely.area(parts) / np.pi)
    small = (shapely.area(parts) == largest_part(parts, owners)) & (radii < VISIBLE)
    small = np.flatnonzero(small)[np.unique(owners[small], return_index=True)[1]]
    if not len(small):
        return shapes
    centres = shapely.get_coordinates(shapely.point_on_surface(parts[small]))
    return shapely.transform(shapely.segmentize(shapes, 1), lambda xy: _swell(xy.round(7), centres, radii[small]))


def _swell(points: Floats, centres: Floats, radii: Floats) -> Floats:
    """Magnifies a disc at each centre. The land around keeps nearly its area, and far land stays where it is."""
    points = np.concatenate([centres, points])
    for index, radius in enumerate(radii):
        near = np.abs(points[:, 0] - points[index, 0]) < 3 * LENS_REACH
        offsets = points[near] - points[index]
        squares = (offsets**2).sum(axis=1, keepdims=True)
        added = (VISIBLE**2 - radius**2) * np.exp(-squares / LENS_REACH**2)
        points[near] = points[index] + offsets * np.sqrt(1 + added / np.maximum(squares, radius**2))
    return points[len(centres) :]


def without_specks(shapes: Shapes) -> Shapes:
    """Drops the islets that would be no more than a dot of coastline."""
    parts, owners = polygons_of(shapes)
    alone = np.bincount(shapely.STRtree(parts).query(parts, "intersects")[0]) == 1
    kept = ~alone | (shapely.area(parts) >= np.minimum(6, largest_part(parts, owners)))
    return gather(parts[kept], owners[kept], len(shapes))
