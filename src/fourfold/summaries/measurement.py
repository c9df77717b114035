"""The summary of one reading or a series."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from fourfold.findings.finding import Finding
from fourfold.formula.arithmetic import EXACT
from fourfold.formula.tree import Values
from fourfold.metrics.measurement import ONE_READING, SERIES
from fourfold.metrics.record import Catalogue, Metric
from fourfold.numbers.display import Unit, show
from fourfold.numbers.exact import Root, as_float
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.summary import Summary
from fourfold.tables.readings import Readings
from fourfold.words import counted, joined

_ALONE = {
    **ONE_READING,
    **{name: replace(metric, headline=False) for name, metric in SERIES.items() if name not in ONE_READING},
}
_WITH_VARYING_TRUTH = {**SERIES, "percent_bias": replace(SERIES["percent_bias"], headline=False)}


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
        over, under = self.readings.over, self.readings.under
        return "mixed" if over and under else "over" if over else "under" if under else "exact"

    @property
    def within_tolerance(self) -> int | None:
        return self.readings.within if self.options.tolerance else None

    @property
    def catalogue(self) -> Catalogue:
        """Every series has the same metrics. Those that tell nothing about this one leave the headlines."""
        if self.total == 1:
            return _ALONE
        return SERIES if len(self.readings.true_values) == 1 else _WITH_VARYING_TRUTH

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
        elif metric.name == "percent_bias" and len(self.readings.true_values) > 1:
            reason = "the true values differ"
        elif self.total == 1 and metric.formula.leaves & {"sd", "sum_deviation"}:
            reason = "one reading has no spread"
        return Estimate(metric, metric.formula, self.values, None, self.options, reason)

    @property
    def objection(self) -> str | None:
        gaps = {"reading": self.readings.missing_measured, "true value": self.readings.missing_true}
        lacks = [what for what, rows in gaps.items() if rows]
        if not lacks or self.options.missing:
            return None
        rows = counted(sum(gaps.values()), "row has", "rows have")
        return f"{rows} no {joined(lacks, 'or')}; set missing to drop"

    def findings(self) -> Iterator[Finding]:
        readings, off = self.readings, self.metrics["absolute_error"]
        instead = f"Look at the {off.metric.label} ({off.shown()}) instead."
        if left_out := readings.missing_true + readings.missing_measured:
            message = (
                f"{counted(left_out, 'row was', 'rows were')} left out: "
                f"{readings.missing_measured:,} with no "
                f"reading and {readings.missing_true:,} with no true value."
            )
            yield Finding("missing_labels", message)
        if readings.zero_true:
            message = f"The true value is 0, so percent error and percent accuracy are undefined. {instead}"
            if others := readings.n - readings.zero_true:
                rest = show(readings.sum_percent_error / others, Unit.PERCENT, self.options.digits, trim=True)
                message = (
                    f"The true value is 0 in {counted(readings.zero_true, 'row')}, "
                    "so percent error is undefined. "
                    f"Over the other {counted(others, 'row')} it averages {rest}. {instead}"
                )
            yield Finding("zero_true_value", message)
        if readings.exceeding:
            where = f" in {readings.exceeding:,} of {readings.n:,} readings" if readings.n > 1 else ""
            message = (
                f"The error is larger than the true value{where}, as happens near 0, so percentages "
                f"mean little here. {instead}"
            )
            yield Finding("error_exceeds_true_value", message)

    def details(self) -> dict[str, Any]:
        left_out = {"actual": self.readings.missing_true, "predicted": self.readings.missing_measured}
        return {
            "direction": self.direction,
            "within_tolerance": self.within_tolerance,
            "left_out": left_out if self.is_from_rows or any(left_out.values()) else None,
        }
