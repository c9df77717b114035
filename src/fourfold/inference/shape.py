"""How a series' errors are spread, in floats: what its intervals are worked out from."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import cached_property
from typing import TypeAlias

from fourfold.inference.dependence import Dependence
from fourfold.numbers.exact import as_float
from fourfold.tables.moments import MOMENTS
from fourfold.tables.readings import Readings

Influence: TypeAlias = Mapping[str, float]
"""How one reading moves a figure: a weight for each sum that it adds to. The terms average 0."""

_PRODUCTS = {
    first: {second: MOMENTS[a + c, b + d] for (c, d), second in MOMENTS.items() if c + d <= 2}
    for (a, b), first in MOMENTS.items()
    if a + b <= 2
}


class Shape:
    """`means` has each sum divided by the count. `units` are the independent draws: readings, or clusters."""

    def __init__(self, readings: Readings) -> None:
        self.readings, self.n, self.units = readings, readings.n, readings.units
        self.means = {name: as_float(total) / self.n for name, total in readings.sums.items()}
        self.bias = as_float(readings.sums["centre_error"])
        self.mean_true = as_float(readings.sums["centre_true"])
        self.variance = max(self.means["ee"], 0.0)
        self.is_clustered = self.units < self.n
        self._if_independent = Dependence(1.0, self.n - 1)

    @property
    def fits_floats(self) -> bool:
        """Whether the fourth powers, and their products, neither overflow nor vanish."""
        spreads = [self.variance] if self.readings.are_replicates else [self.variance, self.means["tt"]]
        is_near = abs(self.bias) < 1e35 and abs(self.mean_true) < 1e35
        has_scale = not self.readings.sums["centre_true"] or abs(self.mean_true) > 1e-100
        return is_near and has_scale and all(1e-70 < spread < 1e70 for spread in spreads)

    @property
    def sd(self) -> float:
        return math.sqrt(self.variance * self.n / (self.n - 1))

    @cached_property
    def skewness(self) -> float:
        """As much of it as is beyond what a sample from a bell commonly shows."""
        seen = self.means["eee"] / self.variance**1.5
        return math.copysign(math.sqrt(max(seen * seen - 1.5 / self.units, 0)), seen)

    @cached_property
    def excess_kurtosis(self) -> float:
        """How much heavier than a bell's the tails may be. A small sample seldom shows their full weight."""
        seen = max(self.means["eeee"] / self.variance**2 - 3, 0.0)
        implied = 1.5 * self.skewness**2  # As in a gamma distribution.
        return max(seen, implied) * (1 + 10 / math.sqrt(self.units))

    @property
    def unseen_kurtosis(self) -> float:
        """An allowance for tails that a sample of this size may have missed altogether."""
        return 3 / math.sqrt(self.units)

    def mean_square(self, influence: Influence) -> float:
        """The variance of an influence whose terms are moments."""
        means, total = self.means, 0.0
        for first, a in influence.items():
            if a:
                products = _PRODUCTS[first]
                for second, b in influence.items():
                    total += a * b * means[products[second]]
        return max(total, 0.0)

    def cautious_square(self, influence: Influence) -> float:
        """The same, with the errors' tails taken to be as heavy as they may be."""
        fourth = (3 + self.excess_kurtosis + self.unseen_kurtosis) * self.variance**2
        return self.mean_square(influence) + influence["ee"] ** 2 * max(fourth - self.means["eeee"], 0)

    def dependence(self, influence: Influence, variance: float | None = None) -> Dependence:
        """A figure's design effect and freedom. Its `variance` is needed if a term is not a moment."""
        if self.readings.clusters is None or not self.is_clustered:
            return self._if_independent
        from fourfold.inference.clustered_readings import dependence

        variance = self.mean_square(influence) if variance is None else variance
        effect, freedom = dependence(self.readings.clusters, influence, variance)
        return Dependence(effect, min(freedom, self.units - 1))
