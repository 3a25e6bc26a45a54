"""Makes a map of a GeoJSON file."""

from collections.abc import Callable
from itertools import compress
from string import capwords
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace

from game.board import Map
from game.maps.assemble import make_board
from game.maps.errors import BadMapFile
from game.maps.geojson import parse, read_features
from game.maps.lanes import lay_lanes
from game.maps.layout import fitting, lay_out
from game.maps.limits import LEAVING_OUT, check_count
from game.maps.names import distinct, tidy
from game.maps.outlines import Pair, Shapes, borders, simplify, snap, to_polygons
from game.maps.properties import find_names
from game.maps.regions import compass_names, group_regions
from game.maps.repair import enlarge_smallest, repair, without_specks
from game.maps.saved import check_map, is_saved_map, read_saved_map

Progress = Callable[[str], None]


def import_map(content: bytes, name: str, name_property: str | None = None, progress: Progress = lambda _: None) -> Map:
    """A map from GeoJSON, or from a map that was saved as JSON. Raises BadMapFile, whose text says why not."""
    progress("Reading the file")
    document = parse(content)
    if is_saved_map(document):
        return replace(read_saved_map(document), name=name)
    try:
        made = _from_geojson(document, name, name_property, progress)
    except shapely.errors.GEOSException as error:
        raise BadMapFile("The shapes could not be repaired. Clean them, for instance at mapshaper.org.") from error
    check_map(made)
    return made


def _from_geojson(document: Any, name: str, name_property: str | None, progress: Progress) -> Map:
    parts, owners, properties = read_features(document)
    names = find_names(properties, name_property)
    progress(f"Repairing {len(names)} territories")
    shapes, hair = repair(*lay_out(parts, owners))
    covered = shapely.is_empty(shapes)
    if covered.any():
        progress(f"{LEAVING_OUT} what lies under other territories: {tidy(', '.join(compress(names, covered)))}")
    shapes, names = shapes[~covered], list(compress(names, ~covered))
    check_count(len(names))
    progress("Working out borders")
    by_land = _real_borders(shapes, hair)
    shapes = enlarge_smallest(shapes)
    shapes = simplify(without_specks(snap(shapely.transform(shapes, fitting(shapely.bounds(shapes))))))
    progress("Laying sea lanes and grouping regions")
    lanes = lay_lanes(shapes, by_land, reach=float(np.sqrt(shapely.area(shapes).mean())), over_bays=False)
    groups = group_regions(len(names), by_land, lanes)
    called = compass_names(groups, shapely.get_coordinates(shapely.centroid(shapes)))
    regions = dict(zip(distinct([*names, *called])[len(names) :], groups, strict=True))
    board = make_board(names, [*by_land, *(lane.between for lane in lanes)], regions)
    return Map(name, _title(name), board, tuple(map(to_polygons, shapes)), tuple(lanes))


def _title(name: str) -> str:
    """`north-wales` becomes `North Wales`; a name with capitals is left as it is."""
    return tidy(capwords(name.replace("-", " ").replace("_", " ")) if name.islower() else name) or "Map"


def _real_borders(shapes: Shapes, hair: float) -> dict[Pair, float]:
    """Closing hairs can stretch a shared corner into a border a few hairs long."""
    outlines = shapely.length(shapes)
    found = borders(shapes).items()
    return {pair: length for pair, length in found if length > min(4 * hair, outlines[list(pair)].min() / 12)}
