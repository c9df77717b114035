"""The tables on the sheets of a workbook."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, starmap
from typing import Any

from fourfold.data.files.candidates import Candidate, Line
from fourfold.data.files.layout.laid_out import LaidOut
from fourfold.data.files.layout.medium import FOOT_LINES, HEAD_LINES, Ends, Medium
from fourfold.data.files.layout.outline import Outline
from fourfold.data.files.opening import File
from fourfold.data.files.sheets import refuse_uncalculated, sheets
from fourfold.errors import InputError
from fourfold.options import Options


def candidates(file: File, options: Options) -> list[Candidate]:
    """A fault in one sheet is raised only if no other has a table."""
    found: list[Candidate] = []
    faults = []
    for name, rows in sheets(file, options.sheet):
        try:
            found.append(LaidOut(_Sheet(rows), options, name))
        except InputError as fault:
            faults.append(fault)
    if not found:
        raise faults[0]
    return found


class _Sheet(Medium):
    noun = "row"

    def __init__(self, rows: Sequence[Sequence[Any]]) -> None:
        self.rows = rows
        self.head = self._numbered(0, HEAD_LINES)

    def lines(self, outline: Outline) -> Iterator[Line]:
        return starmap(Line, enumerate(self.rows, 1))

    def ends(self, outline: Outline) -> Ends:
        start = max(HEAD_LINES, len(self.rows) - FOOT_LINES)
        return Ends([*self.head, *self._numbered(start, len(self.rows))], start == HEAD_LINES)

    def refuse_unusable(self, columns: Collection[Iterable[Any]]) -> None:
        refuse_uncalculated(chain.from_iterable(columns))

    def _numbered(self, start: int, stop: int) -> list[Line]:
        return list(starmap(Line, enumerate(self.rows[start:stop], start + 1)))
