"""Counted rows as the evidence for a report, or for one of its groups."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from fourfold.data.clusters import are_idle
from fourfold.data.coded import Array
from fourfold.data.counting import merged
from fourfold.data.groups import Groups
from fourfold.data.receipt import Receipt
from fourfold.data.roles import ACTUAL, CLUSTER
from fourfold.data.selecting import select
from fourfold.data.sums import WEIGHTS
from fourfold.data.tally import Tally, end_to_end
from fourfold.errors import BatchQuestion, InputError
from fourfold.options import Options
from fourfold.reports.evidence import Evidence, lazy_groups
from fourfold.summaries.figure import FigureColumns
from fourfold.summaries.summary import Summariser, Summary

MakeSummariser = Callable[[Tally, Options], Summariser]

_WORTH_ARRAYS = 20
"""Fewer groups are quicker one by one."""


@dataclass(frozen=True, eq=False)
class Rows(Evidence):
    """The tally keeps its raw labels, so that batches add up to the report on all their rows."""

    tally: Tally
    make_summariser: MakeSummariser

    @staticmethod
    def of(tally: Tally, make: MakeSummariser, options: Options, receipts: Sequence[Receipt]) -> Rows:
        excluded = None
        if options.where or options.ignore:
            kept, excluded = select(tally.keys, tally.cases, options)
            tally = tally.take(kept)
        clusters = tally.keys.get(CLUSTER) if options.where and options.cluster is None else None
        if clusters and are_idle(clusters, tally.cases):
            tally = replace(tally, keys={role: each for role, each in tally.keys.items() if role != CLUSTER})
            receipts = [each.without(CLUSTER) for each in receipts]
        return Rows(options.for_report(), tally, make, receipts=tuple(receipts), excluded=excluded)

    @cached_property
    def summariser(self) -> Summariser:
        self._refuse_unmatched()
        if not len(self.tally):
            raise BatchQuestion("There are no cases to score. Give at least one row.", "data")
        return self.make_summariser(self.tally, self.options)

    @cached_property
    def summary(self) -> Summary:
        summary = self.summariser.whole()
        if not summary.total:
            message = "No row has both an actual label and a prediction, so there is nothing to score."
            raise BatchQuestion(f"{message} Check the columns.", "actual")
        if WEIGHTS in self.tally.sums and not summary.has_weight:
            raise BatchQuestion("`--weight`: every weight is 0, so there is nothing to score.", "weight")
        return summary

    @property
    def actual_labels(self) -> Sequence[Any]:
        return self.tally.keys[ACTUAL].labels

    @cached_property
    def grouping(self) -> Groups | None:
        return Groups.in_tally(self.tally, self.options)

    @cached_property
    def groups(self) -> Mapping[str, Evidence]:
        if not self.grouping:
            return {}
        return lazy_groups(self.grouping.names, lambda place: SomeRows(self.options, self, place))

    def figures_by_group(self) -> Mapping[str, FigureColumns] | None:
        if len(self.groups) < _WORTH_ARRAYS:
            return None
        return self.summariser.figures_by_group(self.grouping)

    def __add__(self, other: Evidence) -> Self:
        if not isinstance(other, Rows):
            return NotImplemented
        _refuse_unlike(self, other)
        return self._joined(other, tally=merged([self.tally, other.tally]))


@dataclass(frozen=True, eq=False)
class SomeRows(Evidence):
    """A group of `rows`, by its place, or a sum of groups, by its entries. All the rows settle the labels."""

    rows: Rows
    chosen: int | Array

    @cached_property
    def summary(self) -> Summary:
        rows = self.rows
        if rows.options is not self.options:
            rows = Rows(self.options, rows.tally, rows.make_summariser)
        if isinstance(self.chosen, int):
            return rows.summariser.group(rows.grouping, self.chosen)
        return rows.summariser.part(self.chosen)

    @property
    def entries(self) -> Array:
        if isinstance(self.chosen, int):
            assert self.rows.grouping
            return self.rows.grouping.entries[self.chosen]
        return self.chosen

    def __add__(self, other: Evidence) -> Self:
        if not isinstance(other, SomeRows):
            return NotImplemented
        if other.rows is self.rows:
            return self._joined(other, chosen=np.concatenate([self.entries, other.entries]))
        _refuse_unlike(self.rows, other.rows)
        rows = Rows(self.options, end_to_end([self.rows.tally, other.rows.tally]), self.rows.make_summariser)
        entries = np.concatenate([self.entries, other.entries + len(self.rows.tally)])
        return self._joined(other, rows=rows, chosen=entries)


def _refuse_unlike(first: Rows, second: Rows) -> None:
    if first.tally.layout != second.tally.layout:
        raise InputError(
            "These batches have different options for columns, such as groups, scores or weights. "
            "Give each the same ones."
        )
