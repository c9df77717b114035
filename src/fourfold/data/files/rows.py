"""Tables as people lay them out: under titles, with blank rows and repeated headers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fourfold.data.amounts import Marks, as_numbers
from fourfold.data.coded import Array
from fourfold.data.columns import NUMERIC_ROLES, ColumnQuestion, Wanted, find_columns, squashed
from fourfold.data.sources import Batch
from fourfold.data.spelling import spelt

Row: TypeAlias = Sequence[Any]

HEAD_ROWS = 1000
_TITLE_ROWS = 100
_BATCH = 2**16
_SUMMARY_ROWS = 10
SUMMARY = re.compile(r"\b(?:(?:grand )?totals?|sum|(?P<mean>mean|average|avg))\b", re.IGNORECASE)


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
        """Whether a row like the header is the header again, and not data whose labels are the
        columns' names.
        """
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
    marks = header.marks(decimal)
    total, size = 0.0, 0
    for chunk, is_last in _chunks(rows, header):
        batch: dict[str, Any] = {role: [row[place] for row in chunk] for role, place in header.places.items()}
        batch.update({role: as_numbers(batch[role], role, marks[role]) for role in marks})
        if "measured" in batch:
            readings = batch["measured"]
            if is_last:
                stop = _summary_start(chunk, readings, total, size)
                batch = {role: values[:stop] for role, values in batch.items()}
            total, size = (
                total + float(np.nansum(readings)),
                size + int(np.count_nonzero(~np.isnan(readings))),
            )
        yield batch


def _chunks(rows: Iterable[Row], header: Header) -> Iterator[tuple[list[Row], bool]]:
    """Runs of rows, without blank ones and repeated headers. The last run has at least the last few rows."""
    repeats, key = header.repeats(), next(iter(header.places.values()))
    name = squashed(header.names[key])
    rows, held = iter(rows), list[Row]()
    while chunk := list(islice(rows, _BATCH)):
        suspects = {
            cell
            for cell in {row[key] for row in chunk}
            if isinstance(cell, str) and squashed(cell) in ("", name)
        }
        if suspects:
            chunk = [
                row
                for row in chunk
                if row[key] not in suspects or (filled(row) and not (repeats and header.is_like(row)))
            ]
        held += chunk
        if len(held) > _BATCH // 2:
            yield held[:-_SUMMARY_ROWS], False
            held = held[-_SUMMARY_ROWS:]
    yield held, True


def _summary_start(rows: Sequence[Row], readings: Array, total: float, size: int) -> int:
    """Where the readings end: at a row headed Total or Mean that is just that, of the readings above it."""
    for place in range(max(len(rows) - _SUMMARY_ROWS, 0), len(rows)):
        word = SUMMARY.match(next(filter(None, map(spelt, rows[place]))))
        above = readings[:place][~np.isnan(readings[:place])]
        if word and size + len(above) > 1:
            expected = (total + above.sum()) / (size + len(above) if word["mean"] else 1)
            if any(
                np.isclose(readings[place], round(expected, places), rtol=1e-9, atol=0)
                for places in range(12)
            ):
                return place
    return len(rows)
