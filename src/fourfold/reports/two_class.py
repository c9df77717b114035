"""The report on a two-class table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from fourfold.findings.classes import Amounts, ClassCount, Voice
from fourfold.findings.finding import Finding, ranked
from fourfold.findings.two_class import about_two_classes, class_counts, few_cases
from fourfold.formula.tree import Values
from fourfold.inference import significance
from fourfold.inference.proportions import Interval
from fourfold.inference.two_class import interval, interval_at_prevalence, weighted_interval
from fourfold.metrics.record import Catalogue, Metric
from fourfold.metrics.two_class import COSTS
from fourfold.numbers.exact import Amount, plain, rank
from fourfold.reports.base import Report
from fourfold.reports.estimate import Estimate, json_number
from fourfold.reports.rows import RowsReport
from fourfold.reports.wording import AGAINST_COMPARATOR, AGAINST_TRUTH, Wording
from fourfold.tables.cells import Cells, Weighted
from fourfold.words import class_name, shortened

MOVED_BY_PREVALENCE = ("accuracy", "precision", "npv")


@dataclass(frozen=True, eq=False, repr=False)
class TwoClassReport(RowsReport):
    """`cases` are whole numbers if `sampled`, and otherwise expected counts, with no interval or test."""

    cases: Cells
    names: tuple[str, str] = ("yes", "no")
    weighted: Weighted | None = None
    sampled: bool = True

    @property
    def counts(self) -> Cells:
        """The cells that the figures come from: sums of weights, if there are weights."""
        return self.weighted.weights if self.weighted else self.cases

    @property
    def total(self) -> int | float | None:
        return plain(self.cases.total)

    @property
    def support(self) -> int:
        """How many cases are actually positive."""
        return int(self.cases.positives)

    @property
    def wording(self) -> Wording:
        return AGAINST_COMPARATOR if self.options.comparator else AGAINST_TRUTH

    @property
    def catalogue(self) -> Catalogue:
        return self.wording.catalogue if self.options.cost_fp is None else {**self.wording.catalogue, **COSTS}

    @property
    def values(self) -> Values:
        tp, fp, fn, tn = self.counts
        return {"tp": tp, "fp": fp, "fn": fn, "tn": tn, **self.options.costs}

    def estimate(self, metric: Metric) -> Estimate:
        return Estimate(metric, metric.formula, self.values, self._interval, self.options.digits)

    def at(self, prevalence: Fraction) -> Mapping[str, Estimate]:
        """Accuracy, precision and NPV if the same test met this prevalence."""
        rates = {name: self.metrics[name] for name in ("sensitivity", "specificity")}
        values = {"prevalence": prevalence, **{name: rate.exact for name, rate in rates.items()}}
        reason = next((rate.undefined for rate in rates.values() if rate.undefined), None)
        return {
            metric.name: Estimate(
                metric, metric.also[0], values, _AtPrevalence(self, prevalence), self.options.digits, reason
            )
            for metric in map(self.catalogue.__getitem__, MOVED_BY_PREVALENCE)
        }

    @cached_property
    def at_prevalence(self) -> Mapping[str, Estimate]:
        return {} if self.options.prevalence is None else self.at(self.options.prevalence)

    @property
    def has_tests(self) -> bool:
        return self.sampled and not self.weighted and self.cases.total > 0

    @cached_property
    def tests(self) -> Mapping[str, float]:
        if not self.has_tests:
            return {}
        tp, fp, fn, tn = self.cases.whole()
        largest = max(tp + fn, fp + tn)
        found = [hits for hits, size in ((tp, tp + fn), (tn, fp + tn)) if size == largest]
        return {
            "skill_p": significance.skill(tp, fp, fn, tn),
            **significance.against_baseline(tp + tn, tp + fp + fn + tn, largest, found),
        }

    @property
    def commonest(self) -> str:
        return shortened(self.names[self.counts.negatives > self.counts.positives])

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return ranked([*self.missing_labels(), *(self.own_findings() if self.counts.total else ())])

    @property
    def right_of(self) -> tuple[Amount, Amount]:
        return self.counts.correct, self.counts.total

    @property
    def voice(self) -> Voice:
        amounts = Amounts.COUNTS if self.sampled else Amounts.EXPECTED
        return Voice(
            Amounts.WEIGHTS if self.weighted else amounts,
            self.names,
            self.options.comparator,
            self.options.digits,
        )

    @property
    def class_counts(self) -> list[ClassCount]:
        return class_counts(self.counts, self.names, self.weighted.squares if self.weighted else None)

    def own_findings(self) -> Iterator[Finding]:
        yield from about_two_classes(
            self.counts, self.names, self.voice, can_test=self.has_tests, prevalence=self.options.prevalence
        )
        if self.sampled:
            yield from few_cases(self.cases, self.names, self.voice)
        if self.options.costs and rank(self.cost.exact) >= rank(self.baseline_cost.exact) and self.cost.exact:
            answer = class_name(self.names[self.cheaper_to_say_no])
            message = (
                f"At these costs it is no cheaper than always answering {answer}: "
                f"{self.cost.shown()} a case, against {self.baseline_cost.shown()}. Try another threshold."
            )
            yield Finding("costlier_than_baseline", message)

    @property
    def cheaper_to_say_no(self) -> bool:
        costs, counts = self.options.costs, self.counts
        return costs["cost_fn"] * counts.positives < costs["cost_fp"] * counts.negatives

    def details(self) -> dict[str, Any]:
        details = {"counts": cells_json(self.counts._asdict()), **super().details()}
        if self.at_prevalence:
            details["at_prevalence"] = {
                "prevalence": json_number(self.options.prevalence),
                "metrics": {name: estimate.to_dict() for name, estimate in self.at_prevalence.items()},
            }
        return details

    def __add__(self, other: Report) -> TwoClassReport:
        """The report on the cases of both."""
        if not (isinstance(other, TwoClassReport) and self.has_tests and other.has_tests):
            return NotImplemented
        if (self.names, self.options) != (other.names, other.options):
            return NotImplemented
        return replace(self, cases=Cells(*(a + b for a, b in zip(self.cases, other.cases, strict=True))))

    def _interval(self, metric: Metric) -> Interval | None:
        if self.weighted:
            return weighted_interval(metric, self.weighted, self.options.confidence)
        if not self.sampled:
            return None
        return interval(metric, self.cases, self.options.confidence, self.options.interval == "exact")


@dataclass(frozen=True)
class _AtPrevalence:
    report: TwoClassReport
    prevalence: Fraction

    def __call__(self, metric: Metric) -> Interval | None:
        if not self.report.has_tests:
            return None
        cases, confidence = self.report.cases, self.report.options.confidence
        return interval_at_prevalence(metric.name, cases, float(self.prevalence), confidence)


def cells_json(cells: Values) -> dict[str, Any]:
    """Cells for JSON: whole ones without a point, and unknown ones as null."""
    return {name: None if cell is None else json_number(plain(cell)) for name, cell in cells.items()}
