"""Where rows come from. A source yields batches of columns, and may count them itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, TypeAlias

import numpy as np

from fourfold.data.amounts import as_counts, as_numbers
from fourfold.data.coded import Coded, length
from fourfold.data.containers import column, library
from fourfold.data.counting import count_rows, merged
from fourfold.data.reading_tally import ReadingTally, merged_readings
from fourfold.data.readings import tally_readings
from fourfold.data.receipt import Receipt, Skipped
from fourfold.data.roles import COUNT, MEASURED, TRUE, WEIGHT, Content, Role, holding
from fourfold.data.score_lists import stacked
from fourfold.data.tally import Tally
from fourfold.errors import InputError, option
from fourfold.numbers.tolerance import Tolerance

Batch: TypeAlias = Mapping[Role, Any]
"""A column for each role. Those that hold numbers are arrays of floats, with two axes for lists of scores."""

progress: ContextVar[Callable[[float], None]] = ContextVar("progress", default=lambda share: None)
"""Told what share of a long file has been read."""


class Source:
    """A source that is not `local` never hands over its rows.

    Once the rows are read, `receipts` are whole. A source within a file then knows which lines it `skipped`,
    and may know how many `rows` it had.
    """

    receipts: Sequence[Receipt] = ()
    rows: int | None = None
    skipped: Sequence[Skipped] = ()
    local = True

    def batches(self) -> Iterable[Batch]:
        """At least one batch, even if it is empty."""
        raise NotImplementedError

    def tally(self) -> Tally:
        return merged(map(tally_batch, self.batches()))

    def tally_at(self, threshold: float, lower_is_positive: bool) -> Tally:
        """The tally with each score's `Answer` as its prediction. Only a distributed frame needs it."""
        raise NotImplementedError

    def readings(self, true: float | None, tolerance: Tolerance | None) -> ReadingTally:
        """The readings against a column of true values, or against the one `true` value."""
        return merged_readings(_readings_of(batch, true, tolerance) for batch in self.batches())


class Arrays(Source):
    """Columns that are already in memory."""

    def __init__(self, columns: Mapping[Role, Any], decimal: str | None = None) -> None:
        self.batch = {role: _as_column(values, role, decimal) for role, values in columns.items()}
        _refuse_unequal_lengths(self.batch)
        _refuse_shuffled(columns.values())
        self.rows = length(next(iter(self.batch.values())))
        for role in holding(Content.NUMBERS, self.batch):
            self.batch[role] = as_numbers(self.batch[role], role.name, decimal=decimal)

    def batches(self) -> Iterator[Batch]:
        yield self.batch

    def tally(self) -> Tally:
        return tally_batch(self.batch)


def tally_batch(batch: Batch) -> Tally:
    count, weight = batch.get(COUNT), batch.get(WEIGHT)
    return count_rows(
        {role: batch[role] for role in holding(Content.LABELS, batch)},
        None if count is None else as_counts(count),
        None if weight is None else weight.astype(float, copy=False),
    )


def _as_column(values: Any, role: Role, decimal: str | None) -> Any:
    if isinstance(values, Coded):
        return values
    lists = stacked(values, role, decimal)
    return column(values, role.name) if lists is None else lists


def _readings_of(batch: Batch, true: float | None, tolerance: Tolerance | None) -> ReadingTally:
    measured = batch[MEASURED]
    truths = batch[TRUE] if true is None else np.full(len(measured), true)
    labels = {role: batch[role] for role in holding(Content.LABELS, batch)}
    return tally_readings(measured, truths, labels, tolerance)


def _refuse_unequal_lengths(batch: Batch) -> None:
    (first, rows), *others = ((role.name, length(values)) for role, values in batch.items())
    for name, size in others:
        if size != rows:
            message = (
                f"{option(first)} has {rows:,} rows but {option(name)} has {size:,}. Give each row both."
            )
            raise InputError(message, name)


def _refuse_shuffled(columns: Iterable[Any]) -> None:
    indexes = [each.index for each in columns if library(each) == "pandas" and hasattr(each, "index")]
    for index in indexes[1:]:
        if not index.equals(indexes[0]) and index.isin(indexes[0]).all() and indexes[0].isin(index).all():
            raise InputError(
                "Two Series hold the same index entries in different orders, so their rows may not match. "
                "Align them with .reindex(), or pass .to_numpy() to pair them by position."
            )
