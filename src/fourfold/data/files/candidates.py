"""What every kind of file gives: first its tables and their columns' names, then the rows of some columns.

A kind's reader is a function from the open `File` and the options to a list of candidates. It looks at the
file alone. The candidate that has the columns wanted is then asked for its `source`, while the file is open.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from fourfold.data.clusters import Numbered
from fourfold.data.columns import Columns, Wanted
from fourfold.data.labels import MOST_CHOICES
from fourfold.data.receipt import Skipped
from fourfold.data.roles import Role
from fourfold.data.sources import Batch, Source
from fourfold.data.tally import Tally
from fourfold.errors import Choice, InputError, option
from fourfold.words import listed, quoted

T = TypeVar("T")


class Unreadable(InputError):
    """DuckDB could not read the file as it is."""


class QuickOrElse(Source):
    """The rows by a `quick` route or, if that finds them `Unreadable`, by a `careful` one.

    The quick one reads the whole file before it gives anything, so nothing is handed over twice.
    """

    def __init__(self, quick: Source | None, careful: Callable[[], Source]) -> None:
        self.quick, self.careful = quick, careful

    def tally(self) -> Tally:
        [tally] = self._read(lambda source: [source.tally()])
        return tally

    def batches(self) -> Iterator[Batch]:
        return self._read(lambda source: source.batches())

    def _read(self, use: Callable[[Source], Iterable[T]]) -> Iterator[T]:
        if self.quick:
            with suppress(Unreadable):
                yield from use(self.quick)
                self.rows, self.skipped = self.quick.rows, self.quick.skipped
                return
        source = self.careful()
        yield from use(source)
        self.rows, self.skipped = source.rows, source.skipped


class Line(NamedTuple):
    """The cells that start on one line of text, or fill one row of a sheet. Lines count from 1."""

    number: int
    cells: Sequence[Any]


def columns_from(names: Sequence[str], rows: Sequence[Line]) -> Columns:
    return Columns(names, lambda place: [row.cells[place] for row in rows])


class Candidate:
    """One table in a file.

    Where a file may hold several, `part` is this one's name, and `part_option` the option that picks it.
    `first_rows` are the first rows of data, if they are to hand. Each has a cell for each name.
    """

    names: Sequence[str] = ()
    first_rows: Sequence[Line] = ()
    header_line: int | None = None
    skipped: Sequence[Skipped] = ()
    """The lines above and among the first rows that are plainly not data."""
    part: str | None = None
    part_option = "sheet"

    @property
    def columns(self) -> Columns:
        return columns_from(self.names, self.first_rows)

    def values(self, place: int) -> Iterable[Any]:
        """A column's value in every row."""
        raise NotImplementedError

    def query(self, place: int) -> str | None:
        """SQL for the same as text, if DuckDB is quicker at it. It may also give lines that are not data."""
        return None

    def last_value(self, place: int) -> Numbered | None:
        """That in the last row, if it can be had without reading the others."""
        return None

    def mended(self, wanted: Wanted) -> Candidate | None:
        """For a table that lacks the columns wanted: another reading that has them, or a better question."""
        return None

    def source(self, places: Mapping[Role, int]) -> Source:
        """The rows, given the place in `names` of each role's column."""
        raise NotImplementedError


def ask_for_part(trouble: str, parts: Iterable[str], field: str = "sheet", noun: str = "") -> InputError:
    """The question of which sheet or list of records to read."""
    names = list(dict.fromkeys(parts))
    choices = [Choice(f"{noun} {quoted(name)}".lstrip(), {field: name}) for name in names[:MOST_CHOICES]]
    message = f"{trouble}. Choose from {listed(names, MOST_CHOICES)} with {option(field)}."
    return InputError(message, field, choices)
