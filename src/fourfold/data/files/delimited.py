"""CSV and its kin.

DuckDB reads a tidy file; the csv module reads any other, more slowly, and names faults.
"""

import csv
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from fourfold.data.columns import ColumnQuestion, Wanted, squashed
from fourfold.data.counting import merged
from fourfold.data.files import rows
from fourfold.data.files.csv_scan import scan, suits_duckdb
from fourfold.data.files.duck import Scan, Unreadable
from fourfold.data.files.opening import File
from fourfold.data.files.rows import HEAD_ROWS, Header, Row, filled, find_header
from fourfold.data.receipt import Receipt
from fourfold.data.roles import Content, holding
from fourfold.data.sources import Batch, Source, progress, tally_batch
from fourfold.data.tally import Tally
from fourfold.errors import InputError
from fourfold.options import Options

DELIMITERS = ("\t", ";", "|", ",")
_LONGEST_FIELD = 2**26
_PROBE_ROWS = 600_000


def parse(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_FIELD))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


class Delimited(Source):
    def __init__(self, file: File, wanted: Wanted, options: Options) -> None:
        self.file, self.options = file, options
        headers: dict[str, Header] = {}
        questions: list[ColumnQuestion] = []
        for delimiter in DELIMITERS:
            if delimiter in file.head or delimiter == DELIMITERS[0]:
                try:
                    headers[delimiter] = find_header(
                        list(islice(parse(io.StringIO(file.head, newline=""), delimiter), HEAD_ROWS)), wanted
                    )
                except ColumnQuestion as question:
                    questions.append(question)
        if not headers:
            raise max(questions, key=lambda question: (question.torn, len(question.columns)))
        self.delimiter = max(
            headers,
            key=lambda each: (len(headers[each].names) > 1, -headers[each].row, len(headers[each].names)),
        )
        self.header = headers[self.delimiter]
        self.receipts = [Receipt(self.header.found)]

    def tally(self) -> Tally:
        if suits_duckdb(self.file, self.header):
            with suppress(Unreadable):
                counted = self._scanned_tally()
                labels = (str(label) for each in counted.keys.values() for label in each.labels)
                if not any(label.startswith("  ") and label.lstrip()[:1] == '"' for label in labels):
                    return counted
        return merged(map(tally_batch, self._parsed()))

    def batches(self) -> Iterator[Batch]:
        if suits_duckdb(self.file, self.header):
            # DuckDB reads the whole file before the first batch, so no row can be handed over twice.
            scanned = self._scan(filtered=True).batches()
            try:
                first = next(scanned)
            except Unreadable:
                pass
            else:
                yield first
                yield from scanned
                return
        yield from self._parsed()

    def _scanned_tally(self) -> Tally:
        header = self.header
        labelled = holding(Content.LABELS, header.places)
        if any(len(set(header.values(role))) > HEAD_ROWS * 0.8 for role in labelled):
            self._scan(filtered=True).tally(_PROBE_ROWS)  # Refuses a column of scores before it is all read.
        if len(labelled) < len(header.places):
            return self._scan(filtered=True).tally()
        # Looking for blank rows and repeated headers is slow, so it waits until the labels hint at some.
        counted = self._scan(filtered=False).tally()
        names = {"", *map(squashed, header.found.values())}
        if all(any(squashed(label) in names for label in each.labels) for each in counted.keys.values()):
            return self._scan(filtered=True).tally()
        return counted

    def _scan(self, filtered: bool) -> Scan:
        return scan(self.file, self.delimiter, self.header, self.options.decimal, filtered=filtered)

    def _parsed(self) -> Iterator[Batch]:
        return rows.batches(self._rows(), self.header, self.options.decimal)

    def _rows(self) -> Iterator[Row]:
        width, size = len(self.header.names), self.file.path.stat().st_size
        with self.file.text() as text:
            titles = parse(text, self.delimiter)
            list(islice(titles, self.header.row + 1))
            reader, done = parse(text, self.delimiter, strict=True), 0
            try:
                for row in reader:
                    if len(row) > width and filled(row[width:]):
                        raise InputError(
                            f"line {titles.line_num + done + 1} has {len(row)} fields, "
                            f"but the header has {width}. "
                            f"Put quotes round any value that holds a {self.delimiter!r}.",
                            "data",
                        )
                    done = reader.line_num
                    if not done % 2**17:
                        progress.get()(os.lseek(text.fileno(), 0, os.SEEK_CUR) / size)
                    yield row if len(row) >= width else row + [""] * (width - len(row))
            except csv.Error:
                raise InputError(
                    f"line {titles.line_num + done + 1} opens a quote that "
                    "does not close where its value ends. "
                    'Close it, and double any " inside a quoted value.',
                    "data",
                ) from None
