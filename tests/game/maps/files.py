"""Small GeoJSON files for tests."""

import json


def square(x, y, side=1):
    return [[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]]


def feature(name, *rings):
    geometry = {"type": "MultiPolygon", "coordinates": [[ring] for ring in rings]}
    return {"type": "Feature", "properties": {"name": name}, "geometry": geometry}


def grid(west=10, side=1):
    """Nine squares, A B C along the south and G H I along the north."""
    return [feature(name, square(west + n % 3, 40 + n // 3, side)) for n, name in enumerate("ABCDEFGHI")]


def collection(features):
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()
