"""Rectangles in a picture, and which of them overlap."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Spot = tuple[int, int]


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, x: int, y: int, width: int, height: int) -> "Box":
        return cls(x - width // 2, y - height // 2, x - width // 2 + width, y - height // 2 + height)

    @classmethod
    def spanning(cls, a: Spot, b: Spot) -> "Box":
        return cls(min(a[0], b[0]) - 4, min(a[1], b[1]) - 4, max(a[0], b[0]) + 4, max(a[1], b[1]) + 4)

    @property
    def centre(self) -> Spot:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def within(self, width: int, height: int) -> bool:
        return self.left >= 0 and self.top >= 0 and self.right <= width and self.bottom <= height


def clashes(boxes: NDArray[np.number], gap: int = 0) -> NDArray[np.bool_]:
    """Which pairs of boxes overlap. Each overlaps itself."""
    left, top, right, bottom = boxes.T.copy()
    right, bottom = right + gap, bottom + gap
    across = (left[:, None] < right) & (right[:, None] > left)
    return np.asarray(across & (top[:, None] < bottom) & (bottom[:, None] > top))


def without_clashes(clash: NDArray[np.bool_], barred: NDArray[np.bool_]) -> list[int]:
    """In turn, each that is not barred and clashes with none of those chosen so far."""
    rows, chosen = np.packbits(clash, axis=1, bitorder="little"), []
    bars = int.from_bytes(np.packbits(barred, bitorder="little").data, "little")
    for index in range(len(barred)):
        if not bars >> index & 1:
            chosen.append(index)
            bars |= int.from_bytes(rows[index].data, "little")
    return chosen
