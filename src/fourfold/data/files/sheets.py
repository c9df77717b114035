"""The cells of Excel and OpenDocument workbooks, as a person sees them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from fourfold.data.files.candidates import ask_for_part
from fourfold.data.files.opening import File
from fourfold.data.files.surveys import Merge, Survey, ods, xls, xlsx
from fourfold.data.files.unpacking import zipped_size
from fourfold.errors import InputError
from fourfold.words import quoted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

MAX_UNPACKED = 2 * 10**9
UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula whose result was never saved. Pass the cells in use to `refuse_uncalculated`."""

_SMALLEST_TABLE = 4


def sheets(file: File, wanted: str | None) -> Iterator[tuple[str, list[list[Any]]]]:
    """The name and rows of each visible sheet, or of the one wanted.

    The rows start at the sheet's row 1 and its first column in use, and are all as wide. An empty cell is "",
    an error is its text, such as "#DIV/0!", and a merged range has its value in each of its rows.
    """
    from python_calamine import CalamineError, CalamineWorkbook

    if (size := zipped_size(file.path)) > MAX_UNPACKED:
        raise InputError(
            f"the workbook unpacks to {size:,} bytes, and the limit is {MAX_UNPACKED:,}. "
            "Save the sheet as CSV, which has no limit.",
            "data",
        )
    # calamine loads every sheet of these two formats as it opens them.
    open_document = ods.surveys(file.path)
    for each in [*open_document.values(), *xls.surveys(file.path)]:
        _refuse_vast("a sheet", each)
    try:
        # Given a stream, calamine tells the format from the content, whatever the file is called.
        with file.path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
            names = _names(book, wanted)
            for name in names:
                others = [other for other in names if other != name]
                if survey := open_document.get(name) or xlsx.survey(file.path, name):
                    if survey.is_vast and others and survey.filled < _SMALLEST_TABLE:
                        continue
                    _refuse_vast(f"sheet {quoted(name)}", survey, others)
                yield name, _rows(file, book, name, survey)
    except CalamineError as error:
        raise InputError(
            f"the file is not a workbook that can be read ({error}). Save it again, or as CSV.", "data"
        ) from None


def ask_for_sheet(trouble: str, names: Iterable[str]) -> InputError:
    return ask_for_part(trouble, names, noun="Sheet")


def refuse_uncalculated(cells: Iterable[Any]) -> None:
    if UNCALCULATED in cells:
        raise InputError(
            "some cells hold formulas whose results were never saved. "
            "Open the workbook in a spreadsheet program, recalculate it and save it.",
            "data",
        )


def _names(book: CalamineWorkbook, wanted: str | None) -> list[str]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    every = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        names = [each.name for each in every if each.visible == SheetVisibleEnum.Visible]
    else:
        names = [each.name for each in every if each.name == wanted]
        names = names or [each.name for each in every if _plain(each.name) == _plain(wanted)]
    if not names:
        missing = "No sheet is on show" if wanted is None else f"There is no sheet {quoted(wanted)}"
        raise ask_for_sheet(missing, [each.name for each in every])
    return names


def _plain(name: str) -> str:
    return "".join(name.casefold().split())


def _rows(file: File, book: CalamineWorkbook, name: str, survey: Survey | None) -> list[list[Any]]:
    sheet, merges = _loaded(book, name)
    if survey is None:
        # Any other sheet is measured once loaded. It holds fewer values than bytes.
        last_row, last_column = sheet.end or (0, 0)
        survey = Survey(last_row + 1, last_column + 1, file.path.stat().st_size)
        _refuse_vast(f"sheet {quoted(name)}", survey)
    rows = _with_uncalculated(sheet.to_python(skip_empty_area=False, preserve_errors=True), survey)
    for row in rows:
        row[:] = [cell if type(cell) is str else _shown(cell) for cell in row]
    for (top, left), (bottom, _) in merges or survey.merges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    margin = min([sheet.start[1] if sheet.start else 0, *(column - 1 for _, column in survey.uncalculated)])
    return [row[margin:] for row in rows] if margin else rows


def _loaded(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[Merge]]:
    """The sheet and its merged ranges, which calamine cannot give for OpenDocument."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        return sheet, sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []


def _with_uncalculated(rows: list[list[Any]], survey: Survey) -> list[list[Any]]:
    if not survey.uncalculated:
        return rows
    rows += [[] for _ in range(survey.rows - len(rows))]
    for row in rows:
        row += [""] * (survey.columns - len(row))
    for number, column in survey.uncalculated:
        rows[number - 1][column - 1] = UNCALCULATED
    return rows


def _shown(cell: Any) -> Any:
    """An error as its text, and a number such as 0.30000000000000004 as the 0.3 that a spreadsheet shows."""
    if type(cell) is float and not cell.is_integer():
        shown = float(f"{cell:.15g}")
        return shown if shown != cell and shown == float(f"{cell:.10g}") else cell
    return getattr(cell, "value", cell)


def _refuse_vast(sheet: str, survey: Survey, others: Sequence[str] = ()) -> None:
    if not survey.is_vast:
        return
    trouble = (
        f"{sheet} is nearly empty, yet has values as far as row {survey.rows:,} and column "
        f"{survey.columns:,}. Delete the stray cells, or copy the table to a CSV file"
    )
    if others:
        raise ask_for_sheet(f"{trouble}. The other sheets can be read", others)
    raise InputError(f"{trouble}.", "data")
