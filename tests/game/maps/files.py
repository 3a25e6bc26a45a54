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


def described(features, **columns):
    """The features, with a value of each column among their properties."""
    rows = zip(features, *columns.values(), strict=True)
    return [each | {"properties": each["properties"] | dict(zip(columns, row, strict=True))} for each, *row in rows]


def block(width, height):
    return [feature(f"T{x}-{y}", square(x, y)) for x in range(width) for y in range(height)]


def topology():
    """The same nine squares as `grid`, sharing their sides as quantised arcs, and the outline of the whole."""
    arcs = [[[x, y], [1, 0]] for y in range(4) for x in range(3)] + [
        [[x, y], [0, 1]] for y in range(3) for x in range(4)
    ]
    rings = [[n, 13 + n + n // 3, ~(n + 3), ~(12 + n + n // 3)] for n in range(9)]
    cells = [
        {"type": "Polygon", "arcs": [rings[n]], "properties": {"name": name}} for n, name in enumerate("ABCDEFGHI")
    ]
    whole = {"type": "MultiPolygon", "arcs": [[[0, 1, 2, 15, 19, 23, ~11, ~10, ~9, ~20, ~16, ~12]]]}
    return {
        "type": "Topology",
        "transform": {"scale": [1, 1], "translate": [10, 40]},
        "objects": {"whole": whole, "cells": {"type": "GeometryCollection", "geometries": cells}},
        "arcs": arcs,
    }
