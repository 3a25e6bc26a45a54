"""What a map file may hold. Cheap to import, so that an upload can be refused before it is fetched."""

from collections.abc import Iterable

from game.maps.errors import BadMapFile
from words import Phrase, lazy, lazyn

MOST_BYTES = 10 << 20
FEWEST_TERRITORIES, MOST_TERRITORIES = 6, 200  # the fewest seat two leaders
MOST_POSITIONS = 1_000_000
MOST_RINGS = 30_000
TANGLED = lazy(
    "The shapes are too intricate or overlap too much. Simplify and clean them, for instance at mapshaper.org."
)


def check_count(territories: int, losses: Iterable[Phrase] = ()) -> None:
    """`losses` tells what was left out, which may be why there are too few."""
    if territories > MOST_TERRITORIES:
        raise BadMapFile(
            lazyn(
                "The file has {count} territory, and the limit is {most}. Use larger divisions or a smaller area.",
                "The file has {count} territories, and the limit is {most}. Use larger divisions or a smaller area.",
                territories,
                most=MOST_TERRITORIES,
            )
        )
    if not territories:
        no_areas = lazy("The file has no areas. A map needs GeoJSON with a Polygon or MultiPolygon for each territory.")
        raise BadMapFile(no_areas, *losses)
    if territories < FEWEST_TERRITORIES:
        too_few = lazy(
            "The file has too few territories for a game: {found}, where at least {fewest} are needed. "
            "Use one with a feature for each state, county or district.",
            found=territories,
            fewest=FEWEST_TERRITORIES,
        )
        raise BadMapFile(too_few, *losses)
