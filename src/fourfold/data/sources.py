"""Where rows come from. A source yields batches of columns, and may count them itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fourfold.data.amounts import as_counts, as_numbers
from fourfold.data.coded import Coded, encode, length
from fourfold.data.columns import LABEL_ROLES, NUMERIC_ROLES
from fourfold.data.containers import column, library
from fourfold.data.counting import Tally, merged, tally
from fourfold.data.readings import summarise
from fourfold.errors import InputError, option
from fourfold.tables.readings import Readings, Tolerance

Batch: TypeAlias = Mapping[str, Any]
"""A column for each role. Those of numeric roles are arrays of floats."""

progress: ContextVar[Callable[[float], None]] = ContextVar("progress", default=lambda share: None)
"""Told what share of a long file has been read."""


class Reading(NamedTuple):
    """How to read files."""

    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None


class Source:
    """`found` names the column of each role. A source that is not `local` never hands over its rows."""

    found: Mapping[str, str] = {}
    local = True

    def batches(self) -> Iterable[Batch]:
        """At least one batch, even if it is empty."""
        raise NotImplementedError

    def tally(self) -> Tally:
        return merged(map(tally_batch, self.batches()))

    def tally_at(self, threshold: float) -> Tally:
        """The tally with scores as predictions of 1 or 0, or −1 for none. Only a cluster needs it."""
        raise NotImplementedError

    def readings(self, true: float | None, tolerance: Tolerance | None) -> dict[Any, Readings]:
        """The readings of each raw group label, against a column of true values or the one `true` value."""
        return added(
            summarise(
                batch["measured"],
                batch["true"] if true is None else np.full(len(batch["measured"]), true),
                encode(batch["by"]) if "by" in batch else None,
                tolerance,
            )
            for batch in self.batches()
        )


class Arrays(Source):
    """Columns that are already in memory."""

    def __init__(self, columns: Mapping[str, Any], decimal: str | None = None) -> None:
        self.batch = {
            role: values if isinstance(values, Coded) else column(values, role.removesuffix("_b"))
            for role, values in columns.items()
        }
        (first, rows), *others = ((role, length(values)) for role, values in self.batch.items())
        for role, size in others:
            if size != rows:
                field = role.removesuffix("_b")
                raise InputError(
                    f"{option(first)} has {rows:,} rows but {option(field)} has {size:,}. "
                    "Give each row both.",
                    field,
                )
        _refuse_shuffled(
            [
                values.index
                for values in columns.values()
                if library(values) == "pandas" and hasattr(values, "index")
            ]
        )
        for role in NUMERIC_ROLES:
            if role in self.batch:
                self.batch[role] = as_numbers(self.batch[role], role, decimal=decimal)

    def batches(self) -> Iterator[Batch]:
        yield self.batch

    def tally(self) -> Tally:
        return tally_batch(self.batch)


def tally_batch(batch: Batch) -> Tally:
    count, weight = batch.get("count"), batch.get("weight")
    return tally(
        [batch[role] for role in LABEL_ROLES if role in batch],
        None if count is None else as_counts(count),
        None if weight is None else weight.astype(float, copy=False),
    )


def added(parts: Iterable[Mapping[Any, Readings]]) -> dict[Any, Readings]:
    total: dict[Any, Readings] = {}
    for part in parts:
        for group, readings in part.items():
            total[group] = total[group] + readings if group in total else readings
    return total


def _refuse_shuffled(indexes: list[Any]) -> None:
    for index in indexes[1:]:
        if not index.equals(indexes[0]) and index.isin(indexes[0]).all() and indexes[0].isin(index).all():
            raise InputError(
                "Two Series hold the same index entries in different orders, so their rows may not match. "
                "Align them with .reindex(), or pass .to_numpy() to pair them by position."
            )
