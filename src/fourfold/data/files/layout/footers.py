"""The last rows of a table, which may be a summary of the rest though none is headed as a total."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import takewhile

from fourfold.data.files.candidates import Line
from fourfold.data.files.layout.cells import filled_places, is_comment, is_filled, is_text
from fourfold.data.files.layout.running import Running, numbers_in
from fourfold.data.files.layout.totals import is_statistic
from fourfold.numbers.typed import Mark
from fourfold.spelling import spelt

_LONGEST = 30
_FEWEST_ABOVE = 3


def notes(rows: Sequence[Line], breaks: Collection[int]) -> list[Line]:
    """Lines of one text that occurs nowhere else, from one that is a comment or follows a break."""
    table, foot = _parted(rows, _is_one_text)
    if not foot or not table or len(rows[0].cells) == 1:
        return []
    seen = {cell for row in table for cell in row.cells}
    for place, line in enumerate(foot):
        is_apart = line.number - 1 in breaks or is_comment(line.cells)
        if is_apart and not any(each.cells[filled_places(each.cells)[0]] in seen for each in foot[place:]):
            return list(foot[place:])
    return []


def set_apart(
    rows: Sequence[Line], blank_lines: Collection[int], used: Sequence[int], labels: Sequence[int]
) -> Sequence[Line]:
    """The rows after the only gap, if each leaves a column in use empty or has a new label."""
    starts = [place for place, row in enumerate(rows) if place and row.number - 1 in blank_lines]
    if not starts:
        return []
    table, foot = rows[: starts[0]], rows[starts[0] :]
    if len(table) < _FEWEST_ABOVE or len(foot) > _LONGEST:
        return []
    seen = {spelt(row.cells[at]) for row in table for at in labels}
    for row in foot:
        is_full = set(filled_places(row.cells)).issuperset(used)
        if is_full and seen.issuperset(spelt(row.cells[at]) for at in labels):
            return []
    return foot


def statistics(rows: Sequence[Line]) -> Sequence[Line]:
    """Rows headed SD, Median or the like, unless such words head rows further up too."""
    table, foot = _parted(rows, is_statistic)
    return foot if len(table) >= _FEWEST_ABOVE and not any(map(is_statistic, table)) else []


def with_a_mean(
    rows: Sequence[Line], every_row: Iterable[Line], marks: Mapping[int, Mark | None]
) -> Sequence[Line]:
    """Rows with no number in their name, under rows that all have one, if one of them holds the means.

    `marks` has the columns of numbers. `every_row` is gone through only if there are such rows.
    """
    table, foot = _parted(rows, lambda row: not _is_numbered(row))
    if not foot or len(foot) > _LONGEST or len(table) < _FEWEST_ABOVE or not all(map(_is_numbered, table)):
        return []
    sums = Running()
    for row in takewhile(lambda row: row.number < foot[0].number, every_row):
        sums.add(numbers_in(row, marks, marks))
    for row in foot:
        numbers = numbers_in(row, marks, marks)
        if numbers and len(sums.fitting(numbers, is_mean=True)) == len(numbers):
            return foot
    return []


def margins(rows: Sequence[Line], labels: Sequence[int], count: int) -> Sequence[Line]:
    """In a table of counts, the rows with the last one's label, if its count is the sum of all the others."""
    own = {spelt(row.cells[at]) for row in rows[-1:] for at in labels if is_filled(row.cells[at])}
    if len(own) != 1:
        return []
    found, sums = [], Running()
    for row in rows:
        if own.isdisjoint(spelt(row.cells[at]) for at in labels):
            sums.add(numbers_in(row, [count], {}))
        else:
            found.append(row)
    is_sum = sums.exact(numbers_in(rows[-1], [count], {}), is_mean=False)
    return found if is_sum and sums.rows >= _FEWEST_ABOVE else []


def _parted(
    rows: Sequence[Line], is_of_foot: Callable[[Line], bool]
) -> tuple[Sequence[Line], Sequence[Line]]:
    start = len(rows) - len(list(takewhile(is_of_foot, reversed(rows))))
    return rows[:start], rows[start:]


def _is_one_text(line: Line) -> bool:
    places = filled_places(line.cells)
    return len(places) == 1 and is_text(line.cells[places[0]])


def _is_numbered(row: Line) -> bool:
    return any(map(str.isdigit, spelt(row.cells[0])))
