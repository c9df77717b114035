"""Readings as the evidence for a report."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from fourfold.data.receipt import Receipt
from fourfold.data.roles import BY, CLUSTER
from fourfold.errors import BatchQuestion, InputError
from fourfold.options import Options
from fourfold.reports.evidence import Evidence, lazy_groups
from fourfold.summaries.measurement import Series
from fourfold.tables.readings import EXACT_READINGS, Readings

if TYPE_CHECKING:
    from fourfold.data.reading_tally import ReadingTally


@dataclass(frozen=True, eq=False)
class Measured(Evidence):
    """Readings of any origin. They add up by way of their tallies. Only a group may be without readings."""

    is_group: bool = field(default=False, kw_only=True)

    def tallied(self) -> ReadingTally:
        raise NotImplementedError

    def __add__(self, other: Evidence) -> Any:
        if not isinstance(other, Measured):
            return NotImplemented
        from fourfold.data.reading_tally import added

        mine, theirs = self.tallied(), other.tallied()
        if mine.keys.keys() != theirs.keys.keys():
            raise InputError(
                "These batches were given different options for groups. Give each the same ones."
            )
        rows = MeasuredRows(
            self.options, mine, receipts=self.receipts, excluded=self.excluded, is_group=self.is_group
        )
        return rows._joined(other, tally=added([mine, theirs]))

    def _series(self, readings: Readings) -> Series:
        self._refuse_unmatched()
        if not readings.n and not self.is_group:
            message = "No row has both a reading and a true value, so there is nothing to measure."
            raise BatchQuestion(message, "measured")
        return Series(self.options, readings, is_from_rows=bool(self.receipts) or self.is_group)


@dataclass(frozen=True, eq=False)
class TypedReadings(Measured):
    """Pairs of a reading and its true value, which are worked exactly and without NumPy."""

    pairs: Sequence[tuple[Fraction, Fraction]]

    @cached_property
    def summary(self) -> Series:
        return self._series(Readings.of(self.pairs, self.options.tolerance))

    def tallied(self) -> ReadingTally:
        from fourfold.data.readings import tally_pairs

        return tally_pairs(self.pairs, self.options.tolerance)

    def __add__(self, other: Evidence) -> Any:
        if isinstance(other, TypedReadings) and len(self.pairs) + len(other.pairs) <= EXACT_READINGS:
            return self._joined(other, pairs=[*self.pairs, *other.pairs])
        return super().__add__(other)


@dataclass(frozen=True, eq=False)
class MeasuredRows(Measured):
    tally: ReadingTally

    @staticmethod
    def of(tally: ReadingTally, options: Options, receipts: Sequence[Receipt]) -> MeasuredRows:
        from fourfold.data.clusters import are_idle
        from fourfold.data.selecting import select

        excluded = None
        if options.where:
            is_kept, excluded = select(tally.keys, tally.rows, options)
            tally = tally.take(is_kept)
            clusters = tally.clusters if options.cluster is None else None
            if clusters and are_idle(clusters.ids, clusters.sums["n"]):
                tally, receipts = replace(tally, clusters=None), [each.without(CLUSTER) for each in receipts]
        return MeasuredRows(options.for_report(), tally, receipts=tuple(receipts), excluded=excluded)

    @cached_property
    def summary(self) -> Series:
        return self._series(self.tally.whole().readings(0, self.options.tolerance))

    @cached_property
    def groups(self) -> Mapping[str, Evidence]:
        from fourfold.data.groups import Groups

        columns = [self.tally.keys[role] for role in BY.among(self.tally.keys)]
        if not columns:
            return {}
        groups = Groups.of(columns, self.options.labels)
        by_group = self.tally.regrouped(groups.codes, len(groups.names))
        return lazy_groups(groups.names, lambda place: _Group(self.options, by_group, place, is_group=True))

    def tallied(self) -> ReadingTally:
        return self.tally


@dataclass(frozen=True, eq=False)
class _Group(Measured):
    """One entry of a tally `by_group`."""

    by_group: ReadingTally
    place: int

    @cached_property
    def summary(self) -> Series:
        return self._series(self.by_group.readings(self.place, self.options.tolerance))

    def tallied(self) -> ReadingTally:
        import numpy as np

        return self.by_group.take(np.arange(len(self.by_group)) == self.place)
