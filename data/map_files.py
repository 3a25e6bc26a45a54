"""Makes a map of a file of any kind. Pictures are decoded here, since the game knows no picture formats."""

import io
import math
import struct

import numpy as np
from PIL import Image, PngImagePlugin

from game.board import Map
from game.maps.errors import BadMapFile
from game.maps.importing.importer import import_map, import_painting
from game.maps.importing.limits import LONGEST_SIDE, check_size
from game.maps.importing.options import AUTOMATIC, ImportOptions
from game.maps.importing.progress import Progress
from game.maps.reading.painting import Pixels
from words import lazy

PNG = b"\x89PNG"
WORKING_PIXELS = 3_000_000  # over twice what a map is drawn with


def import_file(
    content: bytes, name: str, options: ImportOptions = AUTOMATIC, progress: Progress = lambda _: None
) -> Map:
    """Raises BadMapFile, whose text says why there is no map."""
    if content.startswith(PNG):
        return import_painting(_decode(content), name, options, progress)
    return import_map(content, name, options, progress)


def _decode(content: bytes) -> Pixels:
    check_size(content, lazy("Scale the picture down, and paint it in flat colours."))
    try:
        with PngImagePlugin.PngImageFile(io.BytesIO(content)) as picture:  # reads only the header
            width, height = picture.size
            if max(width, height) > LONGEST_SIDE:
                raise BadMapFile(
                    lazy(
                        "The picture is {width} × {height} pixels, and the limit is {most} each way. Scale it down.",
                        width=width,
                        height=height,
                        most=LONGEST_SIDE,
                    )
                )
            step = math.ceil(math.sqrt(width * height / WORKING_PIXELS))
            smaller = picture.resize((math.ceil(width / step), math.ceil(height / step)), Image.Resampling.NEAREST)
            if smaller.mode == "I;16":  # Pillow would turn all but the darkest greys white
                smaller = smaller.point(lambda grey: grey / 257)
            return np.asarray(smaller.convert("RGBA"))
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error):
        raise BadMapFile(lazy("The picture is damaged or cut short. Save it again as a PNG.")) from None
