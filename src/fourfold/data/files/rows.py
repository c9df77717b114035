"""Tables as people lay them out: under titles, with blank rows and repeated headers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from fourfold.data.amounts import Marks, as_numbers
from fourfold.data.columns import NUMERIC_ROLES, ColumnQuestion, Wanted, find_columns, squashed
from fourfold.data.sources import Batch
from fourfold.data.spelling import spelt

Row: TypeAlias = Sequence[Any]

HEAD_ROWS = 1000
_TITLE_ROWS = 100
_BATCH = 2**16


class Header(NamedTuple):
    """The header, which row it is, and the first rows of data under it."""

    row: int
    names: tuple[str, ...]
    places: Mapping[str, int]
    sample: Sequence[Row]

    @property
    def found(self) -> dict[str, str]:
        return {role: self.names[place] for role, place in self.places.items()}

    def values(self, role: str) -> list[Any]:
        return [row[self.places[role]] for row in self.sample if len(row) > self.places[role]]

    def marks(self, decimal: str | None) -> dict[str, Marks]:
        """The decimal mark of each numeric column. One that shows none follows the others."""
        roles = [role for role in self.places if role in NUMERIC_ROLES]
        shared = Marks.of([value for role in roles for value in self.values(role)], decimal)
        return {
            role: own if (own := Marks.of(self.values(role), decimal)).decimal else shared for role in roles
        }

    def repeats(self) -> bool:
        """Whether a row like the header is the header again, and not data whose labels are the columns' names."""
        names = {squashed(name) for name in self.found.values()}
        others = (row for row in self.sample[:200] if not self.is_like(row))
        return not any(
            squashed(row[place]) in names
            for row in others
            for place in self.places.values()
            if place < len(row)
        )

    def is_like(self, row: Row) -> bool:
        return all(squashed(cell) == squashed(name) for cell, name in zip(row, self.names, strict=False))


def find_header(head: Sequence[Row], wanted: Wanted) -> Header:
    """The first row that names the columns wanted."""
    questions = {}
    for place, row in enumerate(head[:_TITLE_ROWS]):
        try:
            return Header(place, tuple(map(spelt, row)), find_columns(row, wanted), head[place + 1 :])
        except ColumnQuestion as question:
            if question.torn and len(question.columns) > 1:
                raise
            questions[place] = question
    # None does. The header is then most likely the first row that is as full as the rows usually are.
    usual = Counter(filter(None, map(filled, head[:_TITLE_ROWS]))).most_common(1) or [(0, 0)]
    fallback = ColumnQuestion("there is no header row. Put the columns' names above them.", "data")
    raise next(
        (question for place, question in questions.items() if filled(head[place]) >= usual[0][0]), fallback
    )


def filled(row: Row) -> int:
    return sum(1 for cell in row if spelt(cell))


def batches(rows: Iterable[Row], header: Header, decimal: str | None) -> Iterator[Batch]:
    """Batches from the rows under the header, each of which is as wide as the header."""
    marks, repeats = header.marks(decimal), header.repeats()
    key = next(iter(header.places.values()))
    name = squashed(header.names[key])
    rows = iter(rows)
    while True:
        chunk = list(islice(rows, _BATCH))
        is_last = len(chunk) < _BATCH
        suspects = {cell for cell in {row[key] for row in chunk} if squashed(cell) in ("", name)}
        if suspects:
            chunk = [
                row
                for row in chunk
                if row[key] not in suspects or (filled(row) and not (repeats and header.is_like(row)))
            ]
        batch: dict[str, Any] = {role: [row[place] for row in chunk] for role, place in header.places.items()}
        yield {**batch, **{role: as_numbers(batch[role], role, marks[role]) for role in marks}}
        if is_last:
            return
