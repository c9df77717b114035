"""Cases with a probability or a score for each class, as the sums that their metrics need."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.formula.tree import Values
from fourfold.metrics.probabilities import BINS

Array: TypeAlias = NDArray[Any]


class Means(NamedTuple):
    """The mean of each number over the cases of each entry. A loss that is infinite counts as 0 here."""

    claim: Array
    claim_variance: Array
    squared_error: Array
    squared_error_squared: Array
    loss: Array
    loss_squared: Array


class Entries(NamedTuple):
    """What the cases of each entry share. `own` is their class's place among so many `classes`.

    A claim is the probability that calibration is judged on, and `came_true` is its outcome.
    """

    classes: int
    own: Array
    in_top: Array
    bin: Array
    came_true: Array
    is_ruled_out: Array
    means: Means | None


class Bins(NamedTuple):
    """The cases in each bin, the sum of their claims, and how many of those came true."""

    cases: Array
    claimed: Array
    came_true: Array

    @property
    def gaps(self) -> Array:
        return np.asarray(np.abs(self.claimed - self.came_true))


@dataclass(frozen=True, eq=False)
class Forecasts:
    """Each of the `entries` counts for one of the `amounts`: its cases, or their weight."""

    entries: Entries
    amounts: Array

    @property
    def total(self) -> Any:
        return self.amounts.sum().item()

    @property
    def means(self) -> Means:
        assert self.entries.means, "only probabilities have them"
        return self.entries.means

    @property
    def ruled_out(self) -> Any:
        """The cases whose actual class was given a probability of 0."""
        return self.amounts[self.entries.is_ruled_out].sum().item()

    @cached_property
    def bins(self) -> Bins:
        return Bins(self.by_bin(1), self.by_bin(self.means.claim), self.by_bin(self.entries.came_true))

    @cached_property
    def values(self) -> Values:
        """The value of each symbol in the formulas."""
        values = {"total": self.total, "in_top": self.amounts[self.entries.in_top].sum().item()}
        if not self.entries.means:
            return values
        sizes = np.bincount(self.entries.own, self.amounts)
        sizes = sizes[sizes > 0]
        shares = sizes / sizes.sum()
        return {
            **values,
            "squared_errors": self.sum_of(self.means.squared_error),
            "losses": inf if self.ruled_out else self.sum_of(self.means.loss),
            "gaps": float(self.bins.gaps.sum()),
            "baseline_squared_errors": float(sizes @ (1 - shares)) * brier_scale(self.entries.classes),
            "baseline_losses": float(sizes @ np.log(1 / shares)),
        }

    def sum_of(self, means: Array) -> float:
        return float((self.amounts * means).sum())

    def by_bin(self, means: Array | int) -> Array:
        return np.bincount(self.entries.bin, self.amounts * means, BINS)


def brier_scale(classes: int) -> float:
    """Two classes have equal errors, and by custom only one of them is counted."""
    return 0.5 if classes == 2 else 1.0
