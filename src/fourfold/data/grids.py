"""A ready-made confusion matrix, from a file, a frame or nested lists."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from fourfold.data.amounts import refuse_total
from fourfold.data.coded import MAX_LABELS, Coded, TooManyLabels
from fourfold.data.containers import library
from fourfold.data.roles import ACTUAL, PREDICTED
from fourfold.data.spelling import loosely, spelt
from fourfold.data.sums import CASES
from fourfold.data.tally import Tally
from fourfold.errors import Choice, InputError
from fourfold.numbers import typed
from fourfold.words import quoted

_TOTALS = {"total", "totals", "sum", "all", "grand total", "row total", "column total", "σ"}
_AXIS_WORDS = {
    "actual": r"actual(?:ly)?|truth|true|reference|observed|obs|gold|target|real",
    "predicted": r"pred(?:icted|ictions?)?",
}
_BLANK = ("", "-")
_OTHER = {"actual": "predicted", "predicted": "actual"}


def read_grid(path: Any, sheet: str | None, encoding: str | None) -> list[Sequence[Any]]:
    from fourfold.data.files.delimited import DELIMITERS, parse
    from fourfold.data.files.opening import Kind, opened
    from fourfold.data.files.sheets import ask_for_sheet, sheets

    with opened(path, encoding) as file:
        if file.kind is Kind.WORKBOOK:
            found = {name: cells for name, cells in sheets(file, sheet) if cells}
            if len(found) > 1:
                raise ask_for_sheet("Several sheets hold cells", list(found))
            return [row for cells in found.values() for row in cells]
        if file.kind is not Kind.TEXT:
            raise InputError("a matrix comes as CSV, TSV or Excel. For rows of labels, use evaluate.", "data")
        lines = file.head.strip().splitlines()
        numbered = [line for line in lines if re.search(r"\d\W*$", line)]
        delimiter = next((each for each in DELIMITERS if sum(each in line for line in numbered) > 1), " ")
        with file.text() as text:
            if delimiter == " ":  # As NumPy and R print a matrix.
                return [re.sub(r"[\[\]]", " ", line).split() for line in text]
            return [
                [cell.strip("[] ") if re.fullmatch(r"[\d\[\] ]*", cell) else cell for cell in row]
                for row in parse(text, delimiter)
            ]


def grid_of(table: Any) -> Any:
    """A matrix held in memory, with its labels as a first row and column if it has any."""
    if library(table) == "pandas" and hasattr(table, "columns"):
        # A default index only numbers the rows. Its 0 and 1 are no labels.
        has_side, has_top = (type(axis).__name__ != "RangeIndex" or axis.name for axis in table.axes)
        rows = table.to_numpy(object).tolist()
        if has_side:
            rows = [[name, *row] for name, row in zip(table.index, rows, strict=True)]
        corner = [f"{table.index.name or ''} / {table.columns.name or ''}"] if has_side else []
        return _headed([*corner, *table.columns], rows) if has_top else rows
    if library(table) == "polars" and hasattr(table, "columns"):
        is_named = not all(name.startswith("column_") for name in table.columns)
        return _headed(table.columns, table.rows()) if is_named else table.rows()
    return np.asarray(table) if hasattr(table, "__array__") else table


def _headed(names: Sequence[Any], rows: Sequence[Sequence[Any]]) -> list[Sequence[Any]]:
    """Under a square table's names go rows of the same classes, so that numbers as names are not counts."""
    if len(names) != len(rows):
        return [names, *rows]
    return [["", *names], *([name, *row] for name, row in zip(names, rows, strict=True))]


