"""Makes a map of a GeoJSON file."""

from collections.abc import Iterator
from itertools import compress
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace

from game.board import Map, Polygon
from game.maps.assemble import make_board
from game.maps.errors import BadMapFile
from game.maps.importing.geojson import Feature, parse, read_features
from game.maps.importing.insets import as_scenery
from game.maps.importing.layout import Layout, fitting, lay_out
from game.maps.importing.limits import check_count
from game.maps.importing.progress import ImportStep, Progress
from game.maps.importing.properties import name_in, name_key
from game.maps.importing.repair import enlarge_smallest, repair, without_specks
from game.maps.importing.spread import spread
from game.maps.lanes import lay_lanes, round_the_back
from game.maps.names import distinct, listed, title_of
from game.maps.outlines import Ints, Pair, Shapes, borders, simplify, snap, to_polygons
from game.maps.regions import group_regions, region_name
from game.maps.saved import check_map, is_saved_map, read_saved_map
from words import Listing, Phrase, lazy, lazyn


def import_map(content: bytes, name: str, name_property: str | None = None, progress: Progress = lambda _: None) -> Map:
    """A map from GeoJSON, or from a map that was saved as JSON. Raises BadMapFile, whose text says why not."""
    progress(ImportStep(lazy("Reading the file")))
    document = parse(content)
    if is_saved_map(document):
        return replace(read_saved_map(document), name=name)
    try:
        made = _from_geojson(document, name, name_property, progress)
    except shapely.errors.GEOSException as error:
        raise BadMapFile(
            lazy("The shapes could not be repaired. Clean them, for instance at mapshaper.org.")
        ) from error
    check_map(made)
    return made


def _from_geojson(document: Any, name: str, name_property: str | None, progress: Progress) -> Map:
    parts, owners, names = _territories(read_features(document), name_property, progress)
    progress(ImportStep(lazyn("Repairing {count} territory", "Repairing {count} territories", len(names))))
    layout = lay_out(parts, owners)
    shapes, hair = repair(layout.parts, layout.owners)
    covered = shapely.is_empty(shapes)
    buried, names = list(compress(names, covered)), list(compress(names, ~covered))
    loss = lazy("Leaving out what lies under other territories: {names}.", names=listed(buried, len(buried)))
    _go_on_without([loss] if buried else [], len(names), progress)
    shapes = shapes[~covered]
    progress(ImportStep(lazy("Working out borders")))
    by_land = _real_borders(shapes, hair)
    shapes, scenery = _as_drawn(shapes, layout)
    progress(ImportStep(lazy("Laying sea lanes and grouping regions")))
    lanes = lay_lanes(shapes, by_land, reach=float(np.sqrt(shapely.area(shapes).mean())), over_bays=False)
    lanes += round_the_back(shapes, [*by_land, *(lane.between for lane in lanes)]) if layout.wraps else []
    groups = group_regions(len(names), by_land, lanes)
    called = [region_name(members, names, by_land, shapely.area(shapes)) for members in groups]
    regions = dict(zip(distinct([*names, *called])[len(names) :], groups, strict=True))
    board = make_board(names, [*by_land, *(lane.between for lane in lanes)], regions)
    return Map(name, title_of(name), board, tuple(map(to_polygons, shapes)), tuple(lanes), scenery)


def _as_drawn(shapes: Shapes, layout: Layout) -> tuple[Shapes, tuple[Polygon, ...]]:
    """The territories, made easy to see, and the insets' frames."""
    shapes, frames = (shapes, layout.frames) if layout.wraps else spread(shapes, layout.frames)
    shapes = enlarge_smallest(shapes)
    fit = fitting(shapely.bounds(np.append(shapes, frames)))
    shapes = simplify(without_specks(snap(shapely.transform(shapes, fit))))
    return shapes, as_scenery(shapely.transform(frames, fit), shapes)


def _territories(features: list[Feature], wanted: str | None, progress: Progress) -> tuple[Shapes, Ints, list[str]]:
    """The polygons, the territory that each belongs to, and the territories' names."""
    kept = [each for each in features if each.parts]
    key = name_key([each.properties for each in kept], wanted if kept else None)
    if astray := [each for each in features if each.off_globe]:
        raise BadMapFile(
            lazy(
                "The coordinates are projected or swapped: they are not longitude, then latitude, in degrees. "
                "Export the file in WGS 84 (EPSG:4326). This concerns: {names}.",
                names=_named(astray, key),
            )
        )
    _go_on_without(list(_losses(features, key)), len(kept), progress)
    owners, parts = zip(*((owner, part) for owner, each in enumerate(kept) for part in each.parts), strict=True)
    names = distinct(name_in(each.properties, key) or f"Territory {number}" for number, each in enumerate(kept, 1))
    return np.array(parts), np.array(owners), names


def _losses(features: list[Feature], key: str) -> Iterator[Phrase]:
    if lost := [each for each in features if each.damaged and not each.parts]:
        yield lazy("Leaving out what has damaged coordinates: {names}.", names=_named(lost, key))
    if lost := [each for each in features if each.damaged and each.parts]:
        yield lazy("Leaving out the parts with damaged coordinates of: {names}.", names=_named(lost, key))
    lost = [each for each in features if not each.damaged and not each.parts]
    if lost and any(each.parts for each in features):
        yield lazy("Leaving out what has no area: {names}.", names=_named(lost, key))


def _named(features: list[Feature], key: str) -> Listing:
    names = (name_in(each.properties, key or name_key([each.properties])) for each in features)
    labels = (name or lazy("feature {number}", number=each.number) for name, each in zip(names, features, strict=True))
    return listed(labels, len(features))


def _go_on_without(losses: list[Phrase], left: int, progress: Progress) -> None:
    check_count(left, losses)
    for loss in losses:
        progress(ImportStep(loss, is_loss=True))


def _real_borders(shapes: Shapes, hair: float) -> dict[Pair, float]:
    """Closing hairs can stretch a shared corner into a border a few hairs long."""
    outlines = shapely.length(shapes)
    found = borders(shapes).items()
    return {pair: length for pair, length in found if length > min(4 * hair, outlines[list(pair)].min() / 12)}
