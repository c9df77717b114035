"""The sums of each cluster of readings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fourfold.data.clusters import members_of
from fourfold.data.coded import Array, Coded, joined, refuse_too_many
from fourfold.data.pooling import SumArrays, distinct_rows, pooled, stacked, taken
from fourfold.data.roles import CLUSTER
from fourfold.data.sums import CASES
from fourfold.data.tally import Tally
from fourfold.inference.clustering import Members
from fourfold.lazy import Caching
from fourfold.numbers.exact import as_float
from fourfold.tables.moments import CENTRES, Sums, shifted

_SUMS = ("n", "e", "t", "ee", "et", "tt", "absolute", "percent")


@dataclass(frozen=True, eq=False)
class ClusterSums(Caching):
    """Row i has the `sums`, up to the second degree, of one cluster within entry `entries[i]` of a tally."""

    entries: Array
    ids: Coded
    sums: SumArrays

    @staticmethod
    def unlabelled(sums: SumArrays) -> ClusterSums:
        """Those of entries whose rows have no cluster, and so are each alone."""
        size = len(sums["n"])
        kept = {name: sums[name] for name in (*_SUMS, *CENTRES.values())}
        return ClusterSums(np.arange(size), Coded([None], np.zeros(size, np.uint8)), kept)

    @staticmethod
    def end_to_end(parts: Sequence[ClusterSums]) -> ClusterSums:
        ids = joined([part.ids for part in parts])
        refuse_too_many(CLUSTER, len(ids.labels))
        entries = np.concatenate([part.entries for part in parts])
        return ClusterSums(entries, ids, stacked([part.sums for part in parts]))

    def moved(self, places: Array) -> ClusterSums:
        """Entry i has become entry `places[i]`, or is gone if that is negative."""
        entries = places[self.entries]
        is_kept = entries >= 0
        if is_kept.all():
            return ClusterSums(entries, self.ids, self.sums)
        ids = Coded(self.ids.labels, self.ids.codes[is_kept])
        return ClusterSums(entries[is_kept], ids, taken(self.sums, is_kept))

    def without_repeats(self) -> ClusterSums:
        entries, ids, codes = clusters_of(self.entries, self.ids)
        return ClusterSums(entries, ids, pooled(self.sums, codes, len(entries)))

    def of_entry(self, entry: int, whole: Sums) -> Sums:
        """Each cluster's sums about the centres of the `whole` entry, and the "times" that it stands for."""
        order, entries = self._in_order
        rows = order[slice(*np.searchsorted(entries, [entry, entry + 1]))]
        rows = rows[self.sums["n"][rows] > 0]
        sums = taken(self.sums, rows)
        with np.errstate(all="ignore"):
            sums = shifted(sums, *(as_float(whole[name]) - sums[name] for name in CENTRES.values()))
        members = self._members
        numbers, codes = np.unique(members.codes[rows], return_inverse=True)
        totals = {name: np.bincount(codes, sums[name], len(numbers)) for name in _SUMS}
        return {**totals, "times": members.times[numbers]}

    @cached_property
    def _in_order(self) -> tuple[Array, Array]:
        order = np.argsort(self.entries, kind="stable")
        return order, self.entries[order]

    @cached_property
    def _members(self) -> Members:
        members = members_of(Tally({CLUSTER: self.ids}, {CASES: self.sums["n"]}))
        assert members, "the tally has clusters"
        return members


def clusters_of(entries: Array, ids: Coded) -> tuple[Array, Coded, Array]:
    """The entry and the id of each distinct pair of them, and the place of each row's pair."""
    (held, ids), codes = distinct_rows([Coded(range(entries.max(initial=0) + 1), entries), ids], len(entries))
    return np.asarray(held.labels, np.intp)[held.codes], ids, codes
