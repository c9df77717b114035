"""CSV and its kin."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from fourfold.data.files.candidates import Candidate, Line
from fourfold.data.files.layout.dialects import ask_about_quotes
from fourfold.data.files.layout.laid_out import LaidOut
from fourfold.data.files.layout.medium import FOOT_LINES, HEAD_LINES, Ends, Medium, Request
from fourfold.data.files.layout.outline import Outline
from fourfold.data.files.layout.sniffing import find_dialect
from fourfold.data.files.layout.spans import RowLook
from fourfold.data.files.opening import File
from fourfold.data.files.raw_lines import last_lines, lines_with
from fourfold.data.sources import Source, progress
from fourfold.errors import InputError
from fourfold.options import Options

_HEAD_CELLS = 200_000
_FEWEST_HEAD_LINES = 120
_PROGRESS_LINES = 2**17


def candidates(file: File, options: Options) -> list[Candidate]:
    return [LaidOut(_Text(file, options), options)]


class _Text(Medium):
    noun = "line"

    def __init__(self, file: File, options: Options) -> None:
        self.file, self.doubts_quotes = file, options.quotes is None
        self.dialect = find_dialect(file.head, options.delimiter, has_quotes=options.quotes != "literal")
        self.delimiter = self.dialect.delimiter
        with file.text() as text:
            self.head = _first(self.dialect.lines(text))

    def lines(self, outline: Outline) -> Iterator[Line]:
        with self.file.text() as text:
            for line in self._parsed(text, 1, outline):
                if not line.number % _PROGRESS_LINES:
                    progress.get()(os.lseek(text.fileno(), 0, os.SEEK_CUR) / self.file.path.stat().st_size)
                yield line

    def ends(self, outline: Outline) -> Ends:
        lines = self.lines(outline)
        head = _first(lines)
        foot = deque(islice(lines, FOOT_LINES), FOOT_LINES)
        if len(foot) < FOOT_LINES:
            return Ends([*head, *foot], True)
        if quick := self._foot(outline):
            return Ends([*head, *(line for line in quick if line.number > head[-1].number)], False)
        foot.extend(lines)
        return Ends([*head, *foot], False)

    def lines_with(self, words: Iterable[str], outline: Outline) -> Iterator[Line]:
        if not self.file.is_utf8:
            return self.lines(outline)
        found = lines_with(self.file.path, words)
        return chain.from_iterable(self.dialect.lines([text], number) for number, text in found)

    def query(self, outline: Outline, start: int, place: int) -> str | None:
        from fourfold.data.files.csv_scan import csv_table, suits_duckdb

        if not suits_duckdb(self.file, self.dialect, start):
            return None
        return f"SELECT c{place} FROM {csv_table(self.file, self.dialect, start, len(outline.names))}"

    def scan(self, request: Request) -> Source | None:
        from fourfold.data.files.csv_scan import CsvScan, suits_duckdb

        if not suits_duckdb(self.file, self.dialect, request.start):
            return None
        return CsvScan(self.file, self.dialect, request, self._look(request.outline))

    def _look(self, outline: Outline) -> RowLook | None:
        return RowLook(outline, self.dialect.delimiter) if self.doubts_quotes else None

    def _foot(self, outline: Outline) -> list[Line]:
        """The last lines, read from the file's end, or none if they cannot be made out from there."""
        if not self.file.is_utf8:
            return []
        text = last_lines(self.file.path, FOOT_LINES, self.dialect.has_quotes)
        try:
            return list(self._parsed(text, self.file.lines - len(text) + 1, outline))
        except InputError:
            return []

    def _parsed(self, text: Iterable[str], start: int, outline: Outline) -> Iterator[Line]:
        look = self._look(outline)

        def vet(line: Line, last: int) -> None:
            spanned = self.dialect.unquoted(line.cells)
            if look and look.fits(spanned[0]) and look.fits(spanned[-1]):
                raise ask_about_quotes(line.number, last)

        return self.dialect.lines(text, start, strict_from=outline.start, vet_span=vet)


def _first(lines: Iterable[Line]) -> list[Line]:
    """The first lines. Fewer are taken if they are very wide."""
    head, cells = [], 0
    for line in lines:
        head.append(line)
        cells += len(line.cells)
        if len(head) == HEAD_LINES or (cells > _HEAD_CELLS and len(head) >= _FEWEST_HEAD_LINES):
            break
    return head
