"""Puts polygons in degrees on the canvas: the main land as large as it fits, and far-off land as insets."""

from collections.abc import Callable

import numpy as np
import shapely
from scipy.sparse.csgraph import connected_components

from game.board import HEIGHT, WIDTH
from game.maps.errors import BadMapFile
from game.maps.insets import place_insets
from game.maps.limits import TANGLED
from game.maps.outlines import Floats, Ints, Mask, Shapes, largest_part
from game.maps.projection import azimuthal, cylindrical

MARGIN = 16
MOST_PARTS = 1500
STRAIGHT = 0.5  # degrees; a longer stretch must bend with the projection, as the borders that meet it do
LONGEST_OUTLINES = 100_000  # degrees
BERING_STRAIT = -169
TOUCHING, NEARBY = 0.015, 0.15  # gaps, as shares of the core's diagonal
BEARABLE_SHRINKING = 0.85
SUBSTANTIAL = 0.1  # a far-off part smaller than this share of its territory's largest is left out


def lay_out(parts: Shapes, owners: Ints) -> tuple[Shapes, Ints]:
    """The parts in pixels, with their owners. Only their extents are read, so they need not be valid."""
    shares = _shares(parts, owners)
    kept = np.sort(np.lexsort([-shapely.area(shapely.envelope(parts)), shares < 1])[:MOST_PARTS])
    parts, owners, shares = _bendable(parts[kept]), owners[kept], shares[kept]
    homes = np.array([np.where(owners == owner, shares, -1).argmax() for owner in np.unique(owners)])
    longitudes = _middles(parts[homes])[:, 0]
    seam = _widest_gap(longitudes)
    if np.ptp(np.quantile((longitudes - seam) % 360, [0.1, 0.9])) > 130:
        world = shapely.transform(_cut_at(parts, BERING_STRAIT), cylindrical)
        return shapely.transform(world, fitting(shapely.bounds(world))), owners
    parts = _cut_at(parts, seam)
    main, far = _main_and_far(_flatten(parts, np.median(_middles(parts[homes]), axis=0)), homes)
    insets = [group for group in far if shares[group].max() >= SUBSTANTIAL]
    centre = _middle(parts[homes[main[homes]]])
    flat = _flatten(parts[main], centre)
    fit = fitting(_without_giant(shapely.bounds(flat)))
    scale = float(np.diff(fit(np.eye(2))[::-1, 0])[0])
    placed = place_insets(
        shapely.transform(flat, fit),
        [shapely.transform(_flatten(parts[group], _middle(parts[group])), lambda xy: xy * scale) for group in insets],
        [(_middle(parts[group]) - centre) * [1, -1] for group in insets],
    )
    return placed, np.concatenate([owners[group] for group in (main, *insets)])


def fitting(boxes: Floats) -> Callable[[Floats], Floats]:
    """What centres these bounding boxes on the canvas, as large as they fit."""
    low, high, scale = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0), _scale(boxes)
    return lambda points: (points - (low + high) / 2) * scale + [WIDTH / 2, HEIGHT / 2]


def _scale(boxes: Floats) -> float:
    room = np.array([WIDTH, HEIGHT]) - 2 * MARGIN
    return float((room / (boxes[:, 2:].max(axis=0) - boxes[:, :2].min(axis=0)).clip(1e-9)).min())


def _bendable(parts: Shapes) -> Shapes:
    """Adds points ring by ring: given a whole polygon, GEOS would also try to repair it, however long that took."""
    if shapely.length(parts).sum() > LONGEST_OUTLINES:
        raise BadMapFile(TANGLED)
    rings, part = shapely.get_rings(parts, return_index=True)
    return np.asarray(shapely.polygons(shapely.segmentize(rings, STRAIGHT), indices=part))


def _shares(parts: Shapes, owners: Ints) -> Floats:
    envelopes = shapely.envelope(parts)
    return np.asarray((shapely.area(envelopes) + 1e-30) / (largest_part(envelopes, owners) + 1e-30))


def _middles(parts: Shapes) -> Floats:
    return np.asarray(shapely.bounds(parts).reshape(-1, 2, 2).mean(axis=1))


def _middle(parts: Shapes) -> Floats:
    """The middle of where the parts are, on which one huge part has no more pull than any other."""
    middles = _middles(parts)
    return np.asarray(np.quantile(middles, [0.05, 0.95], axis=0).mean(axis=0))


def _widest_gap(longitudes: Floats) -> float:
    around = np.sort(longitudes % 360)
    gaps = np.diff(around, append=around[0] + 360)
    return float(around[gaps.argmax()] + gaps.max() / 2 - 360)


def _cut_at(parts: Shapes, seam: float) -> Shapes:
    """Moves whole parts by whole turns, so that their middles lie in the 360° east of the seam."""
    points, part = shapely.get_coordinates(parts, return_index=True)
    points[:, 0] -= 360 * ((_middles(parts)[:, 0] - seam) // 360)[part]
    return np.asarray(shapely.set_coordinates(parts.copy(), points))


def _flatten(parts: Shapes, centre: Floats) -> Shapes:
    return shapely.transform(parts, lambda degrees: azimuthal(degrees, (centre[0], centre[1])))


def _main_and_far(parts: Shapes, homes: Ints) -> tuple[Mask, list[Mask]]:
    """The main land grows from the central territories, taking in whatever does not shrink it by more than it adds."""
    boxes = shapely.bounds(parts)
    apart = np.maximum(boxes[:, None, :2] - boxes[:, 2:], boxes[:, :2] - boxes[:, None, 2:]).clip(0)
    gaps, from_centre = np.hypot(*apart.T), np.hypot(*_middles(parts).T)
    core = homes[from_centre[homes] <= 2 * np.median(from_centre[homes])]
    diagonal = np.hypot(*np.ptp(boxes[core].reshape(-1, 2), axis=0))
    masses = connected_components(gaps <= TOUCHING * diagonal, directed=False)[1]
    main = np.isin(masses, masses[core])
    scale_at_first, count_at_first = _scale(boxes[main]), main[homes].sum()
    for mass in dict.fromkeys(masses[np.argsort(from_centre, kind="stable")]):
        wider = main | (masses == mass)
        near = gaps[masses == mass][:, main].min() <= NEARBY * diagonal
        bearable = (BEARABLE_SHRINKING if near else 1) * count_at_first / wider[homes].sum()
        if _scale(boxes[wider]) >= min(scale_at_first * bearable, _scale(boxes[main]) if near else np.inf):
            main = wider
    groups = connected_components((gaps <= NEARBY * diagonal) & ~main & ~main[:, None], directed=False)[1]
    return main, [groups == group for group in np.unique(groups[~main])]


def _without_giant(boxes: Floats) -> Floats:
    """One part that would dwarf all the others, as Russia does in Europe, may run off the canvas."""
    giant = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1).argmax()
    others = np.delete(boxes, giant, axis=0)
    low, high = others[:, :2].min(axis=0), others[:, 2:].max(axis=0)
    around = np.concatenate([low - (high - low) * 0.05, high + (high - low) * 0.05])
    seen = np.concatenate([np.maximum(boxes[giant, :2], around[:2]), np.minimum(boxes[giant, 2:], around[2:])])
    cropped = np.vstack([others, seen])
    return cropped if (seen[:2] < seen[2:]).all() and _scale(cropped) > 1.5 * _scale(boxes) else boxes
