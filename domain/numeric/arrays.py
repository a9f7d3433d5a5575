"""This module names the array types, and converts between masks and bit sets of items."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

_EVERY_HALF = np.arange(2**16, dtype=np.uint16).view(np.float16).astype(np.float32)


def widened(halves: NDArray[np.float16]) -> NDArray[np.float32]:
    """Converts by a table, which is several times as fast as NumPy's cast."""
    return _EVERY_HALF.take(halves.view(np.uint16))


def to_bits(mask: Mask) -> int:
    """Returns an integer in which bit i is set if the mask is true at position i."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def to_mask(bits: int, size: int) -> Mask:
    as_bytes = np.frombuffer(bits.to_bytes((size + 7) // 8, "little"), np.uint8)
    return np.unpackbits(as_bytes, count=size, bitorder="little").view(np.bool_)
