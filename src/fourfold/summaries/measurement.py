"""The summary of one reading or a series."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, ClassVar

from fourfold.findings import measurement as findings
from fourfold.findings.finding import Finding
from fourfold.formula.arithmetic import EXACT
from fourfold.formula.tree import Values
from fourfold.inference.series import SampledReadings
from fourfold.metrics.measurement import (
    COMPARED_SERIES,
    FEW_READINGS,
    LIMITS,
    OF_ANY_SERIES,
    OF_REPLICATES,
    OF_TWO_METHODS,
    OF_VARYING_TRUTH,
    ONE_READING,
    SERIES,
)
from fourfold.metrics.record import Catalogue, Metric
from fourfold.numbers.display import Unit
from fourfold.numbers.exact import Root, Value, as_float
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.summary import Summary
from fourfold.tables.readings import Readings
from fourfold.words import counted, joined

_NEED_SPREAD = {"sd", "cv", *LIMITS}
_NEED_VARYING_TRUTH = {*OF_VARYING_TRUTH, *OF_TWO_METHODS} - {"baseline_rmse"}


@dataclass(frozen=True, eq=False)
class Series(Summary):
    kind: ClassVar[str] = "measurement"
    readings: Readings
    is_from_rows: bool = False

    @property
    def total(self) -> int:
        return self.readings.n

    @property
    def direction(self) -> str:
        over, under = self.readings.count("over"), self.readings.count("under")
        if over and under:
            return "mixed"
        if over or under:
            return "over" if over else "under"
        return "exact"

    @property
    def within_tolerance(self) -> int | None:
        return self.readings.count("within") if self.options.tolerance else None

    @property
    def has_limits(self) -> bool:
        """Whether there are readings enough for limits of agreement to be worth showing."""
        return self.total >= FEW_READINGS

    @cached_property
    def catalogue(self) -> Catalogue:
        """Every series has the same metrics. Those that tell nothing about this one leave the headlines."""
        return _catalogue(
            self.total == 1, self.readings.are_replicates, self.has_limits, self.options.comparator
        )

    @cached_property
    def design(self) -> SampledReadings:
        return SampledReadings(self.readings)

    @cached_property
    def values(self) -> Values:
        sums, n = self.readings.sums, self.total
        mean_error, mean_true = sums["centre_error"], sums["centre_true"]
        if n and self.readings.are_replicates:
            mean_true = sums["least_true"]
        deviation, true_squares = max(sums["ee"], 0), max(sums["tt"], 0)
        products, square_gap = true_squares + sums["et"], deviation + 2 * sums["et"]
        values = {
            "n": n,
            "true": mean_true,
            "measured": mean_true + mean_error,
            "error": mean_error,
            "sum_error": mean_error * n,
            "sum_absolute_error": sums["absolute"],
            "sum_percent_error": sums["percent"],
            "sum_squared_error": deviation + mean_error * mean_error * n,
            "sum_deviation": deviation,
            "true_squares": true_squares,
            "products": products,
        }
        if self.options.comparator:
            root = math.hypot(as_float(square_gap), as_float(2 * products))
            values.update(square_gap=square_gap, deming_root=root)
        for name in ("sd", "slope"):
            values[name] = _plain(self.catalogue[name].formula.value(values, EXACT))
        return values

    def estimate(self, metric: Metric) -> Estimate:
        reason = self._why_undefined(metric)
        return Estimate(metric, metric.formula, self.values, self.design, self.options, reason)

    def _why_undefined(self, metric: Metric) -> str | None:
        name, are_replicates = metric.name, self.readings.are_replicates
        if not self.total:
            return "there are no readings"
        if metric.unit is Unit.PERCENT and name != "cv" and self.readings.sums["zero_true"]:
            return "the true value is 0" if are_replicates else "a true value is 0"
        if name in OF_REPLICATES and not are_replicates:
            return "the true values differ"
        if name in _NEED_VARYING_TRUTH and are_replicates:
            return "there is only one true value"
        if name in _NEED_SPREAD and self.total == 1:
            return "one reading has no spread"
        if name == "cv" and not self.values["measured"]:
            return "the mean reading is 0"
        if name in ("slope", "intercept") and self.options.comparator and not self.values["products"]:
            return "the two methods are unrelated"
        return None

    @property
    def objection(self) -> str | None:
        no_true, no_reading = self.readings.gaps.values()
        lacks = [what for what, rows in (("reading", no_reading), ("true value", no_true)) if rows]
        if not lacks or self.options.missing:
            return None
        rows = counted(no_true + no_reading, "row has", "rows have")
        return f"{rows} no {joined(lacks, 'or')}; set missing to drop"

    def findings(self) -> Iterator[Finding]:
        yield from findings.of_the_errors(self.readings, self.metrics, self.options)
        yield from findings.of_the_rows(self.readings, self.metrics, self.options)

    def advice_on(self, metric: str) -> str:
        return "It needs `--comparator`." if metric in OF_TWO_METHODS else ""

    def details(self) -> dict[str, Any]:
        left_out = dict(zip(("actual", "predicted"), self.readings.gaps.values(), strict=True))
        return {
            "direction": self.direction,
            "within_tolerance": self.within_tolerance,
            "left_out": left_out if self.is_from_rows or any(left_out.values()) else None,
        }


@cache
def _catalogue(is_alone: bool, are_replicates: bool, has_limits: bool, is_compared: bool) -> Catalogue:
    every = COMPARED_SERIES if is_compared else SERIES
    shown = {*OF_ANY_SERIES, *(LIMITS if has_limits else ())}
    if is_alone:
        shown = set()
    elif are_replicates:
        shown |= {*OF_REPLICATES}
    elif is_compared:
        shown = shown - {"percent_accuracy"} | {*OF_TWO_METHODS}
    else:
        shown |= {*OF_VARYING_TRUTH}
    metrics = {name: replace(metric, headline=name in shown) for name, metric in every.items()}
    return {**ONE_READING, **metrics, **ONE_READING} if is_alone else metrics


def _plain(value: Value) -> Value:
    """A root as a float, which other formulas can add to."""
    return as_float(value) if isinstance(value, Root) else value
