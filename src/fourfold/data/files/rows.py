"""Tables as people lay them out: under titles, with blank rows and repeated headers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fourfold.data.amounts import Marks, as_counts, as_numbers
from fourfold.data.coded import Array
from fourfold.data.columns import ColumnQuestion, Wanted, find_columns, squashed
from fourfold.data.roles import COUNT, MEASURED, Content, Role, holding
from fourfold.data.sources import Batch
from fourfold.data.spelling import spelt

Row: TypeAlias = Sequence[Any]

HEAD_ROWS = 1000
_TITLE_ROWS = 100
_BATCH = 2**16
_SUMMARY_ROWS = 10
SUMMED_ROLES = (MEASURED, COUNT)
SUMMARY = re.compile(r"\b(?:(?:grand )?totals?|sum|(?P<mean>mean|average|avg))\b", re.IGNORECASE)
_STATISTIC = re.compile(
    rf"{SUMMARY.pattern}|sd|std ?(dev)?|stdev|standard deviation|median|min(imum)?|max(imum)?|count",
    re.IGNORECASE,
)


class Header(NamedTuple):
    """The header, which row it is, and the first rows of data under it."""

    row: int
    names: tuple[str, ...]
    places: Mapping[Role, int]
    sample: Sequence[Row]

    @property
    def found(self) -> dict[Role, str]:
        return {role: self.names[place] for role, place in self.places.items()}

    def values(self, role: Role) -> list[Any]:
        return [row[self.places[role]] for row in self.sample if len(row) > self.places[role]]

    def marks(self, decimal: str | None) -> dict[Role, Marks]:
        """The decimal mark of each numeric column. One that shows none follows the others."""
        roles = holding(Content.NUMBERS, self.places)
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
    """The first row that names the columns wanted. A title may do so too, but it is shorter than the rows."""
    top = head[:_TITLE_ROWS]
    [(usual, _)] = Counter(filter(None, map(filled, top))).most_common(1) or [(0, 0)]
    short: list[Header] = []
    questions: list[ColumnQuestion] = []
    for place, row in enumerate(top):
        try:
            header = Header(place, tuple(map(spelt, row)), find_columns(row, wanted), head[place + 1 :])
        except ColumnQuestion as question:
            if question.torn and len(question.columns) > 1 and not short:
                raise
            questions += [question] * (filled(row) >= usual)
            if short and questions:
                break
            continue
        if filled(row) < usual:
            short.append(header)
        elif (
            not (questions or short) or header.repeats()
        ):  # Otherwise it is a row of data whose labels happen to fit.
            return header
    if short:
        return short[0]
    raise next(
        iter(questions), ColumnQuestion("there is no header row. Put the columns' names above them.", "data")
    )


def filled(row: Row) -> int:
    return sum(1 for cell in row if spelt(cell))


def batches(rows: Iterable[Row], header: Header, decimal: str | None) -> Iterator[Batch]:
    """Batches from the rows under the header, each of which is as wide as the header."""
    marks = header.marks(decimal)
    summed = next((role for role in SUMMED_ROLES if role in header.places), None)
    total, size = 0.0, 0
    for chunk, is_last in _chunks(rows, header):
        if summed:
            cells = [row[header.places[summed]] for row in chunk]
            values = (
                as_numbers(cells, summed.name, marks[summed])
                if summed in marks
                else as_counts(cells).astype(float)
            )
            chunk = _without_summary(chunk, values, total, size) if is_last else chunk
            total, size = total + float(np.nansum(values)), size + int(np.count_nonzero(~np.isnan(values)))
        batch: dict[Role, Any] = {
            role: [row[place] for row in chunk] for role, place in header.places.items()
        }
        yield {**batch, **{role: as_numbers(batch[role], role.name, marks[role]) for role in marks}}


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


def _without_summary(rows: list[Row], values: Array, total: float, size: int) -> list[Row]:
    """Drop a Total or Mean row that is just that, of the values above it, and any statistics beside it."""
    heads = {
        place: next(filter(None, map(spelt, rows[place]))) for place in range(len(rows))[-_SUMMARY_ROWS:]
    }
    statistics = {place for place, head in heads.items() if _STATISTIC.fullmatch(head.rstrip(":. "))}
    above = values[: min(statistics, default=0)]
    total, size = total + float(np.nansum(above)), size + int(np.count_nonzero(~np.isnan(above)))
    for place in statistics if size > 1 else ():
        if word := SUMMARY.match(heads[place]):
            expected = total / (size if word["mean"] else 1)
            if any(
                np.isclose(values[place], round(expected, digits), rtol=1e-9, atol=0) for digits in range(12)
            ):
                return [row for at, row in enumerate(rows) if at not in statistics]
    return rows
