"""Scored cases of two classes, ready to rank."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from fourfold.data.clusters import members_of
from fourfold.data.coded import Array
from fourfold.data.labels import NO_LABEL, POSITIVE
from fourfold.data.ranking import Ranking
from fourfold.data.roles import ACTUAL, SCORE
from fourfold.data.sums import CASES, WEIGHTS
from fourfold.data.tally import Tally
from fourfold.inference.clustering import Members
from fourfold.options import Options

FOLDS = 10
_MOST_DEALT = 2 * 10**7
"""A class with more cases than this is shared out evenly, and only what is left over is dealt at random."""


@dataclass(frozen=True)
class ScoredCases:
    """Higher `scores` mean positive, and none is missing. `sums` is empty if each entry is one plain case."""

    scores: Array
    is_positive: Array
    sums: Mapping[str, Array]
    groups: Array | None = None
    is_sorted: bool = False
    members: Members | None = None

    @staticmethod
    def of(tally: Tally, sides: Sequence[int], options: Options, groups: Array | None = None) -> ScoredCases:
        """`sides` has the class of each actual label. Rows that cannot be scored are left out."""
        scores, codes = tally.scores[SCORE], tally.keys[ACTUAL].codes
        if sides.count(POSITIVE) == 1:
            is_positive = codes == sides.index(POSITIVE)
        else:
            is_positive = (np.array(sides) == POSITIVE)[codes]
        if options.lower_is_positive:
            scores = -scores
        is_sorted = tally.is_sorted and not options.lower_is_positive
        cases = ScoredCases(scores, is_positive, tally.sums, groups, is_sorted, members_of(tally))
        if not has_gaps(tally) and NO_LABEL not in sides:
            return cases
        if options.missing == "wrong":
            worst = np.where(is_positive, -np.inf, np.inf).astype(scores.dtype)
            cases = replace(cases, scores=np.where(np.isnan(scores), worst, scores), is_sorted=False)
        return cases.take((np.array(sides) != NO_LABEL)[codes] & ~np.isnan(cases.scores))

    def take(self, entries: Array) -> ScoredCases:
        """Some entries, by a mask or by their places in rising order."""
        sums = {name: each[entries] for name, each in self.sums.items()}
        groups = None if self.groups is None else self.groups[entries]
        members = self.members and self.members.take(entries)
        return ScoredCases(
            self.scores[entries], self.is_positive[entries], sums, groups, self.is_sorted, members
        )

    def in_order(self) -> ScoredCases:
        return self if self.is_sorted else replace(self.take(np.argsort(self.scores)), is_sorted=True)

    def ranking(self, amounts: Array | None) -> Ranking:
        """`amounts` is one of the `sums`, or None if there are none."""
        return Ranking.of(self.scores, self.is_positive, amounts, self.is_sorted)

    def folds(self) -> Iterator[tuple[ScoredCases, ScoredCases]]:
        """Each stratified fold, after the cases of the other folds.

        The deal is fixed and falls on the cases in order of their values, so the rows' order has no say.
        """
        if self.members:
            yield from self._folds_of_clusters(self.members)
            return
        ties = [each for each in (self._weights(), self.groups) if each is not None]
        cases = self
        if ties or not self.is_sorted:
            cases = replace(self.take(np.lexsort((*ties, self.scores))), is_sorted=True)
        counts = cases.sums[CASES] if cases.sums else np.ones(len(cases.scores), np.int8)
        sides = [np.flatnonzero(cases.is_positive == side) for side in (True, False)]
        deals = [_dealt(counts[entries], seed) for seed, entries in enumerate(sides)]
        for shares in zip(*deals, strict=True):
            held = np.empty_like(counts)
            for entries, share in zip(sides, shares, strict=True):
                held[entries] = share
            yield cases._with_counts(counts - held), cases._with_counts(held)

    def _folds_of_clusters(self, members: Members) -> Iterator[tuple[ScoredCases, ScoredCases]]:
        """A cluster is held out whole, or its other rows would give it away."""
        ranks = np.unique(self.scores, return_inverse=True)[1]
        traits = [members.by_cluster(members.weights * each) for each in (ranks, 1, self.is_positive)]
        order = np.lexsort(traits)
        sides = [order[(traits[-1][order] > 0) == side] for side in (True, False)]
        deals = [_dealt(np.ones(len(clusters), np.int8), seed) for seed, clusters in enumerate(sides)]
        for shares in zip(*deals, strict=True):
            is_held = np.empty(len(order), bool)
            is_held[np.concatenate(sides)] = np.concatenate(shares)
            yield self.take(~is_held[members.codes]), self.take(is_held[members.codes])

    def _weights(self) -> Array | None:
        return self.sums[WEIGHTS] / self.sums[CASES] if WEIGHTS in self.sums else None

    def _with_counts(self, counts: Array) -> ScoredCases:
        if not self.sums:
            return self.take(counts > 0)
        sums = {name: each * (counts / self.sums[CASES]) for name, each in self.sums.items()}
        return replace(self, sums={**sums, CASES: counts}).take(counts > 0)


def has_gaps(tally: Tally) -> bool:
    """Whether a score is missing. NaN sorts last."""
    scores = tally.scores[SCORE]
    return bool(len(scores) and np.isnan(scores[-1] if tally.is_sorted else scores.max()))


def _dealt(counts: Array, seed: int) -> Iterator[Array]:
    """How many of each entry's cases fall in each fold."""
    even = counts // FOLDS if counts.sum() > _MOST_DEALT else np.zeros_like(counts)
    owners = np.repeat(np.arange(len(counts)), counts - even * FOLDS)
    folds = np.resize(np.arange(FOLDS, dtype=np.uint8), len(owners))
    np.random.RandomState(seed).shuffle(folds)  # This generator's stream is the same in every NumPy.
    for fold in range(FOLDS):
        share = even.copy()
        np.add.at(share, owners[folds == fold], share.dtype.type(1))
        yield share
