"""From a file or a table in memory to lines of cells."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from fourfold.data.coded import MAX_LABELS
from fourfold.data.files.npy import saved_array
from fourfold.data.files.opening import File, Kind
from fourfold.data.files.sheets import ask_for_sheet, sheets
from fourfold.data.matrices.cells import CutLine, lines_of
from fourfold.data.matrices.choosing import best_blocks
from fourfold.data.matrices.containers import rows_of
from fourfold.data.matrices.text import cuttings
from fourfold.errors import InputError
from fourfold.options import Options

MAX_TEXT = 10**8


class Page(NamedTuple):
    """A text or sheet, cut into cells in each way that it could be. `skipped` are the lines of `--skip`."""

    cuttings: Sequence[Sequence[CutLine]]
    skipped: Collection[int] = ()
    sheet: str | None = None


def page_of(rows: Iterable[Iterable[Any]], options: Options, sheet: str | None = None) -> Page:
    lines = lines_of(rows)
    skipped = _to_skip(len(lines), options)
    return Page([[line for line in lines if line.number not in skipped]], skipped, sheet)


def contents(file: File, options: Options) -> Any:
    """A file's page or, if it holds a table with no lines, that table's rows."""
    if file.kind is Kind.WORKBOOK:
        return _workbook_page(file, options)
    if file.kind is Kind.NPY:
        return np.array(saved_array(file))  # The copy outlives the file.
    if file.kind not in (Kind.TEXT, Kind.JSON):
        raise InputError(
            "a matrix comes as text, a workbook, JSON or .npy. For rows of labels, use evaluate.", "data"
        )
    with file.text() as stream:
        text = stream.read(MAX_TEXT + 1)
    if len(text) > MAX_TEXT:
        raise InputError(
            f"a matrix has at most {MAX_TEXT:,} characters. For rows of labels, use evaluate.", "data"
        )
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        document = None
    if isinstance(document, dict) or (isinstance(document, list) and not options.skip):
        return rows_of(document, options.sheet)
    texts = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    skipped = _to_skip(len(texts), options)
    kept = ["" if number in skipped else line for number, line in enumerate(texts, 1)]
    return Page(list(cuttings("\n".join(kept), options.delimiter)), skipped)


def _workbook_page(file: File, options: Options) -> Page:
    """The sheet that was named, or else the only one with a matrix."""
    pages = [page_of(rows, options, name) for name, rows in sheets(file, options.sheet) if rows]
    if len(pages) > 1:
        fitting = [page for page in pages if any(each.is_matrix_like for each in best_blocks(page.cuttings))]
        pages = fitting or pages
    if len(pages) > 1:
        raise ask_for_sheet("Several sheets could hold the matrix", [page.sheet or "" for page in pages])
    return pages[0] if pages else Page([])


def _to_skip(lines: int, options: Options) -> set[int]:
    """The numbers of the lines that `--skip` names, in a table of so many."""
    if lines > MAX_LABELS:
        raise InputError(
            f"A matrix has at most {MAX_LABELS:,} lines. For rows of labels, use evaluate.", "data"
        )
    return {number for run in options.skip or () for number in range(run.start, min(run.stop, lines + 1))}
