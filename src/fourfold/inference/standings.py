"""One model's figure on some entries, and the effect that each entry's cases have on it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fourfold.formula.arithmetic import EXACT
from fourfold.formula.tree import Values
from fourfold.inference import leaving_out
from fourfold.inference.leaving_out import Array
from fourfold.metrics.decisions import AUC
from fourfold.metrics.record import Metric
from fourfold.numbers.exact import as_float


@dataclass(frozen=True, eq=False)
class Standing:
    """Entry i of the `table` counts for `amounts[i]`. Models that are compared share their entries."""

    metric: Metric
    table: Any
    amounts: Array

    @property
    def values(self) -> Values:
        values: Values = self.table.values
        return values

    @cached_property
    def value(self) -> float:
        return as_float(self.metric.formula.value(self.values, EXACT))

    @property
    def rarest(self) -> float:
        """How many cases the rarest class has."""
        raise NotImplementedError

    def without_one(self) -> Array:
        """The figure when one case of each entry is left out."""
        raise NotImplementedError

    @cached_property
    def effects(self) -> Array:
        """The effect of one case of each entry. Over all cases, their squares add up to the variance."""
        fewer, cases = self.without_one(), self.amounts.sum()
        with np.errstate(invalid="ignore"):
            return np.asarray((self.amounts @ fewer / cases - fewer) * np.sqrt(1 - 1 / cases))

    @cached_property
    def variance(self) -> float:
        return float(self.amounts @ self.effects**2)

    @cached_property
    def largest_effect(self) -> float:
        return float(np.abs(self.effects).max())


@dataclass(frozen=True, eq=False)
class CellStanding(Standing):
    """Entry i is in the cell at `places[i]`."""

    places: Array
    costs: Values

    @property
    def values(self) -> Values:
        return {**self.table.values, **self.costs}

    @property
    def rarest(self) -> float:
        return float(min(self.table.positives, self.table.negatives))

    def without_one(self) -> Array:
        return leaving_out.of_cells(self.metric.formula, self.table, self.costs)[self.places]


@dataclass(frozen=True, eq=False)
class ClassStanding(Standing):
    @property
    def rarest(self) -> float:
        support = self.table.margins[1]
        return float(support[support > 0].min())

    def without_one(self) -> Array:
        return leaving_out.of_classes(self.metric.formula, self.table)


@dataclass(frozen=True, eq=False)
class ScoreStanding(Standing):
    """Entry i has the ranking's distinct score at `places[i]`."""

    places: Array
    is_positive: Array

    @property
    def rarest(self) -> float:
        return float(min(self.table.sizes))

    def without_one(self) -> Array:
        work_out = leaving_out.of_auc if self.metric is AUC else leaving_out.of_average_precision
        of_positive, of_negative = work_out(
            self.table.positives.astype(float), self.table.negatives.astype(float)
        )
        return np.where(self.is_positive, of_positive[self.places], of_negative[self.places])

    @cached_property
    def effects(self) -> Array:
        """For AUC each class is a sample of its own, which makes these DeLong's components."""
        if self.metric is not AUC:
            return super().effects
        cases = np.where(self.is_positive, *self.table.sizes)
        return np.asarray((self.value - self.without_one()) * np.sqrt(1 - 1 / cases))
