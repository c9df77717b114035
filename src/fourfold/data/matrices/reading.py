"""Reading a matrix from start to finish, and accounting for each line."""

import os
from collections.abc import Container, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fourfold.data.amounts import refuse_total
from fourfold.data.coded import Array, Coded
from fourfold.data.files.opening import opened
from fourfold.data.matrices import axes, lookalikes
from fourfold.data.matrices.blocks import Block
from fourfold.data.matrices.choosing import (
    are_copies,
    ask_which,
    best_blocks,
    refuse_abridged,
    refuse_parted_rows,
)
from fourfold.data.matrices.containers import rows_of
from fourfold.data.matrices.counts import (
    blank_notes,
    percentage_notes,
    refuse_non_counts,
    refuse_normalised,
    values_of,
)
from fourfold.data.matrices.figures import doubt_strays, set_figures_aside
from fourfold.data.matrices.margins import COLUMNS, ROWS, Margins, Strip, settle
from fourfold.data.matrices.sources import Page, contents, page_of
from fourfold.data.matrices.totals import TOTALS, ends_in_totals, set_totals_aside
from fourfold.errors import InputError
from fourfold.numbers.typed import MAX_COUNT
from fourfold.words import joined


class Matrix(NamedTuple):
    """`counts[i]` cases have the i-th actual and predicted labels. `skipped` pairs a line with why."""

    actual: Coded
    predicted: Coded
    counts: Array
    file: str | None = None
    sheet: str | None = None
    header_line: int | None = None
    skipped: Sequence[tuple[int, str]] = ()
    notes: Sequence[str] = ()


class _Hints(NamedTuple):
    """What the caller says of the table."""

    rows: str | None
    classes: Sequence[str]
    total: int | None
    decimal: str | None


def read_matrix(
    table: Any,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    skip: Container[int] = (),
    rows: str | None = None,
    classes: Sequence[str] = (),
    total: int | None = None,
) -> Matrix:
    """The matrix at a path, or in a frame, an array, a dictionary or nested lists.

    `rows` says what the rows are, `classes` names unlabelled ones, and `total` is the number of cases.
    """
    hints = _Hints(rows, classes, total, decimal)
    if not isinstance(table, str | os.PathLike):
        return _read_rows(rows_of(table), skip, hints)
    with opened(table, encoding) as file:
        found = contents(file, sheet, delimiter, skip)
        matrix = _read_page(found, hints) if isinstance(found, Page) else _read_rows(found, skip, hints)
    return matrix._replace(file="standard input" if table == "-" else Path(table).name)


def _read_rows(rows: Any, skip: Container[int], hints: _Hints) -> Matrix:
    if isinstance(rows, np.ndarray):
        if rows.ndim != 2:
            raise InputError(
                f"A matrix has two axes, and this array has {rows.ndim}. For arrays of labels, use evaluate.",
                "data",
            )
        if _is_plain(rows) and hints.total in (None, rows.sum()):
            return _read_plain(rows.astype(np.int64), hints)
        rows = rows.tolist()
    return _read_page(page_of(rows, skip), hints)._replace(header_line=None)


def _is_plain(array: Array) -> bool:
    """Whether an array holds counts and nothing else, so that its cells need not be read one by one."""
    if array.dtype.kind not in "iuf" or not array.size:
        return False
    values = array.astype(float)
    are_counts = ((values >= 0) & (values <= MAX_COUNT) & (values == values.round())).all()
    return bool(are_counts) and not ends_in_totals(values)


def _read_plain(counts: Array, hints: _Hints) -> Matrix:
    names = axes.square_labels(counts.shape, (), hints.classes)
    notes = percentage_notes(counts) if hints.total is None else []
    if not hints.rows:
        raise axes.ask_for_rows()
    return _matrix_of(counts, names, names, hints.rows)._replace(notes=notes)


def _matrix_of(counts: Array, side: Sequence[str], top: Sequence[str], role_of_rows: str) -> Matrix:
    refuse_total(counts)
    down, across = counts.nonzero()
    rows, columns = Coded(side, down), Coded(top, across)
    if role_of_rows == "actual":
        return Matrix(rows, columns, counts[down, across])
    return Matrix(columns, rows, counts[down, across])


def _read_page(page: Page, hints: _Hints) -> Matrix:
    blocks = best_blocks(page.cuttings)
    if not any(len(block.classes) > 1 for block in blocks):
        for lines in page.cuttings:
            filled = [line for line in lines if any(line.cells)]
            lookalikes.refuse_rows_of_labels(filled)
            if cells := lookalikes.four_counts(filled):
                return _read_rows(cells, (), hints._replace(rows=None))._replace(sheet=page.sheet)
    if not any(block.is_matrix_like and block.holds_counts for block in blocks):
        for lines in page.cuttings:
            lookalikes.refuse_report("\n".join(" ".join(line.cells) for line in lines))
    if not blocks:
        raise InputError("No table of counts was found. It needs a row and a column for each class.", "data")
    for block in blocks:
        refuse_abridged(block)
    if not are_copies(blocks):
        raise ask_which([block.span for block in blocks], "tables of counts")
    return _read_block(blocks[0], page, hints)


def _read_block(block: Block, page: Page, hints: _Hints) -> Matrix:
    refuse_parted_rows(block)
    margins = Margins(block, values_of(block, hints.decimal))
    if not block.holds_counts or len(block.rows) == len(block.places) != len(block.side):
        refuse_normalised(margins.values)
    set_figures_aside(margins)
    set_totals_aside(margins)
    if not all(map(margins.kept, (ROWS, COLUMNS))):
        raise InputError("The table holds only totals and figures. It needs a count in each cell.", "data")
    doubt_strays(margins)
    refuse_normalised(margins.counts())
    refuse_non_counts(block, margins.kept(ROWS), margins.kept(COLUMNS), hints.decimal)
    settle(margins, hints.total)
    refuse_non_counts(block, margins.kept(ROWS), margins.kept(COLUMNS), hints.decimal)
    counts = margins.counts().astype(np.int64)
    side, top = axes.class_labels(margins, hints.classes)
    is_confirmed = hints.total is not None or TOTALS in margins.aside.values()
    notes = blank_notes(
        block, margins.kept(ROWS), margins.kept(COLUMNS), None if is_confirmed else counts.sum()
    )
    if hints.total is None:
        notes += percentage_notes(counts)
    role, guesses = axes.role_of_rows(margins, hints.rows)
    header = block.layout.header
    return _matrix_of(counts, side, top, role)._replace(
        sheet=page.sheet,
        header_line=header.number if header else None,
        skipped=_skipped(margins, page),
        notes=[*_column_notes(margins), *notes, *guesses],
    )


def _skipped(margins: Margins, page: Page) -> list[tuple[int, str]]:
    block = margins.block
    whys = {line.number: "a heading" for line in block.lines if line.number < block.rows[0].number}
    whys |= {line.number: "below the table" for line in block.below}
    whys |= {row.number: margins.aside.get(Strip(ROWS, place), "") for place, row in enumerate(block.rows)}
    whys |= dict.fromkeys(page.skipped, "as asked")
    if block.layout.header:
        del whys[block.layout.header.number]
    return sorted((number, why) for number, why in whys.items() if why)


def _column_notes(margins: Margins) -> list[str]:
    columns = sorted((strip, what) for strip, what in margins.aside.items() if strip.axis == COLUMNS)
    named = [f"{margins.name(strip)} ({what})" for strip, what in columns]
    return [f"Left out {joined(named)}."] if named else []
