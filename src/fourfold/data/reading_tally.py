"""The table that rows of readings are boiled down to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fourfold.data.coded import MAX_SPELLINGS, Array, Coded, TooManyLabels, compacted, joined
from fourfold.data.pooling import SumArrays, distinct_rows, pooled, stacked, taken
from fourfold.data.reading_clusters import ClusterSums
from fourfold.data.roles import Role
from fourfold.lazy import Caching
from fourfold.numbers.exact import Amount, decimal
from fourfold.numbers.tolerance import Tolerance
from fourfold.tables.readings import EXACT_READINGS, GAPS, Pair, Readings

SAMPLE = 2000
"""How many readings are kept for charts."""

_GOLDEN_RATIO = (1 + 5**0.5) / 2


class Sample(NamedTuple):
    """Some readings, in order, with their entries. Those of the lowest `ranks` are kept when tallies add."""

    entries: Array
    measured: Array
    true: Array
    ranks: Array

    @staticmethod
    def of(entries: Array, measured: Array, true: Array) -> Sample:
        """Rows that are evenly spread. They are ranked as if every row had drawn a share of 1."""
        size = min(len(entries), SAMPLE)
        rows = np.arange(size) * len(entries) // max(size, 1)
        start = abs(hash(tuple(np.nan_to_num(measured[:8]).tolist()))) % 1000 / 1000
        ranks = (start + np.arange(size) * _GOLDEN_RATIO) % 1 * size / max(len(entries), 1)
        sample = Sample(entries[rows], measured[rows], true[rows], ranks)
        return sample.take(~np.isnan(sample.measured) & ~np.isnan(sample.true))

    def take(self, rows: Array) -> Sample:
        return Sample(*(column[rows] for column in self))


NO_SAMPLE = Sample(np.zeros(0, np.intp), np.zeros(0), np.zeros(0), np.zeros(0))


@dataclass(frozen=True, eq=False)
class ReadingTally(Caching):
    """Entries of raw labels, by role, each with its `sums`. Without `keys` there is one entry.

    `rows_read` counts every row, whatever was taken from the tally since.
    """

    keys: Mapping[Role, Coded]
    sums: SumArrays
    sample: Sample
    rows_read: int
    clusters: ClusterSums | None = None

    def __len__(self) -> int:
        return len(self.sums["n"])

    @property
    def rows(self) -> Array:
        """Each entry's readings, and its rows that were left out."""
        rows: Array = np.array([self.sums[name] for name in ("n", *GAPS)], np.int64).sum(axis=0)
        return rows

    def take(self, is_kept: Array) -> ReadingTally:
        places = np.where(is_kept, np.cumsum(is_kept) - 1, -1)
        sample = self.sample._replace(entries=places[self.sample.entries])
        return ReadingTally(
            {role: compacted(Coded(each.labels, each.codes[is_kept])) for role, each in self.keys.items()},
            taken(self.sums, is_kept),
            sample.take(sample.entries >= 0),
            self.rows_read,
            self.clusters and self.clusters.moved(places),
        )

    def regrouped(self, codes: Array, size: int, keys: Mapping[Role, Coded] | None = None) -> ReadingTally:
        """Entry i is added to entry `codes[i]` of a new tally."""
        return ReadingTally(
            keys or {},
            pooled(self.sums, codes, size),
            self.sample._replace(entries=codes[self.sample.entries]),
            self.rows_read,
            self.clusters and self.clusters.moved(codes),
        )

    def whole(self) -> ReadingTally:
        if len(self) == 1:
            return replace(self, keys={})
        return self.regrouped(np.zeros(len(self), np.intp), 1)

    def readings(self, entry: int, tolerance: Tolerance | None) -> Readings:
        """The readings of one entry. If few rows were read, and all are in the sample, the sums are exact."""
        sums = dict(zip(self.sums, self._sums_by_entry[entry].tolist(), strict=True))
        pairs = self._pairs_by_entry.get(entry, [])
        if self.rows_read <= EXACT_READINGS and len(pairs) == sums["n"]:
            exact = Readings.of([(_exact(measured), _exact(true)) for measured, true in pairs], tolerance)
            sums, pairs = {**exact.sums, **{name: sums[name] for name in GAPS}}, list(exact.sample)
        return Readings(sums, pairs, self.clusters.of_entry(entry, sums) if self.clusters else None)

    @cached_property
    def _sums_by_entry(self) -> Array:
        return np.column_stack(list(self.sums.values()))

    @cached_property
    def _pairs_by_entry(self) -> dict[int, list[Pair]]:
        every = list(zip(self.sample.measured.tolist(), self.sample.true.tolist(), strict=True))
        if len(self) == 1:
            return {0: every}
        pairs: dict[int, list[Pair]] = {}
        for entry, pair in zip(self.sample.entries.tolist(), every, strict=True):
            pairs.setdefault(entry, []).append(pair)
        return pairs


def merged_readings(tallies: Iterable[ReadingTally]) -> ReadingTally:
    """The sum of some tallies, in memory that follows the distinct labels."""
    held: list[ReadingTally] = []
    for each in tallies:
        held.append(each)
        if sum(map(_size, held[1:])) > _size(held[0]):
            held = [added(held)]
    return held[0] if len(held) == 1 else added(held)


def added(tallies: Sequence[ReadingTally]) -> ReadingTally:
    starts = np.cumsum([0, *map(len, tallies)])
    placed = list(zip(tallies, starts, strict=False))
    samples = [each.sample._replace(entries=each.sample.entries + start) for each, start in placed]
    sample = Sample(*map(np.concatenate, zip(*samples, strict=True)))
    clusters = []
    if any(each.clusters for each in tallies):
        for each, start in placed:
            own = each.clusters or ClusterSums.unlabelled(each.sums)
            clusters.append(own.moved(np.arange(len(each)) + start))
    every = ReadingTally(
        {role: joined([each.keys[role] for each in tallies]) for role in tallies[0].keys},
        stacked([each.sums for each in tallies]),
        sample.take(np.sort(np.argsort(sample.ranks, kind="stable")[:SAMPLE])),
        sum(each.rows_read for each in tallies),
        ClusterSums.end_to_end(clusters) if clusters else None,
    )
    keys, codes, size = entries_of(every.keys, len(every))
    total = every.regrouped(codes, size, keys)
    return replace(total, clusters=total.clusters and total.clusters.without_repeats())


def entries_of(columns: Mapping[Role, Coded], rows: int) -> tuple[dict[Role, Coded], Array, int]:
    """The keys of a tally of these rows, each row's entry, and how many entries there are."""
    keys, codes = distinct_rows(list(columns.values()), rows)
    size = len(keys[0].codes) if keys else 1
    if size > MAX_SPELLINGS:
        raise TooManyLabels
    return dict(zip(columns, keys, strict=True)), codes, size


def _size(tally: ReadingTally) -> int:
    return len(tally) + (len(tally.clusters.entries) if tally.clusters else 0)


def _exact(value: Amount) -> Fraction:
    return decimal(value) if isinstance(value, float) else Fraction(value)
