"""The labels of the whole map."""

from collections.abc import Collection, Mapping

from game.board import Map
from render.cache import MAPS, once
from render.gauge import LARGE, TIGHT, USUAL
from render.ground import ground
from render.labels import ALL_FIT, NEAR, Label, Lettering, Sheet, Size, settled
from render.windows import WHOLE, survey

_REACH, _FAR = 240, 90  # from its territory, that a label may go, and that is too far


@once(MAPS)
def name_tags(map_: Map) -> Lettering:
    """Names alone, for a map with no game on it."""
    land = ground(map_, WHOLE)
    sheet = Sheet(map_, WHOLE, LARGE if land.span > 95 else USUAL if land.span > 55 else TIGHT)
    labels = sheet.place(dict.fromkeys(land.anchors, Size.NAME), {}, _FAR)
    if len(land.anchors) > ALL_FIT and any(label.stray >= NEAR for label in labels.values()):
        named = sheet.thinned(sorted(land.anchors, key=lambda each: -survey(map_).spans[each]), Size.NAME)
        labels = settled(sheet.place(dict.fromkeys(named, Size.NAME), {}, _FAR))
    return sheet.finish(labels)


@once(MAPS)
def overview_lettering(map_: Map, capitals: frozenset[int]) -> Lettering:
    """The map's own labels, with room made for the crowns; or, where that pushes some far off, labels placed anew."""
    plain = _uncrowned(map_)
    sheet = Sheet(map_, WHOLE, plain.gauge, capitals)
    labels = sheet.place(dict.fromkeys(plain.labels, Size.MEN), {}, _REACH, plain.labels)
    if len(labels) < len(plain.labels) or _untidiness(labels) > _untidiness(plain.labels) + NEAR**2:
        return _placed(map_, capitals)
    return sheet.finish(labels, plain.regions)


@once(MAPS)
def _uncrowned(map_: Map) -> Lettering:
    return _placed(map_, ())


def _placed(map_: Map, capitals: Collection[int]) -> Lettering:
    """A label for every territory, or for none where they are too many or too close."""
    land = ground(map_, WHOLE)
    sizes = dict.fromkeys(land.anchors if len(map_.shapes) <= ALL_FIT else (), Size.MEN)
    attempts, weights = [], dict.fromkeys(sizes, 1.0)
    for gauge in (LARGE if land.span > 135 else USUAL, USUAL, TIGHT, TIGHT):
        sheet = Sheet(map_, WHOLE, gauge, capitals)
        labels = sheet.place(sizes, weights, _REACH)
        attempts.append((sheet, labels))
        # Those that were pushed far off push back harder next time.
        if not (strays := [each for each in sizes if each not in labels or labels[each].stray > _FAR]):
            break
        weights |= {each: weights[each] * 3 for each in strays}
    sheet, labels = min(attempts, key=lambda each: (-len(each[1]), _untidiness(each[1])))
    tangled = sum(label.stray < _FAR for label in labels.values()) < 0.8 * len(sizes)
    return sheet.finish({} if tangled else labels)


def _untidiness(labels: Mapping[int, Label]) -> float:
    return sum(label.stray**2 for label in labels.values())
