"""Excel and OpenDocument workbooks."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress

from fourfold.data.columns import ColumnQuestion, Wanted, squashed
from fourfold.data.files import rows
from fourfold.data.files.opening import File
from fourfold.data.files.rows import HEAD_ROWS, Row, find_header
from fourfold.data.sources import Batch, Reading, Source
from fourfold.errors import Choice, InputError
from fourfold.words import listed, quoted

MAX_UNPACKED = 2 * 10**9
MAX_CELLS = 10**8


class Workbook(Source):
    """The sheet that was named, or else the only one that has the columns."""

    def __init__(self, file: File, wanted: Wanted, reading: Reading) -> None:
        fitting, questions = {}, []
        for name, cells in sheets(file, reading.sheet):
            try:
                fitting[name] = cells, find_header(cells[:HEAD_ROWS], wanted)
            except ColumnQuestion as question:
                questions.append(question)
        if not fitting:
            raise max(questions, key=lambda question: (question.torn, len(question.columns)))
        if len(fitting) > 1:
            raise ask_for_sheet("Several sheets have these columns", list(fitting))
        [(self.cells, self.header)] = fitting.values()
        self.found, self.reading = self.header.found, reading

    def batches(self) -> Iterator[Batch]:
        return rows.batches(self.cells[self.header.row + 1 :], self.header, self.reading.decimal)


def sheets(file: File, wanted: str | None) -> Iterator[tuple[str, list[Row]]]:
    """The name and cells of each visible sheet, or of the one wanted."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _refuse_vast(file)
    try:
        # Given a stream, calamine tells the format from the content, whatever the file is called.
        with file.path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
            every = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
            if wanted is None:
                names = [each.name for each in every if each.visible == SheetVisibleEnum.Visible]
            else:
                names = [each.name for each in every if squashed(each.name) == squashed(wanted)]
            if not names:
                raise ask_for_sheet(
                    f"There is no sheet {quoted(wanted or 'on show')}", [each.name for each in every]
                )
            for name in names:
                yield name, list(book.get_sheet_by_name(name, load_merged_cells=False).to_python())
    except CalamineError as error:
        raise InputError(
            f"the file is not a workbook that can be read ({error}). Save it again, or as CSV.", "data"
        ) from None


def _refuse_vast(file: File) -> None:
    """calamine holds a sheet as one dense block, however few of its cells are filled."""
    sizes = []
    with suppress(zipfile.BadZipFile, RuntimeError, ValueError), zipfile.ZipFile(file.path) as archive:
        sizes.append((sum(member.file_size for member in archive.infolist()), MAX_UNPACKED, "bytes"))
        for name in archive.namelist():
            with archive.open(name) as member:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})([0-9]{1,9})"', member.read(4096))
            if corner:
                columns = sum(26**place * (letter - 64) for place, letter in enumerate(corner[1][::-1]))
                sizes.append((columns * int(corner[2]), MAX_CELLS, "cells"))
    for size, most, unit in sizes:
        if size > most:
            trouble = f"the workbook unpacks to {size:,} {unit}, and the limit is {most:,}"
            raise InputError(f"{trouble}. Save the sheet as CSV, which has no limit.", "data")


def ask_for_sheet(trouble: str, names: list[str]) -> InputError:
    choices = [Choice(f"Sheet {quoted(name)}", {"sheet": name}) for name in names]
    return InputError(f"{trouble}. Choose from {listed(names, 20)} with `--sheet`.", "sheet", choices)
