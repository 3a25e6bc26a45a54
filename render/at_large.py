"""The labels of the whole map."""

from game.board import Map
from render.cache import MAPS, once
from render.gauge import LARGE, TIGHT, USUAL
from render.ground import ground
from render.labels import ALL_FIT, NEAR, Lettering, Sheet, Size
from render.windows import WHOLE

_REACH, _FAR = 240, 90  # from its territory, that a label may go, and that is too far


@once(MAPS)
def name_tags(map_: Map) -> Lettering:
    """Names alone, for a map with no game on it."""
    land = ground(map_, WHOLE)
    sheet = Sheet(map_, WHOLE, LARGE if land.span > 95 else USUAL if land.span > 55 else TIGHT)
    labels = sheet.place(dict.fromkeys(land.anchors, Size.NAME), {}, _FAR)
    return sheet.finish({each: label for each, label in labels.items() if label.stray < NEAR or len(labels) <= ALL_FIT})


@once(MAPS)
def overview_lettering(map_: Map, capitals: frozenset[int]) -> Lettering:
    """The map's own labels, with room made for the crowns."""
    labels, regions, gauge = _uncrowned(map_)
    sheet = Sheet(map_, WHOLE, gauge, capitals)
    return sheet.finish(sheet.place(dict.fromkeys(labels, Size.MEN), {}, _REACH, labels), regions)


@once(MAPS)
def _uncrowned(map_: Map) -> Lettering:
    """A label for every territory, or for none where they are too many or too close."""
    land = ground(map_, WHOLE)
    sizes = dict.fromkeys(land.anchors if len(map_.shapes) <= ALL_FIT else (), Size.MEN)
    attempts, weights = [], dict.fromkeys(sizes, 1.0)
    for gauge in (LARGE if land.span > 135 else USUAL, USUAL, TIGHT, TIGHT):
        sheet = Sheet(map_, WHOLE, gauge)
        labels = sheet.place(sizes, weights, _REACH)
        attempts.append((sheet, labels))
        # Those that were pushed far off push back harder next time.
        if not (strays := [each for each in sizes if each not in labels or labels[each].stray > _FAR]):
            break
        weights |= {each: weights[each] * 3 for each in strays}
    sheet, labels = min(attempts, key=lambda each: (-len(each[1]), sum(label.stray**2 for label in each[1].values())))
    tangled = sum(label.stray < _FAR for label in labels.values()) < 0.8 * len(sizes)
    return sheet.finish({} if tangled else labels)
