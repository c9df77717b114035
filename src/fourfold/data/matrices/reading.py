"""Reading a matrix from start to finish, and accounting for each line."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fourfold.data.amounts import refuse_total
from fourfold.data.coded import Array, Coded
from fourfold.data.files.opening import name_of, opened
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
from fourfold.data.receipt import Receipt, Skipped
from fourfold.data.roles import ACTUAL, PREDICTED
from fourfold.data.sums import CASES
from fourfold.data.tally import Tally
from fourfold.errors import InputError
from fourfold.numbers.typed import MAX_COUNT
from fourfold.options import Options
from fourfold.words import joined


class Matrix(NamedTuple):
    """The cases with each pair of labels, and what was read to find them."""

    tally: Tally
    receipt: Receipt

    def with_receipt(self, **facts: Any) -> Matrix:
        return Matrix(self.tally, self.receipt._replace(**facts))


def read_matrix(table: Any, options: Options) -> Matrix:
    """The matrix at a path, or in a frame, an array, a dictionary or nested lists."""
    if not isinstance(table, str | os.PathLike):
        return _read_rows(rows_of(table, options.sheet), options).with_receipt(columns={})
    with opened(table, options.encoding) as file:
        found = contents(file, options)
        matrix = _read_page(found, options) if isinstance(found, Page) else _read_rows(found, options)
    return matrix.with_receipt(file=name_of(table))


def _read_rows(rows: Any, options: Options) -> Matrix:
    if isinstance(rows, np.ndarray):
        if rows.ndim != 2:
            raise InputError(
                f"A matrix has two axes, and this array has {rows.ndim}. For arrays of labels, use evaluate.",
                "data",
            )
        if _is_plain(rows) and options.total in (None, rows.sum()):
            return _read_plain(rows.astype(np.int64), options)
        rows = rows.tolist()
    return _read_page(page_of(rows, options), options).with_receipt(header_line=None)


def _is_plain(array: Array) -> bool:
    """Whether an array holds counts and nothing else, so that its cells need not be read one by one."""
    if array.dtype.kind not in "iuf" or not array.size:
        return False
    values = array.astype(float)
    are_counts = ((values >= 0) & (values <= MAX_COUNT) & (values == values.round())).all()
    return bool(are_counts) and not ends_in_totals(values)


def _read_plain(counts: Array, options: Options) -> Matrix:
    names = axes.square_labels(counts.shape, (), options.classes)
    notes = percentage_notes(counts) if options.total is None else []
    if not options.rows:
        raise axes.ask_for_rows()
    return _matrix_of(counts, names, names, options.rows).with_receipt(notes=tuple(notes))


def _matrix_of(counts: Array, side: Sequence[str], top: Sequence[str], role_of_rows: str) -> Matrix:
    refuse_total(counts)
    down, across = counts.nonzero()
    roles = (ACTUAL, PREDICTED) if role_of_rows == "actual" else (PREDICTED, ACTUAL)
    keys = dict(zip(roles, (Coded(side, down), Coded(top, across)), strict=True))
    tally = Tally({role: keys[role] for role in (ACTUAL, PREDICTED)}, {CASES: counts[down, across]})
    return Matrix(tally, Receipt(dict(zip(roles, ("rows", "columns"), strict=True)), rows=len(counts)))


def _read_page(page: Page, options: Options) -> Matrix:
    blocks = best_blocks(page.cuttings)
    if not any(len(block.classes) > 1 for block in blocks):
        for lines in page.cuttings:
            filled = [line for line in lines if any(line.cells)]
            lookalikes.refuse_rows_of_labels(filled)
            if cells := lookalikes.four_counts(filled):
                return _read_four_counts(cells, options).with_receipt(sheet=page.sheet)
    if not any(block.is_matrix_like and block.holds_counts for block in blocks):
        for lines in page.cuttings:
            lookalikes.refuse_report("\n".join(" ".join(line.cells) for line in lines))
    if not blocks:
        raise InputError("No table of counts was found. It needs a row and a column for each class.", "data")
    for block in blocks:
        refuse_abridged(block)
    if not are_copies(blocks):
        raise ask_which([block.span for block in blocks], "tables of counts")
    return _read_block(blocks[0], page, options)


def _read_four_counts(cells: list[list[str]], options: Options) -> Matrix:
    """Named counts have no rows or lines for an option to describe."""
    return _read_rows(cells, options.but(rows=None, skip=None)).with_receipt(columns={}, rows=None)


def _read_block(block: Block, page: Page, options: Options) -> Matrix:
    refuse_parted_rows(block)
    margins = Margins(block, values_of(block, options.decimal))
    if not block.holds_counts or len(block.rows) == len(block.places) != len(block.side):
        refuse_normalised(margins.values)
    set_figures_aside(margins)
    set_totals_aside(margins)
    if not all(map(margins.kept, (ROWS, COLUMNS))):
        raise InputError("The table holds only totals and figures. It needs a count in each cell.", "data")
    doubt_strays(margins)
    refuse_normalised(margins.counts())
    refuse_non_counts(block, margins.kept(ROWS), margins.kept(COLUMNS), options.decimal)
    settle(margins, options.total)
    refuse_non_counts(block, margins.kept(ROWS), margins.kept(COLUMNS), options.decimal)
    counts = margins.counts().astype(np.int64)
    side, top = axes.class_labels(margins, options.classes)
    is_confirmed = options.total is not None or TOTALS in margins.aside.values()
    notes = blank_notes(
        block, margins.kept(ROWS), margins.kept(COLUMNS), None if is_confirmed else counts.sum()
    )
    if options.total is None:
        notes += percentage_notes(counts)
    role, guesses = axes.role_of_rows(margins, options.rows)
    header = block.layout.header
    return _matrix_of(counts, side, top, role).with_receipt(
        sheet=page.sheet,
        header_line=header.number if header else None,
        skipped=_skipped(margins, page),
        notes=(*_column_notes(margins), *notes, *guesses),
    )


def _skipped(margins: Margins, page: Page) -> tuple[Skipped, ...]:
    block = margins.block
    whys = {line.number: "above the counts" for line in block.lines if line.number < block.rows[0].number}
    whys |= {line.number: "below the counts" for line in block.below}
    whys |= {row.number: margins.aside.get(Strip(ROWS, place), "") for place, row in enumerate(block.rows)}
    whys |= dict.fromkeys(page.skipped, "as asked")
    if block.layout.header:
        del whys[block.layout.header.number]
    return tuple(Skipped(number, why) for number, why in sorted(whys.items()) if why)


def _column_notes(margins: Margins) -> list[str]:
    columns = sorted((strip, what) for strip, what in margins.aside.items() if strip.axis == COLUMNS)
    named = [f"{margins.name(strip)} ({what})" for strip, what in columns]
    return [f"Left out {joined(named)}."] if named else []
