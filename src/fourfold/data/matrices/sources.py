"""From a file or a table in memory to lines of cells."""

import json
from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from fourfold.data.coded import MAX_LABELS
from fourfold.data.files.opening import File, Kind
from fourfold.data.files.sheets import ask_for_sheet, sheets
from fourfold.data.matrices.cells import Line, lines_of
from fourfold.data.matrices.choosing import best_blocks
from fourfold.data.matrices.containers import rows_of
from fourfold.data.matrices.text import cuttings
from fourfold.errors import InputError

MAX_TEXT = 10**8


class Page(NamedTuple):
    """A text or sheet, cut into cells in each way that it could be. `skipped` are the lines of `--skip`."""

    cuttings: Sequence[Sequence[Line]]
    skipped: Sequence[int] = ()
    sheet: str | None = None


def page_of(rows: Iterable[Iterable[Any]], skip: Container[int], sheet: str | None = None) -> Page:
    lines = lines_of(rows)
    _refuse_long(len(lines))
    skipped = [line.number for line in lines if line.number in skip]
    return Page([[line for line in lines if line.number not in skip]], skipped, sheet)


def contents(file: File, sheet: str | None, delimiter: str | None, skip: Container[int]) -> Any:
    """A file's page or, if it holds a table with no lines, that table's rows."""
    if file.kind is Kind.WORKBOOK:
        return _workbook_page(file, sheet, skip)
    if file.kind is Kind.NPY:
        return _saved_array(file)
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
    if isinstance(document, dict) or (isinstance(document, list) and not skip):
        return rows_of(document)
    texts = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    _refuse_long(len(texts))
    skipped = [number for number in range(1, len(texts) + 1) if number in skip]
    kept = ["" if number in skip else line for number, line in enumerate(texts, 1)]
    return Page(list(cuttings("\n".join(kept), delimiter)), skipped)


def _workbook_page(file: File, wanted: str | None, skip: Container[int]) -> Page:
    """The sheet that was named, or else the only one with a matrix."""
    pages = [page_of(rows, skip, name) for name, rows in sheets(file, wanted) if rows]
    if len(pages) > 1:
        fitting = [page for page in pages if any(each.is_matrix_like for each in best_blocks(page.cuttings))]
        pages = fitting or pages
    if len(pages) > 1:
        raise ask_for_sheet("Several sheets could hold the matrix", [page.sheet or "" for page in pages])
    return pages[0] if pages else Page([])


def _saved_array(file: File) -> Any:
    try:
        # Mapping the file checks its length before any memory is taken.
        return np.array(np.load(file.path, mmap_mode="r", allow_pickle=False))
    except (ValueError, EOFError):
        raise InputError(
            "the array is damaged, or holds Python objects, which are never loaded. Save it as numbers.",
            "data",
        ) from None


def _refuse_long(lines: int) -> None:
    if lines > MAX_LABELS:
        raise InputError(
            f"A matrix has at most {MAX_LABELS:,} lines. For rows of labels, use evaluate.", "data"
        )
