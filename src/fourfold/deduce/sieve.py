"""A quick pass in floats over many columns of a curved region. It may keep too much, never too little."""

from collections.abc import Iterator, Sequence

import numpy as np

from fourfold.deduce.lattice import Conic, Line

_SLACK = 1e-14
"""Some fifty times the relative rounding error of a float."""


def sieve(
    lines: Sequence[Line], conics: Sequence[Conic], low: int, high: int, tallest: int
) -> Iterator[tuple[int, int, int]]:
    """Each (x, lowest y, highest y) that may hold a whole point."""
    x = np.arange(low, high + 1, dtype=float)
    bottom, top = np.zeros_like(x), np.full_like(x, tallest)
    for c, a, b in lines:
        if b:
            edge = x * (-a / b) - (c / b + _SLACK * (abs(c) + abs(a) * high) / b)
            if b > 0:
                np.maximum(bottom, edge, out=bottom)
            else:
                np.minimum(top, edge, out=top)
    for conic in conics:
        bottom, top = np.ceil(bottom), np.floor(top)
        alive = np.flatnonzero(bottom <= top)
        if not len(alive):
            return iter(())
        x, bottom, top = x[alive], bottom[alive], top[alive]
        sizes = (1, high, tallest, high * high, high * tallest, tallest * tallest)
        size = sum(abs(term) * most for term, most in zip(conic, sizes, strict=True)) or 1
        c0, cx, cy, xx, xy, yy = (term / size for term in conic)
        # In each column the conic is yy·y² + slope·y + level ≥ 0.
        slope, level = cy + xy * x, c0 + _SLACK + (cx + xx * x) * x
        with np.errstate(all="ignore"):
            if not yy:
                edge = -level / slope
                bottom = np.where(slope > 0, np.maximum(bottom, edge), bottom)
                top = np.where(slope < 0, np.minimum(top, edge), top)
                top[(slope == 0) & (level < 0)] = -1
                continue
            half = -(slope + np.copysign(np.sqrt(slope * slope - 4 * yy * level), slope)) / 2
            first, second = np.fmin(half / yy, level / half), np.fmax(half / yy, level / half)
        if yy < 0:  # Between the roots. Without roots both are NaN, and the column is dropped.
            bottom, top = np.maximum(bottom, first), np.minimum(top, second)
        else:
            bottom, top = (
                np.where(bottom > first, np.maximum(bottom, second), bottom),
                np.where(top < second, np.minimum(top, first), top),
            )
    bottom, top = np.ceil(bottom), np.floor(top)
    return ((int(x[i]), int(bottom[i]), int(top[i])) for i in np.flatnonzero(bottom <= top))
