"""What a map file may hold. Cheap to import, so that an upload can be refused before it is fetched."""

from collections.abc import Iterable

from game.maps.errors import BadMapFile

LEAVING_OUT = "Leaving out"  # how a step of an import begins that the user must not miss

MOST_BYTES = 10 << 20
FEWEST_TERRITORIES, MOST_TERRITORIES = 6, 200  # the fewest seat two leaders
MOST_POSITIONS = 1_000_000
MOST_RINGS = 30_000
TANGLED = "The shapes are too intricate or overlap too much. Simplify and clean them, for instance at mapshaper.org."


def check_count(territories: int, losses: Iterable[str] = ()) -> None:
    """`losses` tells what was left out, which may be why there are too few."""
    if territories > MOST_TERRITORIES:
        raise BadMapFile(
            f"The file has {territories:,} territories, and the limit is {MOST_TERRITORIES}. "
            "Use larger divisions or a smaller area."
        )
    if territories < FEWEST_TERRITORIES:
        cause = (
            f"The file has too few territories for a game: {territories}, where at least {FEWEST_TERRITORIES} are "
            "needed. Use one with a feature for each state, county or district."
            if territories
            else "The file has no areas. A map needs GeoJSON with a Polygon or MultiPolygon for each territory."
        )
        raise BadMapFile(cause + "".join(f" {loss}." for loss in losses))
