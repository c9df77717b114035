"""What every kind of file gives: first its tables and their columns' names, then the rows of some columns.

A kind's reader is a function from the open `File` and the options to a list of candidates. It looks at the
file alone. The candidate that has the columns wanted is then asked for its `source`, while the file is open.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fourfold.data.columns import Columns, Wanted
from fourfold.data.receipt import Skipped
from fourfold.data.roles import Role
from fourfold.data.sources import Source
from fourfold.errors import InputError


class Unreadable(InputError):
    """DuckDB could not read the file as it is."""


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

    def mended(self, wanted: Wanted) -> Candidate | None:
        """For a table that lacks the columns wanted: another reading that has them, or a better question."""
        return None

    def source(self, places: Mapping[Role, int]) -> Source:
        """The rows, given the place in `names` of each role's column."""
        raise NotImplementedError
