"""Sampling designs. How cases were drawn decides which intervals and tests hold, so a design gives them."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fourfold.inference.dependence import FEWEST_CLUSTERS, Influence, allowing_for, scaled
from fourfold.inference.methods import exact_proportion, function_of, weighted_proportion
from fourfold.inference.proportions import Interval, Withheld
from fourfold.metrics.record import PROPORTION, Metric

T = TypeVar("T")
U = TypeVar("U")

CLUSTERED = "-clustered"
"""It ends the name of a method that was widened for clusters."""


@dataclass(frozen=True)
class Design(Generic[T]):
    """A table of `cases` that are no sample, such as expected counts. It has no interval and no test."""

    cases: T
    is_sample = False

    @property
    def table(self) -> T:
        """The table that the figures come from."""
        return self.cases

    @property
    def squares(self) -> T | None:
        """The table in squared weights, if there are weights."""
        return None

    @property
    def clusters(self) -> int | None:
        return None

    def squares_like(self, metric: Metric) -> T | None:
        """The squared weights that would make independent cases as uncertain as the metric is here."""
        return self.squares

    def has_method(self, metric: Metric) -> bool:
        return False

    def interval(self, metric: Metric, z: float, exact: bool) -> Interval | Withheld | None:
        """The interval of a metric that is defined here. `exact` asks for Clopper–Pearson's if it fits."""
        return None

    def tests(self, of_table: Callable[[T], Mapping[str, float]], sides: int = 1) -> Mapping[str, float]:
        """The p-values that hold, from a function for independent cases whose tests have so many sides."""
        return {}

    def map(self, change: Callable[[T], U], narrow: Callable[[Any], Influence] | None = None) -> Design[U]:
        """The same cases in another table, such as one class against the rest.

        With clusters, `narrow` makes the same change to their influence.
        """
        return Design(change(self.cases))


@dataclass(frozen=True)
class Independent(Design[T]):
    """Counted cases, each drawn by itself."""

    is_sample = True

    def has_method(self, metric: Metric) -> bool:
        return metric.interval is not None

    def interval(self, metric: Metric, z: float, exact: bool) -> Interval | Withheld | None:
        if metric.interval is None:
            return None
        method = exact_proportion if exact and metric.interval == PROPORTION else function_of(metric.interval)
        return method(metric, self.cases, z)

    def tests(self, of_table: Callable[[T], Mapping[str, float]], sides: int = 1) -> Mapping[str, float]:
        return of_table(self.cases)

    def map(self, change: Callable[[T], U], narrow: Callable[[Any], Influence] | None = None) -> Design[U]:
        return Independent(change(self.cases))


@dataclass(frozen=True)
class Weighted(Design[T]):
    """Cases with weights. Only a plain proportion then has an interval that is known to cover."""

    weights: T
    squared_weights: T
    is_sample = True

    @property
    def table(self) -> T:
        return self.weights

    @property
    def squares(self) -> T:
        return self.squared_weights

    def has_method(self, metric: Metric) -> bool:
        return metric.interval == PROPORTION

    def interval(self, metric: Metric, z: float, exact: bool) -> Interval | Withheld | None:
        if not self.has_method(metric):
            return None
        return weighted_proportion(metric, self.weights, self.squared_weights, z)

    def map(self, change: Callable[[T], U], narrow: Callable[[Any], Influence] | None = None) -> Design[U]:
        return Weighted(change(self.cases), change(self.weights), change(self.squared_weights))


@dataclass(frozen=True, eq=False)
class Clustered(Design[T]):
    """Cases that come in related sets. Each figure keeps the method of `rows`, at a wider quantile.

    `rows` is the design that they would have if they were independent.
    """

    rows: Design[T]
    influence: Influence
    is_sample = True

    @property
    def table(self) -> T:
        return self.rows.table

    @property
    def squares(self) -> T | None:
        return self.rows.squares

    @property
    def clusters(self) -> int:
        return self.influence.clusters

    def squares_like(self, metric: Metric) -> T | None:
        squares: T = scaled(self.squares or self.cases, self.influence.dependence(metric).effect)
        return squares

    def interval(self, metric: Metric, z: float, exact: bool) -> Interval | Withheld | None:
        if not self.rows.has_method(metric):
            return None
        wider = self.influence.dependence(metric).widened(z)
        if wider == z:
            return self.rows.interval(metric, z, exact)
        if wider == math.inf:
            return Withheld(f"under {FEWEST_CLUSTERS} clusters")
        found: Interval | Withheld | None
        if exact and metric.interval == PROPORTION and self.squares is None:
            found = exact_proportion(metric, self.cases, z, shrink=(wider / z) ** 2)
        else:
            found = self.rows.interval(metric, wider, exact)
        return found._replace(method=found.method + CLUSTERED) if isinstance(found, Interval) else found

    def tests(self, of_table: Callable[[T], Mapping[str, float]], sides: int = 1) -> Mapping[str, float]:
        tests = self.rows.tests(of_table, sides)
        return allowing_for(self.influence.in_tests(), of_table, self.cases, sides) if tests else {}

    def map(self, change: Callable[[T], U], narrow: Callable[[Any], Influence] | None = None) -> Design[U]:
        rows = self.rows.map(change)
        return Clustered(rows.cases, rows, narrow(self.influence) if narrow else self.influence)
