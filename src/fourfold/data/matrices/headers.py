"""The layout of a table whose header and rows share labels."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fourfold.data.matrices.cells import CutLine, counts_up, is_number, is_share, value_of
from fourfold.data.matrices.names import ROLE, key_of, matched, role_in, shared
from fourfold.data.matrices.text import words_of

REACH = 3
"""How many lines from the first with a number a header may be."""
_PROBE = 40


class Layout(NamedTuple):
    """`names` are the header's cells, each over its column. The counts begin in column `start`."""

    rows: Sequence[CutLine]
    start: int
    side: int | None = None
    header: CutLine | None = None
    names: list[str] = []  # noqa: RUF012 - a tuple's default, never changed.


def by_labels(above: Sequence[CutLine], numbered: Sequence[CutLine]) -> Layout | None:
    """The layout in which a header, perhaps among the lines above, shares most labels with the rows."""
    lines = [*above, *numbered]
    start, stop = len(lines) - len(numbered), len(lines)
    best, most = None, 0
    for place in range(min(start + REACH, stop - 1)):
        rows = lines[max(place + 1, start) : stop]
        for layout in _headed_by(lines[place], rows):
            size = _agreement(layout)
            is_nearer = size == most and place < start and best and best.header is not layout.header
            if size > most or is_nearer:
                best, most = layout, size
    return best


def _agreement(layout: Layout) -> int:
    """How many classes the header shares with the first rows."""
    side = [row.at(layout.side or 0) for row in layout.rows[:_PROBE]]
    first = layout.rows[0]
    top = layout.names[layout.start : first.numbered()[-1] + 1 if first.spaced else None]
    size = len(shared(*matched(side, top)))
    if _are_counts(side, layout.rows, size):
        return 0
    if size != 1:
        return size
    # One is enough only where an axis has one class, as when a model always gives the same answer.
    corner = " ".join(layout.names[: layout.start]).strip()
    is_thin = len(side) == 1 or first.numbered()[-1] == layout.start
    is_row = bool(layout.header and role_in(first.lead()) and layout.header.lead() == first.lead())
    return int(is_thin and not is_row and (not corner or any(role_in(word) for word in corner.split())))


def _are_counts(side: Sequence[str], rows: Sequence[CutLine], agreeing: int) -> bool:
    """Whether numbers that follow the rows' names are no codes for them, though some match the header."""
    names = {row.lead() for row in rows[:2] if not is_number(row.lead())}
    numbers = [value_of(label) for label in side if is_number(label)]
    are_codes = agreeing >= len(numbers) or (agreeing > 1 and numbers == sorted(set(numbers)))
    return len(names) > 1 and is_number(side[0]) and not are_codes


def _headed_by(header: CutLine, rows: Sequence[CutLine]) -> Iterator[Layout]:
    """Each way in which a line could be the header of some rows."""
    for side, start in _label_columns(rows):
        labels = [row.at(side) for row in rows[:_PROBE]]
        if is_number(labels[0]) and _is_another_row(header, rows[0]):
            continue
        for names in _placings(header, rows, start, labels):
            # A line with a number over the labels is a row of counts that happen to look like them.
            if not (side < len(names) and is_number(names[side])):
                yield Layout(rows, start, side, header, names)


def _is_another_row(header: CutLine, row: CutLine) -> bool:
    """Whether a line has too many numbers to head a row whose label is a number too."""
    if header.spaced or is_number(header.at(0)):
        return len(header.numbered()) >= len(row.numbered())
    return False


def _label_columns(rows: Sequence[CutLine]) -> Iterator[tuple[int, int]]:
    """Each column that could hold the labels, with the column in which the counts would start."""
    first = first_count(rows)
    for side in reversed(range(first)):
        yield side, first
        if side + 1 < first:  # The first columns of counts may be blank or spoilt.
            yield side, side + 1
    if not rows[0].spaced and counts_up([row.at(first) for row in rows]):  # The rows may be numbered as well.
        yield first + 1, first + 2
    yield first, first + 1
    after = rows[0].numbered()[-1] + 1
    if rows[0].at(after):
        yield after, first


def first_count(rows: Sequence[CutLine]) -> int:
    """The first column with a number. Beside a plus sign, a dash is a label and no zero."""
    first = min(row.numbered()[0] for row in rows[:2])
    if any(row.at(first) == "+" for row in rows[:2]):
        return first + 1
    if rows[0].spaced:
        return first
    # Earlier columns may be blank in the first rows, and have counts in later ones.
    while first > 0 and not any(row.at(first - 1) for row in rows[:2]):
        if not any(is_number(row.at(first - 1)) for row in rows):
            break
        first -= 1
    return first


def _placings(
    header: CutLine, rows: Sequence[CutLine], start: int, labels: Sequence[str]
) -> Iterator[list[str]]:
    """The ways to set a header's cells over the columns."""
    stop = max(row.numbered()[-1] for row in rows[:2]) + 1
    if not header.spaced:
        moved = [""] * start + header.cells
        lacks_corner = header.at(0) and len(moved) <= max(len(row.cells) for row in rows[:2])
        if lacks_corner and key_of(header.at(0)) in map(key_of, labels):
            yield moved
        yield header.cells
        if lacks_corner:
            yield moved
        return
    # The last columns may go unnamed if they are totals or figures.
    ends = [stop - 1, stop] if _ends_in_margin(rows[:2], start, stop) else [stop]
    for names in phrasings(header.spaced, labels):
        placings = [
            ending_at(names, length, end)
            for end in ends
            for length in range(len(names), end - start - 1, -1)[:_PROBE]
        ]
        yield from (each for each in placings if start < len(each))


def ending_at(names: list[str], length: int, end: int) -> list[str]:
    """The names, moved so that the first `length` of them end at column `end`."""
    if length <= end:
        return [""] * (end - length) + names
    spare = length - end + 1
    return [" ".join(names[:spare]), *names[spare:]]


def _ends_in_margin(rows: Sequence[CutLine], start: int, stop: int) -> bool:
    if any(is_share(row.at(stop - 1)) for row in rows):
        return True
    return all(sum(map(value_of, row.cells[start : stop - 1])) == value_of(row.at(stop - 1)) for row in rows)


def phrasings(text: str, labels: Sequence[str]) -> list[list[str]]:
    """The ways to part a line of words into names, some of which may hold spaces."""
    phrases = sorted((label for label in labels if " " in label), key=len, reverse=True)
    name = "|".join([*(rf"{re.escape(phrase)}(?!\S)" for phrase in phrases), r"[^\s|]+"])
    ways = [
        [name for name in re.split(r"\s*[\t|]\s*|\s{2,}", text.strip()) if name],
        re.findall(name, text) if phrases else words_of(text),
        re.findall(rf"(?:(?:{ROLE})[:.]? )?(?:{name})", text, re.IGNORECASE),
    ]
    return [way for place, way in enumerate(ways) if way not in ways[:place]]
