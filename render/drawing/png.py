"""Palette pixels as a PNG. Pillow's zlib would take half of a map's time; ISA-L is quicker, for no more bytes."""

import struct

import numpy as np
from isal import isal_zlib

from render.drawing.palette import RGB, Plane

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED = 8, 3


def png_of(pixels: Plane) -> bytes:
    height, width = pixels.shape
    rows = np.empty((height, width + 1), np.uint8)
    rows[:, 0], rows[:, 1:] = 0, pixels  # each begins with its filter: none
    header = struct.pack(">IIBBxxx", width, height, _DEPTH, _INDEXED)
    chunks = {b"IHDR": header, b"PLTE": RGB.tobytes(), b"IDAT": isal_zlib.compress(rows.data, 1), b"IEND": b""}
    parts = [_SIGNATURE]
    for kind, body in chunks.items():
        parts += len(body).to_bytes(4), kind, body, isal_zlib.crc32(body, isal_zlib.crc32(kind)).to_bytes(4)
    return b"".join(parts)
