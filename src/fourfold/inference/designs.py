"""Sampling designs. How cases were drawn decides which intervals and tests hold, so a design gives them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from fourfold.inference.methods import exact_proportion, function_of, weighted_proportion
from fourfold.inference.proportions import Interval, Withheld, z_score
from fourfold.metrics.record import PROPORTION, Metric

T = TypeVar("T")
U = TypeVar("U")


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

    def interval(self, metric: Metric, confidence: float, exact: bool) -> Interval | Withheld | None:
        """The interval of a metric that is defined here. `exact` asks for Clopper–Pearson's if it fits."""
        return None

    def tests(self, of_table: Callable[[T], Mapping[str, float]]) -> Mapping[str, float]:
        """The p-values that hold, given the function that finds them for independent cases."""
        return {}

    def map(self, change: Callable[[T], U]) -> Design[U]:
        """The same cases in another table, such as one class against the rest."""
        return Design(change(self.cases))


@dataclass(frozen=True)
class Independent(Design[T]):
    """Counted cases, each drawn by itself."""

    is_sample = True

    def interval(self, metric: Metric, confidence: float, exact: bool) -> Interval | Withheld | None:
        if metric.interval is None:
            return None
        method = exact_proportion if exact and metric.interval == PROPORTION else function_of(metric.interval)
        return method(metric, self.cases, z_score(confidence))

    def tests(self, of_table: Callable[[T], Mapping[str, float]]) -> Mapping[str, float]:
        return of_table(self.cases)

    def map(self, change: Callable[[T], U]) -> Design[U]:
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

    def interval(self, metric: Metric, confidence: float, exact: bool) -> Interval | Withheld | None:
        if metric.interval != PROPORTION:
            return None
        return weighted_proportion(metric, self.weights, self.squared_weights, z_score(confidence))

    def map(self, change: Callable[[T], U]) -> Design[U]:
        return Weighted(change(self.cases), change(self.weights), change(self.squared_weights))
