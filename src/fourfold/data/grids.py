"""A ready-made confusion matrix, from a file, a frame or nested lists."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from fourfold.data.coded import MAX_LABELS, Coded, TooManyLabels, library
from fourfold.data.counting import Tally
from fourfold.data.spelling import loosely, spelt
from fourfold.errors import Choice, InputError
from fourfold.numbers import typed
from fourfold.words import quoted

_TOTALS = {"total", "totals", "sum", "all", "grand total", "row total", "column total", "σ"}
_AXIS_WORDS = {
    "actual": r"actual(?:ly)?|truth|true|reference|observed|obs|gold|target|real",
    "predicted": r"pred(?:icted|ictions?)?",
}
_OTHER = {"actual": "predicted", "predicted": "actual"}


def read_grid(path: Any, sheet: str | None, encoding: str | None) -> list[Sequence[Any]]:
    from fourfold.data.files.delimited import DELIMITERS, parse
    from fourfold.data.files.opening import Kind, opened
    from fourfold.data.files.workbook import ask_for_sheet, sheets

    with opened(path, encoding) as file:
        if file.kind is Kind.WORKBOOK:
            found = {name: cells for name, cells in sheets(file, sheet) if cells}
            if len(found) > 1:
                raise ask_for_sheet("Several sheets hold cells", list(found))
            return next(iter(found.values()), [])
        if file.kind is not Kind.TEXT:
            raise InputError("a matrix comes as CSV, TSV or Excel. For rows of labels, use evaluate.", "data")
        lines = file.head.strip().splitlines()
        delimiter = next(
            (each for each in DELIMITERS if sum(each in line for line in lines) > len(lines) / 2), " "
        )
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
        if type(table.columns).__name__ == type(table.index).__name__ == "RangeIndex":
            return table.to_numpy()
        corner = f"{table.index.name or ''} / {table.columns.name or ''}"
        if type(table.index).__name__ == "RangeIndex" and len(table.columns) > len(table):
            return [list(table.columns), *table.to_numpy(object).tolist()]
        return [
            [corner, *table.columns],
            *([name, *row] for name, row in zip(table.index, table.to_numpy().tolist(), strict=True)),
        ]
    if library(table) == "polars":
        is_labelled = not table.dtypes[0].is_numeric()
        return [table.columns, *table.rows()] if is_labelled else table.to_numpy()
    return np.asarray(table) if hasattr(table, "__array__") else table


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
            "The table does not say which way round it is, and swapping its axes swaps precision with recall. "
            "Add `--rows actual` (as scikit-learn prints it) or `--rows predicted` (as R's caret does).",
            "rows",
            [
                Choice(f"Each row is {'an' if axis == 'actual' else 'a'} {axis} class", {"rows": axis})
                for axis in _OTHER
            ],
        )
    if not (side and top):
        names = side or top or list(classes) or [f"class {place + 1}" for place in range(len(counts))]
        if counts.shape != (len(names), len(names)):
            raise InputError(
                f"The table has {counts.shape[0]} rows and {counts.shape[1]} columns of counts for {len(names)} classes. "
                "Give each class one row and one column, or label them all.",
                "classes" if classes else "data",
            )
        side = top = names
    if max(counts.shape) > MAX_LABELS:
        raise TooManyLabels
    if counts.sum(dtype=float) > 4 * typed.MAX_COUNT:
        raise InputError("The counts add up to more than 4 × 10^15, which is the limit.", "data")
    down, across = counts.nonzero()
    columns = (Coded(side, down), Coded(top, across))
    return Tally(columns if (rows or named) == "actual" else columns[::-1], counts[down, across])


def _parse(grid: Any) -> tuple[Any, list[str] | None, list[str] | None, str | None]:
    """The counts, the labels down the side and along the top, and what the rows are if the table says."""
    try:
        lines = [[spelt(cell) if not isinstance(cell, str) else cell.strip() for cell in row] for row in grid]
    except TypeError:
        raise InputError("A matrix is a list of rows, each a list of counts.", "data") from None
    lines = [line for line in lines if any(line)]
    width = max((place + 1 for line in lines for place, cell in enumerate(line) if cell), default=0)
    margin = min((next(place for place, cell in enumerate(line) if cell) for line in lines), default=0)
    lines = [line[margin:width] for line in lines]
    while (
        lines and not any(map(_is_number, lines[-1][1:])) and len(lines) > 1 and not _is_number(lines[-1][0])
    ):
        lines.pop()  # A note under the table.
    above, body, indent = _split(lines)
    wide = max(map(len, body)) - indent
    if any(len(line) != len(body[0]) for line in body if not indent):
        raise InputError("The table's rows differ in length. Give each a count for every class.", "data")
    cells = [line[indent:] + [""] * (wide + indent - len(line)) for line in body]
    known = {
        text: typed.count(text, "data") if text not in ("", "-") else 0
        for text in {cell for row in cells for cell in row}
    }
    counts = np.array([[known[cell] for cell in row] for row in cells], np.int64)
    side = [line[indent - 1] for line in body] if indent else None
    top = above[-1][-wide:] if above and sum(map(bool, above[-1][-wide:])) == wide else None
    headings = above[:-1] if top else above
    corner = " ".join(above[-1][:-wide]) if top else ""
    counts, side, top = _without_totals(counts, side, top)
    side, down = _without_axis(side)
    top, across = _without_axis(top)
    down = down or _axis_in(" ".join(line[0] for line in body) if indent > 1 else "")
    if top and headings and not headings[-1][0]:
        across = across or _axis_in(" ".join(headings[-1]))
    parts = re.split(r"[\\/|]", corner)
    down = down or (_axis_in(parts[0]) if len(parts) <= 2 else None)
    across = across or (_axis_in(parts[1]) if len(parts) == 2 else None)
    for labels in filter(None, (side, top)):
        if len(set(labels)) < len(labels) or not all(labels):
            raise InputError("Each row and column of the table needs a label of its own.", "data")
    return counts, side, top, None if down == across else down or _OTHER[across or ""]


def _is_number(cell: str) -> bool:
    return re.fullmatch(r"[-+]?[\d.,' ]*\d(?:[eE][-+]?\d+)?", cell) is not None


def _split(lines: list[list[str]]) -> tuple[list[list[str]], list[list[str]], int]:
    """The lines above the counts, the lines of counts, and how many labels lead each of those."""

    def first_number(line: Sequence[str]) -> int:
        return next((place for place, cell in enumerate(line) if _is_number(cell)), len(line))

    def holds_counts(line: Sequence[str]) -> bool:
        rest = line[first_number(line) :]
        return len(line) > 1 and bool(rest) and all(_is_number(cell) or cell in ("", "-") for cell in rest)

    start = len(lines)
    while start and holds_counts(lines[start - 1]):
        start -= 1
    above, body = lines[:start], lines[start:]
    if not body or (above and sum(map(_is_number, above[-1])) > 1 and not loosely(above[-1][-1]) in _TOTALS):
        raise InputError(
            "No table of counts was found. It needs a row and a column of whole numbers for each class.",
            "data",
        )
    # Classes may be numbers too. Their heading then has no count in its corner, and names the rows below it.
    heading = [cell for cell in body[0][first_number(body[0]) :] if cell]
    below = [line[0].rpartition(" ")[2] if line[0] else line[1] for line in body[1:]]
    has_corner = not _is_number(body[0][0]) or len(body[0]) < len(body[-1])
    if (
        len(body) > 1
        and has_corner
        and (not body[0][0] and first_number(body[0]) == 1 and not above or any(map(_is_number, below)))
    ):
        if heading:
            above, body = [*above, body[0]], body[1:]
    indent = max(
        next((place + 1 for place in reversed(range(first_number(line))) if line[place]), 0) for line in body
    )
    labels = [cell for cell in above[-1] if cell] if above else []
    if (
        not indent
        and len(labels) > 1
        and len(body[0]) > len(body) - 1
        and {line[0] for line in body} & {*labels}
    ):
        indent = int(len(body[0]) > len(labels) or not _is_number(labels[0]) or not above[-1][0])
    return above, body, indent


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
