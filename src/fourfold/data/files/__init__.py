"""Rows in files. A file's kind is told from its first bytes, not from its name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from fourfold.data.columns import ColumnQuestion, Wanted
from fourfold.data.counting import Tally, merged
from fourfold.data.files.delimited import Delimited
from fourfold.data.files.opening import Kind, opened
from fourfold.data.files.typed_files import JsonRecords, Parquet
from fourfold.data.files.workbook import Workbook
from fourfold.data.sources import Batch, Reading, Source

_READERS = {Kind.TEXT: Delimited, Kind.JSON: JsonRecords, Kind.PARQUET: Parquet, Kind.WORKBOOK: Workbook}


def column_names(path: Any, reading: Reading) -> list[str]:
    """The names in the row that is most like a header, for a user to choose from."""
    try:
        Files([path], {"a column that no file has": None}, reading).tally()
    except ColumnQuestion as question:
        return list(question.columns)
    return []


class Files(Source):
    """Several files as one. Each has its own kind, header and order of columns."""

    def __init__(self, paths: Sequence[Any], wanted: Wanted, reading: Reading) -> None:
        self.paths, self.wanted, self.reading = paths, wanted, reading

    def batches(self) -> Iterator[Batch]:
        for path in self.paths:
            with self._source(path) as source:
                yield from source.batches()

    def tally(self) -> Tally:
        return merged(map(self._tally, self.paths))

    def _tally(self, path: Any) -> Tally:
        with self._source(path) as source:
            return source.tally()

    @contextmanager
    def _source(self, path: Any) -> Iterator[Source]:
        with opened(path, self.reading.encoding) as file:
            source: Source = _READERS[file.kind](file, self.wanted, self.reading)
            self.found = self.found or source.found
            yield source
