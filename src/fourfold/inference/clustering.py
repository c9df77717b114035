"""The design effect of a figure, from what each cluster adds to it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.inference.dependence import FEWEST_CLUSTERS, INDEPENDENT, Dependence
from fourfold.metrics.record import Metric

Array: TypeAlias = NDArray[Any]


def design_effect(
    sizes: Array, pulls: Array, times: Array, squares: float, squared_pulls: float, telling: float
) -> Dependence:
    """The variance from leaving out one cluster at a time, over that from leaving out one row.

    A row's pull is its weight times how far it moves the figure, and the pulls add up to 0. `sizes` and
    `pulls` are each cluster's sums, and a cluster stands for `times` that are alike. `squares` and
    `squared_pulls` are sums over the rows, of their squared weights and squared pulls.

    Few errors hide dependence. So the effect is drawn towards that of identical rows, the more so the fewer
    clusters are `telling`: the fewer of those with a right row and those with a wrong one.
    """
    if not sizes.all():
        held = sizes > 0
        sizes, pulls, times = sizes[held], pulls[held], times[held]
    clusters, total = float(times.sum()), float(times @ sizes)
    if_identical = float(times @ sizes**2) / squares if squares else 1.0
    if if_identical < 1 + 1e-9:
        return INDEPENDENT
    if clusters < FEWEST_CLUSTERS:
        return Dependence(if_identical, 0)
    if squared_pulls <= 0:
        return Dependence(if_identical, clusters - 1)
    moves = pulls / np.maximum(total - sizes, total * 1e-15)
    squared_moves = (moves - times @ moves / clusters) ** 2
    by_cluster = (clusters - 1) / clusters * float(times @ squared_moves)
    effect = max(by_cluster / (squared_pulls / (total * total - squares)), 1.0)
    effect = max(effect, effect * (if_identical / effect) ** (1 / (telling + 1)))
    return Dependence(effect, _freedom(squared_moves, times, clusters))


def beyond_rounding(values: Array, less: Any) -> Array:
    """The differences, with 0 for those that are only rounding. Rows that are all alike must show as such."""
    differences = values - np.asarray(less, float)
    return np.where(np.abs(differences) > 1e-12 * np.abs(less), differences, 0)


def _freedom(squared_moves: Array, times: Array, clusters: float) -> float:
    """Satterthwaite's degrees of freedom, which fall when a few clusters decide the variance."""
    mean = float(times @ squared_moves) / clusters
    unevenness = float(times @ (squared_moves / mean - 1) ** 2) if mean else 0.0
    freedom = 2 * clusters * clusters / unevenness if unevenness else clusters
    return min(max(round(freedom), FEWEST_CLUSTERS - 1), clusters - 1)


@dataclass(frozen=True)
class Members:
    """The cases of entry i are in cluster `codes[i]`, with these sums of weights and of their squares.

    Without weights, both sums are the cases. Cluster c stands for `times[c]` that are alike, which is more
    than one only for cases that have no cluster and so are each alone.
    """

    codes: Array
    weights: Array
    squares: Array
    times: Array

    def take(self, entries: Array) -> Members:
        codes, times = self.codes[entries], self.times
        if 8 * len(codes) < len(times):  # Many small groups must not each hold every cluster.
            used, codes = np.unique(codes, return_inverse=True)
            times = times[used]
        return Members(codes, self.weights[entries], self.squares[entries], times)

    def by_cluster(self, values: Array) -> Array:
        """Each cluster's sum of the entries' values."""
        sums: Array = np.bincount(self.codes, values, len(self.times)) / self.times
        return sums

    def holding(self, entries: Array) -> int:
        """How many clusters hold weight in one of the entries of a mask."""
        return int(self.times[self.by_cluster(self.weights * entries) > 0].sum())

    @property
    def clusters(self) -> int:
        return self.holding(np.ones(len(self.codes), bool))

    def dependence(self, effects: Array, sides: Sequence[Array]) -> Dependence:
        """`effects` are how far one case of each entry moves the figure, in any unit.

        `sides` are masks of the entries that tell of its variance, such as the right and the wrong.
        """
        total = self.weights.sum()
        effects = beyond_rounding(effects, self.weights @ effects / total if total else 0)
        return design_effect(
            self.by_cluster(self.weights),
            self.by_cluster(self.weights * effects),
            self.times,
            float(self.squares.sum()),
            float(self.squares @ effects**2),
            min(map(self.holding, sides)),
        )


@dataclass(frozen=True, eq=False)
class EntryInfluence:
    """The influence of clusters on a table whose entries are those of the `members`."""

    members: Members

    @property
    def clusters(self) -> int:
        return self.members.clusters

    def dependence(self, metric: Metric) -> Dependence:
        raise NotImplementedError

    def in_tests(self) -> Dependence:
        raise NotImplementedError