def tally_grid(grid: Any, rows: str | None, classes: Sequence[str]) -> Tally:
    """The tally of a grid. `rows` says what its rows are, unless it names its axes."""
    if (
        isinstance(grid, np.ndarray)
        and grid.ndim == 2
        and grid.dtype.kind in "iu"
        and grid.size
        and 0 <= grid.min() <= grid.max() <= typed.MAX_COUNT
    ):
        counts, side, top, named = grid.astype(np.int64), None, None, None
    else:
        counts, side, top, named = _parse(grid)
    if rows and named and rows != named:
        raise InputError(
            f"`--rows` says {rows}, but the table's own headings put {named} in the rows. Drop the option.",
            "rows",
        )
    if not (rows or named):
        raise InputError(
            "The table does not say which way round it is, "
            "and swapping its axes swaps precision with recall. "
            "Add `--rows actual` (as scikit-learn prints it) or `--rows predicted` (as R's caret does).",
            "rows",
            [
                Choice(f"Each row is {'an' if axis == 'actual' else 'a'} {axis} class", {"rows": axis})
                for axis in _OTHER
            ],
        )
    if not (side and top):
        names = side or top or list(classes) or [f"class {place + 1}" for place in range(len(counts))]
        if counts.shape != (len(set(names)), len(set(names))):
            raise InputError(
                f"The table has {counts.shape[0]} rows and {counts.shape[1]} "
                f"columns of counts for {len(set(names))} classes. "
                "Give each class one row and one column, or label them all.",
                "classes" if classes else "data",
            )
        side = top = names
    if max(counts.shape) > MAX_LABELS:
        raise TooManyLabels
    refuse_total(counts)
    down, across = counts.nonzero()
    columns = (Coded(side, down), Coded(top, across))
    actual, predicted = columns if (rows or named) == "actual" else columns[::-1]
    return Tally({ACTUAL: actual, PREDICTED: predicted}, {CASES: counts[down, across]})


def _parse(grid: Any) -> tuple[Any, list[str] | None, list[str] | None, str | None]:
    """The counts, the labels down the side and along the top, and what the rows are if the table says."""
    above, body = _split(_tidied(grid))
    header = above[-1] if above and sum(map(bool, above[-1])) > 1 else None
    width = max(map(len, body))
    indent = _indent(body, header, width)
    if not indent and any(len(line) < width for line in body):
        raise InputError("The table's rows differ in length. Give each a count for every class.", "data")
    cells = [line[indent:] + [""] * (width - len(line)) for line in body]
    known = {text: 0 if text in _BLANK else _count(text) for text in set().union(*cells)}
    counts = np.array([[known[cell] for cell in row] for row in cells], np.int64)
    side = [line[indent - 1] if len(line) >= indent else "" for line in body] if indent else None
    top = header[indent - width :] if header else None
    for labels in filter(None, (side, top)):
        if len(set(labels)) < len(labels) or not all(labels) or len(top or cells[0]) != len(cells[0]):
            raise InputError("Each row and column of counts needs a label of its own.", "data")
    counts, side, top = _without_totals(counts, side, top)
    side, down = _without_axis(side)
    top, across = _without_axis(top)
    # An axis may also be named beside its labels, in the corner, or on a line of its own above them.
    corner = re.split(r"[\\/|]", " ".join(header[: indent - width]) if header else "")
    down = (
        down or _axis_in(corner[0]) or (_axis_in(" ".join(line[0] for line in body)) if indent > 1 else None)
    )
    across = across or (_axis_in(corner[-1]) if len(corner) > 1 else None)
    if header and len(above) > 1 and not above[-2][0]:
        across = across or _axis_in(" ".join(above[-2]))
    return counts, side, top, None if down == across else down or _OTHER[across or ""]


def _tidied(grid: Any) -> list[list[str]]:
    """The cells as text, without margins, blank lines, rules, or notes under the table."""
    try:
        lines = [[cell.strip() if isinstance(cell, str) else spelt(cell) for cell in row] for row in grid]
    except TypeError:
        raise InputError("A matrix is a list of rows, each a list of counts.", "data") from None
    lines = [line for line in lines if "".join(line).strip("-:=")]
    while lines and sum(map(bool, lines[-1])) == 1 and not any(map(_is_number, lines[-1])):
        lines.pop()
    filled = [
        [place for place, cell in enumerate(line) if cell] for line in lines if sum(map(bool, line)) > 1
    ]
    start, stop = (
        min((each[0] for each in filled), default=0),
        max((each[-1] for each in filled), default=0) + 1,
    )
    return [line[start:stop] or [""] for line in lines]


