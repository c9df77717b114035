"""A wide table that was printed in parts, each with the same rows under more of the columns."""

from collections.abc import Sequence

from fourfold.data.matrices.cells import CutLine
from fourfold.data.matrices.headers import Layout, phrasings

_HEADINGS = 3
"""The most lines that stand over a part."""


def unwrapped(layout: Layout, below: Sequence[CutLine]) -> tuple[Layout, int]:
    """The layout with the columns of its later parts, and how many lines those took."""
    used = 0
    if layout.side != 0 or not layout.header or not layout.header.spaced:
        return layout, used
    side = [row.at(0) for row in layout.rows]
    for start in range(len(below)):
        if start > used + _HEADINGS:
            break
        part = below[start : start + len(side)]
        if [row.at(0) for row in part] != side:
            continue
        names = _new_names(below[used:start], len(part[0].cells) - 1, side, layout.names[1:])
        if names:
            rows = [
                row._replace(cells=row.cells + more.cells[1:])
                for row, more in zip(layout.rows, part, strict=True)
            ]
            layout = layout._replace(rows=rows, names=layout.names + names)
            used = start + len(side)
    return layout, used


def _new_names(
    headings: Sequence[CutLine], width: int, side: Sequence[str], known: Sequence[str]
) -> list[str]:
    """The names over a part, if they are classes that have had no column so far."""
    for line in reversed(headings):
        for names in phrasings(line.spaced, side):
            last = names[-width:]
            if len(last) == width and last[0] in side and not set(last) & set(known):
                return last
    return []
