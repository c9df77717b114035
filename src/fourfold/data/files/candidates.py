"""What every kind of file gives: first its tables and their columns' names, then the rows of some columns.

A kind's reader is a function from the open `File` and the options to a list of candidates. It looks at the
file alone. The candidate that has the columns wanted is then asked for its `source`, while the file is open.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fourfold.data.sources import Source


class Line(NamedTuple):
    """The cells that start on one line of text, or fill one row of a sheet. Lines count from 1."""

    number: int
    cells: Sequence[Any]


class Candidate:
    """One table in a file.

    Where a file may hold several, `part` is this one's name, and `part_option` the option that picks it.
    `first_rows` are the first rows of data, if they are to hand. Each has a cell for each name.
    """

    names: Sequence[str] = ()
    first_rows: Sequence[Line] = ()
    part: str | None = None
    part_option = "sheet"

    def source(self, places: Mapping[Any, int]) -> Source:
        """The rows, given the place in `names` of each role's column."""
        raise NotImplementedError