def _split(lines: list[list[str]]) -> tuple[list[list[str]], list[list[str]]]:
    """The lines above the counts, and the lines of counts."""

    def holds_counts(line: Sequence[str]) -> bool:
        rest = line[_first_number(line) :]
        return (bool(rest) or set(line[1:]) == {"-"}) and all(
            cell in _BLANK or _is_number(cell) for cell in rest
        )

    start = len(lines)
    while start and holds_counts(lines[start - 1]):
        start -= 1
    above, body = lines[:start], lines[start:]
    if not body or any(holds_counts(line) and sum(map(_is_number, line)) > 1 for line in above):
        raise InputError(
            "No single table of counts was found. It needs a row and a column for each class.", "data"
        )
    # Classes may be numbers too. Their header then lacks a count in its corner, and lacks a label there
    # unless the rows below are labelled by numbers.
    first, has_header = body[0], above and sum(map(bool, above[-1])) > 1
    if len(body) > 1 and not has_header and not _is_number(first[0]):
        is_corner = not any(first[: _first_number(first)]) or _is_number(body[1][0])
        if is_corner or (
            _OTHER.keys() & {_axis_in(part) for part in first[0].split()} and len(body) == len(first)
        ):
            return [*above, first], body[1:]
    return above, body


def _indent(body: Sequence[Sequence[str]], header: Sequence[str] | None, width: int) -> int:
    """How many labels lead each line of counts."""
    words = max(
        (place + 1 for line in body for place in range(_first_number(line)) if line[place] not in _BLANK),
        default=0,
    )
    if header is None:
        return words
    blank = next(place for place, cell in enumerate(header) if cell)
    has_corner = width == len(body) + 1 or {line[0] for line in body} <= set(header[1:])
    return max(words, blank + max(width - len(header), 0), int(has_corner))


def _is_number(cell: str) -> bool:
    return cell.isdecimal() or re.fullmatch(r"[-+]?[\d.,' ]*\d(?:[eE][-+]?\d+)?", cell) is not None


def _first_number(line: Sequence[str]) -> int:
    return next((place for place, cell in enumerate(line) if _is_number(cell)), len(line))


def _count(text: str) -> int:
    try:
        return typed.count(text, "data")
    except InputError as error:
        raise InputError(error.message.replace("`--data`", "In the matrix"), "data") from None


def _without_totals(
    counts: Any, side: list[str] | None, top: list[str] | None
) -> tuple[Any, list[str] | None, list[str] | None]:
    """Drop a last row or column of totals, after checking that it adds up."""
    for _ in range(2):
        adds_up = len(counts) > 2 and np.array_equal(counts[:-1].sum(axis=0), counts[-1])
        if side and loosely(side[-1]) in _TOTALS:
            if adds_up or (len(counts) == 2 and np.array_equal(counts[0], counts[1])):
                counts, side = counts[:-1], side[:-1]
            elif loosely(side[-1]) != "all":
                raise InputError(
                    f"The {quoted(side[-1])} line is not the sum of the others. Mend it, or remove it.",
                    "data",
                )
        counts, side, top = counts.T, top, side
    if not side and not top and min(counts.shape) > 2:
        by_row, by_column = (np.array_equal(each[:-1].sum(axis=0), each[-1]) for each in (counts, counts.T))
        if by_row and by_column and counts.all():
            raise InputError(
                "The last row and column are the sums of the others. Label them Total, or remove them.",
                "data",
            )
    return counts, side, top


def _without_axis(labels: list[str] | None) -> tuple[list[str] | None, str | None]:
    """Labels such as "Actual: yes" as "yes", and the axis that they all name."""
    for axis, words in _AXIS_WORDS.items():
        for pattern in (rf"(?:{words})(?:[\s:=_]+)(.+)", rf"(.+?)[\s_]*[\s_(](?:{words})\)?"):
            found = [
                match[1] for label in labels or () if (match := re.fullmatch(pattern, label, re.IGNORECASE))
            ]
            if labels and len(found) == len(labels):
                return found, axis
    return labels, None


def _axis_in(text: str) -> str | None:
    found = [
        axis
        for axis, words in _AXIS_WORDS.items()
        if re.search(rf"\b(?:{words})\b", text.replace("_", " "), re.IGNORECASE)
    ]
    return found[0] if len(found) == 1 else None
