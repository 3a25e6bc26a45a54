"""Reads GeoJSON as people publish it, into polygons in degrees and the properties of their features."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import shapely

from game.maps.errors import BadMapFile
from game.maps.importing.limits import MOST_BYTES, MOST_POSITIONS, MOST_RINGS, MOST_TERRITORIES, check_count
from game.maps.outlines import Floats
from words import lazy

DECIMALS = 7  # of a degree, which is about a centimetre; finer shapes would be lost in the arithmetic
CONVERT = lazy("Convert it to GeoJSON, for instance at mapshaper.org.")
SIMPLIFY = lazy("Simplify it, for instance at mapshaper.org.")
OTHER_FORMATS = {
    b"PK": lazy("The file is a zip archive, perhaps of a shapefile, not JSON."),
    b"\x00\x00\x27\x0a": lazy("The file is a shapefile, not JSON."),
    b"SQLite": lazy("The file is a GeoPackage, not JSON."),
    b"<": lazy("The file is XML or a web page, not JSON."),
}


class Feature(NamedTuple):
    number: int  # its place in the file, from 1
    properties: dict[str, Any]
    parts: list[shapely.Polygon]  # perhaps invalid
    damaged: bool  # some polygon could not be read
    off_globe: bool  # some point is no longitude and latitude


class _DamagedError(Exception):
    pass


class _OffGlobeError(Exception):
    pass


def parse(content: bytes) -> Any:
    if not content:
        raise BadMapFile(lazy("The file is empty. Download or export it again as GeoJSON."))
    if len(content) > MOST_BYTES:
        raise BadMapFile(lazy("The file is over the limit of {most} MB.", most=MOST_BYTES >> 20), SIMPLIFY)
    if content.count(b"[") + content.count(b"{") > MOST_POSITIONS:
        raise BadMapFile(lazy("The file is over the limit of {most} points.", most=MOST_POSITIONS), SIMPLIFY)
    for start, cause in OTHER_FORMATS.items():
        if content[:100].lstrip().startswith(start):
            raise BadMapFile(cause, CONVERT)
    try:
        return json.loads(content)
    except UnicodeDecodeError:
        raise BadMapFile(
            lazy("The file is not JSON in UTF-8 text. Save it as GeoJSON with the UTF-8 encoding.")
        ) from None
    except json.JSONDecodeError as error:
        raise BadMapFile(
            lazy(
                "The file is not JSON: it breaks off or goes wrong at line {line}, column {column}. "
                "Download or export it again as GeoJSON.",
                line=str(error.lineno),
                column=str(error.colno),
            )
        ) from None
    except (RecursionError, ValueError):
        raise BadMapFile(
            lazy("The file is nested too deeply, or has too long a number. Export it as GeoJSON.")
        ) from None


def read_features(document: Any) -> list[Feature]:
    """Every feature, even one that has no area."""
    features = enumerate(_features(document), 1)
    found = [(number, each, [*_polygons(each)]) for number, each in features if each and isinstance(each, dict)]
    if (count := sum(bool(polygons) for *_, polygons in found)) > MOST_TERRITORIES:
        check_count(count)
    if sum(len(rings) for *_, polygons in found for rings in polygons) > MOST_RINGS:
        raise BadMapFile(lazy("The file is over the limit of {most} islands and lakes.", most=MOST_RINGS), SIMPLIFY)
    return [_read_feature(*each) for each in found]


def _read_feature(number: int, feature: dict[str, Any], polygons: list[list[Any]]) -> Feature:
    parts: list[shapely.Polygon] = []
    damaged = off_globe = False
    for rings in polygons:
        try:
            parts += _shapes(rings)
        except _DamagedError:
            damaged = True
        except _OffGlobeError:
            off_globe = True
    properties = _member(feature, "properties", dict) or {"id": feature.get("id")}
    return Feature(number, properties, parts, damaged, off_globe)


def _member(holder: Any, key: str, kind: type) -> Any:
    """The member, or an empty one where it is missing or of another kind."""
    found = holder.get(key) if isinstance(holder, dict) else None
    return found if isinstance(found, kind) else kind()


def _features(document: Any) -> list[Any]:
    if _member(document, "type", str) == "Topology":
        raise BadMapFile(lazy("The file is TopoJSON, not GeoJSON."), CONVERT)
    if isinstance(document, list):
        return document
    return _member(document, "features", list) or _member(document, "geometries", list) or [document]


def _polygons(feature: Any) -> Iterator[list[Any]]:
    """The rings of each polygon in a feature or a bare geometry. Points and lines are passed over."""
    geometries = [_member(feature, "geometry", dict) or feature]
    for geometry in geometries:
        geometries += _member(geometry, "geometries", list)
        if (kind := _member(geometry, "type", str)) in ("Polygon", "MultiPolygon"):
            coordinates = geometry.get("coordinates")
            polygons = _as_list(coordinates) if kind == "MultiPolygon" else [coordinates]
            yield from (_as_list(rings) for rings in polygons if rings != [])


def _as_list(value: Any) -> list[Any]:
    """What stands in place of a list is kept, to be found damaged when it is read as a ring."""
    return value if isinstance(value, list) else [value]


def _shapes(rings: list[Any]) -> list[shapely.Polygon]:
    """Whatever the order of the rings, the widest is the outline; one that lies beyond it is an island."""
    read = [ring for ring in map(_ring, rings) if _has_extent(ring)]
    if not read:
        return []
    outline, *others = sorted(read, key=lambda ring: -np.ptp(ring, axis=0).prod())
    low, high = outline.min(axis=0), outline.max(axis=0)
    holes: list[Floats] = []
    islands: list[Floats] = []
    for ring in others:
        middle = ring.mean(axis=0)
        (holes if ((low < middle) & (middle < high)).all() else islands).append(ring)
    return [shapely.Polygon(outline, holes), *map(shapely.Polygon, islands)]


def _has_extent(ring: Floats) -> bool:
    """Whether it has three different corners, and both width and height."""
    return len(ring) > 2 and np.ptp(ring, axis=0).all() and len(np.unique(ring @ [1, 1j])) > 2


def _ring(positions: Any) -> Floats:
    """A ring that crosses the date line runs on past it, and one that circles a pole takes in the pole."""
    try:
        ring = np.array([(x, y) for x, y, *_ in positions], float).reshape(len(positions), 2)
    except (TypeError, ValueError, OverflowError):
        raise _DamagedError from None
    if not np.isfinite(ring).all():
        raise _DamagedError
    if (np.abs(ring) > [361, 90.5]).any():
        raise _OffGlobeError
    ring = ring.round(DECIMALS)
    if len(ring) and np.ptp(ring[:, 0]) > 180:
        ring[:, 0] = np.unwrap(ring[:, 0], period=360)
        if abs(ring[-1, 0] - ring[0, 0]) > 180:
            pole = np.copysign(90, ring[:, 1].mean())
            ring = np.concatenate([ring, [[ring[-1, 0], pole], [ring[0, 0], pole]]])
    return ring
