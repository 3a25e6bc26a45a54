"""Finds the territories in a picture where each is a flat colour. Lengths are in the picture's pixels."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from game.maps.errors import BadMapFile
from game.maps.generating.terrain import SEA, trace
from game.maps.importing.limits import INTRICATE_PICTURE, MOST_AREAS, MOST_RINGS
from game.maps.importing.progress import Progress, loss, note
from game.maps.names import listed
from game.maps.outlines import Floats, Ints, Mask, polygons_of
from game.maps.reading.geojson import Feature
from game.maps.reading.legend import Legend, hex_of
from words import Listing, lazy, lazyn

Pixels = NDArray[np.uint8]  # by row and column: red, green, blue and opacity

CLEAR = 1 << 24  # the colour of whatever is transparent
FAINTEST = 32  # opacity, of 255
SPECK = 0.01  # of a typical patch's area
MINOR = 0.3  # of a typical patch's area: a smaller one is no territory of its own
LINE_WIDTH = 0.25  # of a typical patch's width, at most
LINE_LENGTH = 40  # in its own widths, at least
LEAST_FLAT = 0.4  # of the picture
LONGEST_OUTLINES = 300_000
NOT_FLAT = lazy(
    "The picture is not made of flat colours. Fill each territory with one colour, with no shading or texture, "
    "and never save it as a JPEG on the way."
)


class Patches(NamedTuple):
    """Connected stretches of one colour, and what is known of each."""

    at: Ints  # by row and column
    painted: Mask  # the pixels that have their patch's very colour
    flat: Mask  # those that are like all eight around them
    colours: Ints
    areas: Floats
    cores: Ints  # how many of its pixels are flat
    widths: Floats  # of the largest square that fits in each
    contacts: Ints  # a row for each pixel's side that lies between two patches

    @property
    def typical_area(self) -> float:
        """The lower quartile by area, leaving out the largest, so that neither sea nor specks have much pull."""
        areas = np.sort(self.areas)[: max(1, len(self.areas) - 1)]
        return float(np.quantile(areas, 0.25, weights=areas, method="inverted_cdf"))


def read_painting(pixels: Pixels, legend: Legend, progress: Progress) -> list[Feature]:
    """A feature for each territory, whose properties are its row of the legend."""
    patches = _patches(pixels)
    colours, in_legend = patches.colours, np.isin(patches.colours, [*legend])
    lines = _lines(patches, in_legend)
    sea = _sea(patches, lines, in_legend)
    largest = _most_of_colour(patches, patches.areas)
    specks = (patches.cores < SPECK * patches.typical_area) & ~(in_legend & ~sea & (patches.areas == largest))
    land = ~(lines | sea | specks)
    if not land.any():
        raise BadMapFile(lazy("The picture shows no land. Fill each territory with a colour other than the sea's."))
    _tell(colours[sea], colours[lines], np.setdiff1d(colours[specks], colours[land | sea | lines]), progress)
    # The thinnest neck of land counts, but a thin line of the sea's colour is an outline.
    at = _spread(patches.at, (land[patches.at] & patches.painted) | ((sea & ~specks)[patches.at] & patches.flat))
    patches = patches._replace(at=at, contacts=_contacts(at))
    heads, owners = np.unique(_heads(patches, land, in_legend)[land], return_inverse=True)
    if len(heads) > MOST_AREAS or len(patches.contacts) > LONGEST_OUTLINES:
        raise BadMapFile(INTRICATE_PICTURE)
    _compare(colours[heads].tolist(), colours[sea].tolist(), legend, progress)
    owner_of = np.full(len(colours), SEA)
    owner_of[land] = owners
    parts, owners = polygons_of(trace(owner_of[patches.at], len(heads), 1, np.random.default_rng(0)))
    return [
        Feature(number + 1, legend.get(colour, {}), list(parts[owners == number]))
        for number, colour in enumerate(colours[heads].tolist())
    ]


def _patches(pixels: Pixels) -> Patches:
    """A patch needs a flat pixel. Soft edges, fine lines and strays have none, and join the nearest patch."""
    red, green, blue, opacity = (pixels[..., channel].astype(np.int32) for channel in range(4))
    colours = np.where(opacity < FAINTEST, CLEAR, red << 16 | green << 8 | blue)
    flat = ndimage.minimum_filter(colours, 3) == ndimage.maximum_filter(colours, 3)
    stretches = _stretches(colours)
    found, first, patch, cores = np.unique(stretches[flat], return_index=True, return_inverse=True, return_counts=True)
    if flat.mean() < LEAST_FLAT or len(found) > MOST_RINGS:
        raise BadMapFile(NOT_FLAT)
    widths, patch_of = np.zeros(len(found)), np.full(stretches.max() + 1, -1, np.int32)
    np.maximum.at(widths, patch, 2.0 * ndimage.distance_transform_cdt(flat)[flat] + 1)
    patch_of[found] = np.arange(len(found))
    painted = patch_of[stretches] >= 0
    at = _spread(patch_of[stretches], painted)
    areas = np.bincount(at.ravel()).astype(float)
    return Patches(at, painted, flat, colours[flat][first].astype(int), areas, cores, widths, _contacts(at))


def _stretches(colours: NDArray[np.int32]) -> NDArray[np.int32]:
    """A number for each connected stretch of one colour, found on a grid with a cell between each two pixels."""
    joined = np.zeros((2 * len(colours) - 1, 2 * len(colours[0]) - 1), bool)
    joined[::2, ::2] = True
    joined[::2, 1::2], joined[1::2, ::2] = colours[:, 1:] == colours[:, :-1], colours[1:] == colours[:-1]
    return np.array(ndimage.label(joined)[0][::2, ::2])


def _spread(values: NDArray[Any], known: Mask) -> Ints:
    """Each pixel takes the value of the nearest that is known."""
    return np.asarray(
        values[tuple(ndimage.distance_transform_edt(~known, return_distances=False, return_indices=True))]
    )


def _contacts(at: Ints) -> Ints:
    sides = (at[:, :-1], at[:, 1:]), (at[:-1], at[1:])
    return np.concatenate([np.column_stack([one[one != other], other[one != other]]) for one, other in sides])


def _most_of_colour(patches: Patches, values: Floats) -> Floats:
    """For each patch, the greatest value among the patches of its colour."""
    _, colour = np.unique(patches.colours, return_inverse=True)
    largest = np.zeros(len(colour))
    np.maximum.at(largest, colour, values)
    return largest[colour]


def _lines(patches: Patches, in_legend: Mask) -> Mask:
    """Outlines and lettering: colours laid on thin and long, in one piece or beside most of the other colours."""
    _, colour = np.unique(patches.colours, return_inverse=True)
    lengths = np.bincount(patches.contacts.ravel(), minlength=len(colour)).clip(1) / 2
    length, area = np.bincount(colour, lengths), np.bincount(colour, patches.areas)
    pairs = np.unique(np.sort(colour[patches.contacts]) @ [len(area), 1])
    touched = np.bincount(np.concatenate(np.divmod(pairs, len(area))), minlength=len(area))
    in_one_piece = np.bincount(colour, lengths**2 > LINE_LENGTH * patches.areas) > 0
    substantial = np.count_nonzero(area >= SPECK * patches.typical_area)
    is_long = in_one_piece | ((length**2 > LINE_LENGTH * area) & (touched > substantial / 3))
    is_thin = _most_of_colour(patches, patches.widths) < LINE_WIDTH * np.sqrt(patches.typical_area)
    return np.asarray(is_long[colour] & is_thin & ~in_legend)


def _sea(patches: Patches, lines: Mask, in_legend: Mask) -> Mask:
    """What is transparent, and the commonest colour along the edge, inside any frame.

    One that the legend lists is land, unless it has most of the edge.
    """
    if lines.all():
        raise BadMapFile(NOT_FLAT)
    at = _spread(patches.at, ~lines[patches.at]) if lines.any() else patches.at
    edge = np.concatenate([at[0], at[-1], at[:, 0], at[:, -1]])
    colours, first, counts = np.unique(patches.colours[edge], return_index=True, return_counts=True)
    counts[in_legend[edge[first]] & (counts < len(edge) / 2)] = 0
    return np.isin(patches.colours, [CLEAR, colours[counts.argmax()] if counts.any() else CLEAR]) & ~lines


def _heads(patches: Patches, land: Mask, in_legend: Mask) -> Ints:
    """For each patch of land, the main patch of its territory.

    A colour that the legend does not name may be used again: for a sizeable patch beside other colours, or for any
    sizeable one if most colours are repeated. Other patches go with the nearest main patch of their colour.
    """
    sizeable = land & ~in_legend & (patches.areas >= MINOR * patches.typical_area)
    ashore = patches.contacts[land[patches.contacts].all(axis=1)]
    beside_others = np.isin(np.arange(len(land)), ashore[np.ptp(patches.colours[ashore], axis=1) > 0])
    uses = np.unique(patches.colours[sizeable], return_counts=True)[1]
    is_main = sizeable & (beside_others | (2 * np.count_nonzero(uses > 1) > len(uses)))
    boxes = ndimage.find_objects(patches.at + 1, len(land))
    middles = np.array([[side.start + side.stop for side in box] if box else [0, 0] for box in boxes])
    heads = np.arange(len(land))
    for colour in np.unique(patches.colours[land]):
        alike = np.flatnonzero(land & (patches.colours == colour))
        mains = alike[is_main[alike]] if is_main[alike].any() else alike[[patches.areas[alike].argmax()]]
        for patch in np.setdiff1d(alike, mains):
            heads[patch] = mains[np.hypot(*(middles[mains] - middles[patch]).T).argmin()]
    return heads


def _listed(colours: Ints) -> Listing:
    unique = np.setdiff1d(colours, [CLEAR]).tolist()
    return listed(map(hex_of, unique), len(unique))


def _tell(sea: Ints, lines: Ints, specks: Ints, progress: Progress) -> None:
    if (sea != CLEAR).any():
        progress(note(lazy("The sea is the colour {colour}.", colour=_listed(sea))))
    if (lines != CLEAR).any():
        progress(note(lazy("Taken for outlines or lettering: {colours}.", colours=_listed(lines))))
    if (specks != CLEAR).any():
        progress(
            loss(lazy("Leaving out specks of {colours}. A legend can keep a tiny territory.", colours=_listed(specks)))
        )


def _compare(land: list[int], sea: list[int], legend: Legend, progress: Progress) -> None:
    """Tells where the legend and the picture disagree, and of colours that are used again."""
    if again := sum(land.count(colour) > 1 for colour in set(land)):
        text = lazyn(
            "{count} colour is used for several territories. To make each colour one territory, list it in a legend.",
            "{count} colours are used for several territories. To make each colour one territory, list it in a legend.",
            again,
        )
        progress(note(text))
    if not legend:
        return
    unlisted = np.setdiff1d(land, [*legend])
    if legend.keys().isdisjoint(land):
        raise BadMapFile(
            lazy("None of the legend's colours is in the picture, which has {colours}.", colours=_listed(unlisted))
        )
    if len(absent := np.setdiff1d([*legend], land + sea)):
        progress(
            loss(lazy("Leaving out the legend's colours that are not painted: {colours}.", colours=_listed(absent)))
        )
    if len(unlisted):
        progress(
            loss(lazy("Inventing names for the colours that the legend lacks: {colours}.", colours=_listed(unlisted)))
        )
