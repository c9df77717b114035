"""The layout of a table whose axes share no labels, told from its shape."""

import re
from collections.abc import Sequence
from itertools import takewhile

from fourfold.data.matrices.cells import CutLine, counts_up, is_number
from fourfold.data.matrices.headers import Layout, ending_at, first_count, phrasings

_TITLE = re.compile(r"confusion|matri[xcz]|:$", re.IGNORECASE)


def by_shape(above: Sequence[CutLine], rows: Sequence[CutLine]) -> Layout | None:
    """The layout of a run of lines with numbers, if they make a table."""
    header = above[-1] if above else None
    start = next((place for place, row in enumerate(rows) if _is_row(row, rows[-1])), 0)
    if start:  # Titles may hold a number too.
        header, rows = rows[start - 1], rows[start:]
    if len(rows) < 2:
        return None
    is_headed = header and len(header.cells) == len(rows[0].cells) and all(header.cells)
    if not is_headed and _is_numbered_header(rows):
        header, rows = rows[0], rows[1:]
    first = first_count(rows)
    last = max(row.numbered()[-1] for row in rows[:2])
    side = next((place for place in reversed(range(first)) if rows[0].at(place) or rows[1].at(place)), None)
    names = _names_over(header, rows, first, last) if header else []
    if side is None and _is_numbered_side(rows, names, first, last):
        side, first = first, first + 1
    if not names or not all(names[first : first + 2]):
        return Layout(rows, first, side) if last > first else None
    return Layout(rows, first, side, header, names)


def _is_row(line: CutLine, last: CutLine) -> bool:
    if len(line.numbered()) > 1:
        return True
    return is_number(line.lead()) and len(line.cells) == len(last.cells) and not line.spaced


def _names_over(header: CutLine, rows: Sequence[CutLine], first: int, last: int) -> list[str]:
    """A line's cells over the columns, or nothing if it is a title."""
    if header.spaced:
        has_one_number = len(header.numbered()) == 1 and len(header.spaced.split()) == 2  # As "Fold 3" has.
        if has_one_number or _TITLE.search(header.spaced.strip()):
            return []
        ways = phrasings(header.spaced, [])
        widths = (last + 1 - first, last + 1, last) if len(rows) == last else (last + 1 - first, last + 1)
        fitting = [names for width in widths for names in ways if len(names) == width]
        return ending_at(fitting[0], len(fitting[0]), last + 1) if fitting else []
    if header.at(0) and len(header.cells) == last == len(rows[0].cells) - 1 and (first or len(rows) == last):
        return ["", *header.cells]
    return header.cells if len(header.cells) > max(first, 1) else []


def _lacks_corner(line: CutLine, below: CutLine) -> bool:
    """Whether a line has nothing over the label of the row below it."""
    if line.spaced:
        return is_number(line.at(0)) and not is_number(below.at(0))
    first = line.numbered()[0]
    return not any(line.cells[:first]) and any(below.cells[:first])


def _is_numbered_header(rows: Sequence[CutLine]) -> bool:
    """Whether the first line's numbers are the names of classes."""
    line, below = rows[:2]
    numbers = [line.at(place) for place in line.numbered()]
    if len(rows) < 3 or len(set(numbers)) < len(numbers):
        return False
    if _lacks_corner(line, below):
        return True
    full = [row for row in rows[1:] if len(row.numbered()) >= len(numbers)]
    return counts_up(numbers) and len(full) == len(numbers)


def _is_numbered_side(rows: Sequence[CutLine], names: Sequence[str], first: int, last: int) -> bool:
    """Whether the first column's numbers are the names of classes."""
    corner, name = [*names[first:], "", ""][:2]
    numbers = list(takewhile(is_number, (row.at(first) for row in rows)))
    if name and (not corner or (name in numbers and not is_number(corner) and counts_up(sorted(numbers)))):
        return True
    return len(numbers) == last - first and bool(names)
