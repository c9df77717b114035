"""The whole-number points (x, y) in a region bounded by lines and conics."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

Line: TypeAlias = Sequence[int]
"""(c, a, b), for c + a·x + b·y ≥ 0."""
Conic: TypeAlias = Sequence[int]
"""The coefficients of 1, x, y, x², xy and y² in a sum that may not be negative."""
Span: TypeAlias = tuple[int, int]

_SHORT = 8


def x_span(lines: Sequence[Line], low: int, high: int) -> Span | None:
    """The whole x from `low` to `high` at which the lines leave room, by Fourier–Motzkin elimination."""
    walls = [(c, a) for c, a, b in lines if not b]
    ceilings = [line for line in lines if line[2] < 0]
    walls += [(c2 * b - c * b2, a2 * b - a * b2) for c, a, b in lines if b > 0 for c2, a2, b2 in ceilings]
    for c, a in walls:
        if c + a * (low if a > 0 else high) < 0:
            if not a:
                return None
            low, high = (-(c // a), high) if a > 0 else (low, c // -a)
    return (low, high) if low <= high else None


def y_span(lines: Sequence[Line], x: int) -> Span:
    return (
        max(-((c + a * x) // b) for c, a, b in lines if b > 0),
        min((c + a * x) // -b for c, a, b in lines if b < 0),
    )


def narrowed(lines: Sequence[Line], conics: Sequence[Conic], low: int, high: int, depth: int) -> Span | None:
    """A span of x that holds every point, or None if there are shown to be none.

    Within a box, a conic lies under its tangent plane raised by its largest second-order term.
    Halving the span up to `depth` times makes that bound tighter.
    """
    span = x_span(lines, low, high)
    if not span or not conics:
        return span
    walls = [(-span[0], 1, 0), (span[1], -1, 0)]
    top = min(max(c + a * span[0], c + a * span[1]) // -b for c, a, b in lines if b < 0)
    rise = x_span([(c, b, a) for c, a, b in (*lines, *walls)], 0, top)
    if not rise:
        return None
    (x, wide), (y, tall) = (((a + b) // 2, (b - a + 1) // 2) for a, b in (span, rise))
    tangents = [
        (
            c - xx * x * x - xy * x * y - yy * y * y
            + max(xx, 0) * wide * wide + abs(xy) * wide * tall + max(yy, 0) * tall * tall,
            a + 2 * xx * x + xy * y,
            b + xy * x + 2 * yy * y,
        )
        for c, a, b, xx, xy, yy in conics
    ]  # fmt: skip
    span = x_span([*lines, *tangents], *span)
    if not span or not depth or span[1] - span[0] < _SHORT:
        return span
    middle = (span[0] + span[1]) // 2
    if left := narrowed(lines, conics, span[0], middle, depth - 1):
        return left[0], span[1]
    return narrowed(lines, conics, middle + 1, span[1], depth - 1)


def columns(lines: Sequence[Line], low: int, high: int) -> Iterator[tuple[int, int, int]]:
    """Each (x, lowest y, highest y) with a point between the lines, for a span that `x_span` gave.

    Counting the points between two lines skips a long thin stretch that has none.
    """
    if high - low < _SHORT:
        for x in range(low, high + 1):
            bottom, top = y_span(lines, x)
            if bottom <= top:
                yield x, bottom, top
        return
    width = high - low + 1
    floors = min(_floor_sum(width, b, a, c + a * low) for c, a, b in lines if b > 0)
    ceilings = min(_floor_sum(width, -b, a, c + a * low) for c, a, b in lines if b < 0)
    if ceilings + floors + width > 0:
        middle = (low + high) // 2
        yield from columns(lines, low, middle)
        yield from columns(lines, middle + 1, high)


def heights(conics: Sequence[Conic], x: int, bottom: int, top: int) -> Iterator[int]:
    """Each y from `bottom` to `top` at which every conic holds. Halving skips a stretch where one fails."""
    for c, a, b, xx, xy, yy in conics:
        level, slope = c + (a + xx * x) * x, b + xy * x
        peak = min(max(slope // (-2 * yy), bottom), top) if yy < 0 else bottom
        if all(level + (slope + yy * y) * y < 0 for y in (top, peak, min(peak + 1, top))):
            return
    if not conics or bottom >= top:
        yield from range(bottom, top + 1)
    else:
        yield from heights(conics, x, bottom, (bottom + top) // 2)
        yield from heights(conics, x, (bottom + top) // 2 + 1, top)


def _floor_sum(n: int, divisor: int, slope: int, offset: int) -> int:
    """Σ ⌊(slope·i + offset) / divisor⌋ for i from 0 to n − 1, by Euclid's algorithm."""
    total = 0
    while n:
        steps, slope = divmod(slope, divisor)
        lift, offset = divmod(offset, divisor)
        total += steps * n * (n - 1) // 2 + lift * n
        n, offset = divmod(slope * n + offset, divisor)
        slope, divisor = divisor, slope
    return total
