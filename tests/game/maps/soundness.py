"""What must hold of every map, checked on its stored shapes without the code that made them."""

from collections import Counter

import msgspec
import shapely

from game.board import HEIGHT, WIDTH, Map
from game.maps.saved import check_map


def shapes_of(made):
    return [shapely.MultiPolygon([(outline, holes) for outline, *holes in shape]) for shape in made.shapes]


def land_neighbours(made):
    territories, lanes = made.board.territories, [set(lane.between) for lane in made.sea_lanes]
    return {
        territory.name: sorted(territories[there].name for there in territory.neighbours if {here, there} not in lanes)
        for here, territory in enumerate(territories)
    }


def drawn_neighbours(made):
    names, shapes = [territory.name for territory in made.board.territories], shapes_of(made)
    found = {name: [] for name in names}
    for one, other in shapely.STRtree(shapes).query(shapes).T:
        if one < other and shapes[one].relate_pattern(shapes[other], "****1****"):
            found[names[one]].append(names[other])
            found[names[other]].append(names[one])
    return {name: sorted(around) for name, around in found.items()}


def assert_sound(made):
    check_map(made)
    board, shapes = made.board, shapes_of(made)
    assert msgspec.json.decode(msgspec.json.encode(made), type=Map) == made
    assert shapely.is_valid(shapes).all()
    assert shapely.coverage_is_valid(shapes)
    assert shapely.box(2, 2, WIDTH - 2, HEIGHT - 2).contains(shapely.box(*shapely.total_bounds(shapes)))
    assert min(shapely.area(shapes)) > 40
    assert all(len(board.steps_from(members[:1], members.__contains__)) == len(members) for members in board.members)
    raised = Counter(territory.raises for territory in board.territories).values()
    assert len(raised) == 3
    assert max(raised) - min(raised) <= 1
    for lane in made.sea_lanes:
        assert_sails_from_coast_to_coast(lane, shapes)


def assert_sails_from_coast_to_coast(lane, shapes):
    for territory, end in zip(lane.between, lane.ends, strict=True):
        assert shapes[territory].boundary.distance(shapely.Point(end)) < 0.2
    (x1, y1), (x2, y2) = lane.ends
    lap = WIDTH * lane.wraps
    route = shapely.MultiLineString([[(x1, y1), (x2 - lap, y2)], [(x1 + lap, y1), (x2, y2)]])
    assert sum(shape.intersection(route).length for shape in shapes if shape.intersects(route)) < 3
