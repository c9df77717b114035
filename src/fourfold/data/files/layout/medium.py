"""What a table is laid out on: a text or a sheet."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from fourfold.data.amounts import Marks
from fourfold.data.files.candidates import Line
from fourfold.data.files.layout.outline import Outline
from fourfold.data.roles import Role
from fourfold.data.sources import Source

HEAD_LINES = 1100
FOOT_LINES = 100


class Request(NamedTuple):
    """The chosen columns of the rows from line `start`, and the decimal marks of those that hold numbers.

    `unsettled` has each whose mark the first and last rows leave open, and whether they show it a point.
    """

    outline: Outline
    start: int
    places: Mapping[Role, int]
    marks: Mapping[Role, Marks]
    unsettled: Mapping[Role, bool]


class Ends(NamedTuple):
    """The first and last `lines`, and whether they are all there is."""

    lines: Sequence[Line]
    is_whole: bool


class Medium:
    """`head` is its first lines, and `noun` what it calls one. A sheet has no `delimiter`."""

    noun: str
    head: Sequence[Line]
    delimiter: str | None = None

    def lines(self, outline: Outline) -> Iterator[Line]:
        raise NotImplementedError

    def ends(self, outline: Outline) -> Ends:
        raise NotImplementedError

    def lines_with(self, words: Iterable[str], outline: Outline) -> Iterator[Line]:
        """At least the lines that have one of these words. One may be only part of a quoted value."""
        return self.lines(outline)

    def query(self, outline: Outline, start: int, place: int) -> str | None:
        """SQL for a column's cells from line `start`, if DuckDB can read them."""
        return None

    def scan(self, request: Request) -> Source | None:
        """A quicker route to the rows, which raises `Unreadable` if any line needs a closer look."""
        return None

    def refuse_unusable(self, columns: Collection[Iterable[Any]]) -> None:
        """Raise if a chosen cell has no value that can be used."""
