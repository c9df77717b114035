"""Excel and OpenDocument workbooks."""

from collections.abc import Iterator

from fourfold.data.columns import ColumnQuestion, Wanted
from fourfold.data.files import rows
from fourfold.data.files.opening import File
from fourfold.data.files.rows import HEAD_ROWS, find_header
from fourfold.data.files.sheets import ask_for_sheet, refuse_uncalculated, sheets
from fourfold.data.receipt import Receipt
from fourfold.data.sources import Batch, Source
from fourfold.options import Options


class Workbook(Source):
    """The sheet that was named, or else the only one that has the columns."""

    def __init__(self, file: File, wanted: Wanted, options: Options) -> None:
        fitting, questions = {}, []
        for name, cells in sheets(file, options.sheet):
            try:
                fitting[name] = cells, find_header(cells[:HEAD_ROWS], wanted)
            except ColumnQuestion as question:
                questions.append(question)
        if not fitting:
            raise max(questions, key=lambda question: (question.torn, len(question.columns)))
        if len(fitting) > 1:
            raise ask_for_sheet("Several sheets have these columns", list(fitting))
        [(self.cells, self.header)] = fitting.values()
        self.receipts, self.options = [Receipt(self.header.found)], options

    def batches(self) -> Iterator[Batch]:
        body = self.cells[self.header.row + 1 :]
        refuse_uncalculated(row[place] for row in body for place in self.header.places.values())
        return rows.batches(body, self.header, self.options.decimal)
