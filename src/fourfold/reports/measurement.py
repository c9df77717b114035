"""The report on one reading or a series."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from fourfold.errors import InputError
from fourfold.findings.finding import Finding, ranked
from fourfold.formula.arithmetic import EXACT
from fourfold.formula.tree import Values
from fourfold.metrics.measurement import ONE_READING, SERIES
from fourfold.metrics.record import Catalogue, Metric
from fourfold.numbers.display import Unit, show
from fourfold.numbers.exact import Root, as_float
from fourfold.reports.base import Lazy, Report
from fourfold.reports.estimate import Estimate
from fourfold.tables.readings import Readings, Tolerance
from fourfold.words import counted


@dataclass(frozen=True, eq=False, repr=False)
class MeasurementReport(Report):
    readings: Readings
    tolerance: Tolerance | None = None
    by_group: Mapping[str, Readings] = field(default_factory=dict)
    source: str | None = None
    """Which columns were read."""

    @property
    def total(self) -> int:
        return self.readings.n

    @property
    def direction(self) -> str:
        over, under = self.readings.over, self.readings.under
        return "mixed" if over and under else "over" if over else "under" if under else "exact"

    @property
    def within_tolerance(self) -> int | None:
        return self.readings.within if self.tolerance else None

    @property
    def catalogue(self) -> Catalogue:
        if self.total == 1 and not self.options.require:
            return ONE_READING
        if len(self.readings.true_values) == 1:
            return {**SERIES, **ONE_READING} if self.total == 1 else SERIES
        return {name: metric for name, metric in SERIES.items() if name != "percent_bias"}

    @cached_property
    def values(self) -> Values:
        readings = self.readings
        sums = {name: value for name, value in vars(readings).items() if name.startswith("sum_")}
        sums["sum_deviation"] = max(readings.sum_squared_error - readings.sum_error**2 / (readings.n or 1), 0)
        if not readings.exact:
            sums = {name: float(value) for name, value in sums.items()}
        values = {**sums, "n": readings.n, "true": min(readings.true_values, default=0)}
        values.update({name: SERIES[name].formula.value(values, EXACT) for name in ("error", "sd")})
        values["sd"] = as_float(values["sd"]) if isinstance(values["sd"], Root) else values["sd"]
        return {**values, "measured": min(readings.true_values, default=0) + readings.sum_error}

    def estimate(self, metric: Metric) -> Estimate:
        reason = None
        if not self.total:
            reason = "there are no readings"
        elif metric.unit is Unit.PERCENT and self.readings.zero_true:
            reason = "the true value is 0" if len(self.readings.true_values) == 1 else "a true value is 0"
        elif self.total == 1 and metric.formula.leaves & {"sd", "sum_deviation"}:
            reason = "one reading has no spread"
        return Estimate(metric, metric.formula, self.values, digits=self.options.digits, reason=reason)

    @cached_property
    def groups(self) -> Mapping[str, Report]:
        return Lazy(self.by_group, lambda readings: replace(self, readings=readings, by_group={}), str)

    @property
    def objection(self) -> str | None:
        missing = self.readings.missing_measured
        return f"{counted(missing, 'row has', 'rows have')} no reading" if missing else None

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        readings, findings = self.readings, []
        instead = f"Look at the {self.absolute_error.metric.label} ({self.absolute_error.shown()}) instead."
        if left_out := readings.missing_true + readings.missing_measured:
            message = (
                f"{counted(left_out, 'row was', 'rows were')} left out: "
                f"{readings.missing_measured:,} with no "
                f"reading and {readings.missing_true:,} with no true value."
            )
            findings.append(Finding("missing_labels", message))
        if readings.zero_true:
            message = f"The true value is 0, so percent error and percent accuracy are undefined. {instead}"
            if others := readings.n - readings.zero_true:
                rest = show(readings.sum_percent_error / others, Unit.PERCENT, self.options.digits, trim=True)
                message = (
                    f"The true value is 0 in {counted(readings.zero_true, 'row')}, "
                    "so percent error is undefined. "
                    f"Over the other {counted(others, 'row')} it averages {rest}. {instead}"
                )
            findings.append(Finding("zero_true_value", message))
        if readings.exceeding:
            where = f" in {readings.exceeding:,} of {readings.n:,} readings" if readings.n > 1 else ""
            message = (
                f"The error is larger than the true value{where}, as happens near 0, so percentages "
                f"mean little here. {instead}"
            )
            findings.append(Finding("error_exceeds_true_value", message))
        return ranked(findings)

    def details(self) -> dict[str, Any]:
        left_out = {"actual": self.readings.missing_true, "predicted": self.readings.missing_measured}
        return {
            "direction": self.direction,
            "within_tolerance": self.within_tolerance,
            "left_out": left_out if self.source or any(left_out.values()) else None,
        }

    def __add__(self, other: Report) -> MeasurementReport:
        """The report on the readings of both."""
        if not isinstance(other, MeasurementReport):
            return NotImplemented
        if (self.options, self.tolerance, not self.by_group) != (
            other.options,
            other.tolerance,
            not other.by_group,
        ):
            raise InputError("These batches were measured with different options. Give each the same ones.")
        names = sorted({*self.by_group, *other.by_group})
        groups = {
            name: self.by_group.get(name, Readings()) + other.by_group.get(name, Readings()) for name in names
        }
        return replace(self, readings=self.readings + other.readings, by_group=groups)

    def __radd__(self, other: int) -> MeasurementReport:
        return self if other == 0 else NotImplemented
