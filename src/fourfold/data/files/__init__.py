"""Rows in files. A file's kind is told from its first bytes, not from its name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from fourfold.data.columns import ColumnQuestion, Wanted
from fourfold.data.counting import merged
from fourfold.data.files.delimited import Delimited
from fourfold.data.files.opening import Kind, opened
from fourfold.data.files.typed_files import READERS, TypedFile
from fourfold.data.files.workbook import Workbook
from fourfold.data.roles import Content, Role
from fourfold.data.sources import Batch, Source
from fourfold.data.tally import Tally
from fourfold.options import Options

_READERS = {Kind.TEXT: Delimited, Kind.WORKBOOK: Workbook, **dict.fromkeys(READERS, TypedFile)}


def column_names(path: Any, options: Options) -> list[str]:
    """The names in the row that is most like a header, for a user to choose from."""
    try:
        Files([path], {Role("none", Content.LABELS, ""): None}, options).tally()
    except ColumnQuestion as question:
        return list(question.columns)
    return []


class Files(Source):
    """Several files as one. Each has its own kind, header and order of columns."""

    def __init__(self, paths: Sequence[Any], wanted: Wanted, options: Options) -> None:
        self.paths, self.wanted, self.options = paths, wanted, options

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
        with opened(path, self.options.encoding) as file:
            source: Source = _READERS[file.kind](file, self.wanted, self.options)
            yield source
            self.receipts = [*self.receipts, *source.receipts]
