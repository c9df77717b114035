"""The report on two models that were scored on the same cases."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from fourfold.data.classified import Classified
from fourfold.data.labels import NEGATIVE, NO_LABEL, POSITIVE
from fourfold.data.spelling import spelt
from fourfold.errors import Choice, InputError
from fourfold.findings.finding import Finding, ranked, without_repeats
from fourfold.inference import significance
from fourfold.inference.proportions import Interval, newcombe_paired, z_score
from fourfold.metrics.decisions import COMPARISON, COST_DIFFERENCE, DIFFERENCE
from fourfold.metrics.record import Catalogue, Metric, catalogue
from fourfold.numbers.exact import Amount
from fourfold.reports.base import Lazy, Report
from fourfold.reports.estimate import Estimate
from fourfold.reports.evaluation import Batched, refuse_empty
from fourfold.reports.many_class import ManyClassReport
from fourfold.reports.tabulating import Tabulator
from fourfold.reports.two_class import TwoClassReport
from fourfold.words import counted, listed

_SIDE_OF = {"sensitivity_difference": POSITIVE, "specificity_difference": NEGATIVE}


class Pairs(NamedTuple):
    both_right: Amount
    only_a: Amount
    only_b: Amount
    both_wrong: Amount


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Batched):
    """`a` and `b` are each model's own report. A group's comparison is made from its `part` of the counts."""

    names: tuple[str, str] = ("A", "B")
    part: Classified | None = None

    @cached_property
    def _counts(self) -> Classified:
        if self.part:
            return self.part
        counts = Classified.of(self.rows, self.rules, self.grouped)
        a, b = counts.predictions
        silent = (a == NO_LABEL) | (b == NO_LABEL)
        if not self.rules.missing and (rows := int(counts.cases[silent & (counts.actual != NO_LABEL)].sum())):
            strays = f" ({listed(counts.scheme.strays)} is neither class)" if counts.scheme.strays else ""
            raise InputError(
                f"{counted(rows, 'row lacks', 'rows lack')} a prediction from A or B{strays}, "
                "and both must be scored on the "
                "same rows. Add `--missing drop` to leave those rows out for both, "
                "or `--missing wrong` to count them wrong.",
                "missing",
                [
                    Choice("Leave those rows out", {"missing": "drop"}),
                    Choice("Count them wrong", {"missing": "wrong"}),
                ],
            )
        if self.rules.missing == "drop":
            return replace(counts, predictions=[np.where(silent, NO_LABEL, each) for each in (a, b)])
        return counts

    @cached_property
    def a(self) -> TwoClassReport | ManyClassReport:
        return self._model(0)

    @cached_property
    def b(self) -> TwoClassReport | ManyClassReport:
        return self._model(1)

    @property
    def total(self) -> int | float | None:
        return self.a.total

    @cached_property
    def pairs(self) -> Pairs:
        """How many cases each model, both or neither got right."""
        return self._pairs(None)

    @property
    def catalogue(self) -> Catalogue:
        if not self._counts.scheme.two_class:
            return catalogue(DIFFERENCE)
        return {**COMPARISON, COST_DIFFERENCE.name: COST_DIFFERENCE} if self.options.costs else COMPARISON

    def estimate(self, metric: Metric) -> Estimate:
        if metric is COST_DIFFERENCE:
            values = {"cost_a": self.a.cost.exact, "cost_b": self.b.cost.exact}
            return Estimate(
                metric, metric.formula, values, digits=self.options.digits, reason=self.a.cost.undefined
            )
        pairs = self._pairs(_SIDE_OF.get(metric.name))
        reason = None if sum(pairs) else "there are no such cases"
        return Estimate(
            metric,
            metric.formula,
            {**pairs._asdict(), "total": sum(pairs)},
            self._interval,
            self.options.digits,
            reason,
        )

    @cached_property
    def tests(self) -> Mapping[str, float]:
        if self._counts.weights is not None:
            return {}
        pairs = {
            name: self._pairs(_SIDE_OF.get(name))
            for name, metric in self.catalogue.items()
            if metric.interval
        }
        return {
            test_of(name): significance.mcnemar(int(each.only_a), int(each.only_b))
            for name, each in pairs.items()
        }

    def verdict(self, name: str = "difference") -> str:
        """ "a" or "b" when the test and the interval agree on a winner; else "borderline",
        "not_shown" or "untested".
        """
        estimate = self.metrics[name]
        if estimate.interval is None:
            return "untested"
        by_test = self.tests[test_of(name)] < 1 - self.options.confidence
        by_interval = estimate.interval.low > 0 or estimate.interval.high < 0
        if by_test and by_interval:
            return "a" if estimate.value > 0 else "b"
        return "borderline" if by_test or by_interval else "not_shown"

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """Each model's findings, with those that both share said once."""
        of_a, of_b = (without_repeats(each.findings) for each in (self.a, self.b))
        shared = [finding for finding in of_a if finding in of_b]
        apart = [
            Finding(finding.code, f"{letter}: {finding.message}")
            for letter, own in (("A", of_a), ("B", of_b))
            for finding in own
            if finding not in shared
        ]
        return ranked([*shared, *apart])

    @cached_property
    def groups(self) -> Mapping[str, Report]:
        if not self._counts.groups:
            return {}
        places = {name: place for place, name in enumerate(self._counts.groups.labels)}
        return Lazy(places, lambda place: replace(self, part=self._counts.group(place), source=None), spelt)

    def details(self) -> dict[str, Any]:
        a = self.a.to_dict()
        return {
            "verdict": self.verdict(),
            "pairs": self.pairs._asdict(),
            "left_out": a["left_out"],
            "a": a,
            "b": self.b.to_dict(),
        }

    def _model(self, model: int) -> TwoClassReport | ManyClassReport:
        report = Tabulator(self._counts, self.rules, replace(self.options, require=()), model).overall()
        if not self.part:
            refuse_empty(report)
        return report

    def _pairs(self, side: int | None) -> Pairs:
        counts = self._counts
        scored = counts.actual != NO_LABEL if side is None else counts.actual == side
        if self.rules.missing != "wrong":
            scored &= counts.predictions[0] != NO_LABEL
        a, b = (each == counts.actual for each in counts.predictions)
        amounts = counts.cases if counts.weights is None else counts.weights[0]
        return Pairs(*(amounts[scored & cell].sum().item() for cell in (a & b, a & ~b, ~a & b, ~a & ~b)))

    def _interval(self, metric: Metric) -> Interval | None:
        if self._counts.weights is not None:
            return None
        both, only_a, only_b, neither = map(int, self._pairs(_SIDE_OF.get(metric.name)))
        return Interval(
            *newcombe_paired(both, only_a, only_b, neither, z_score(self.options.confidence)),
            "newcombe-paired",
        )


def test_of(difference: str) -> str:
    """The name of a difference's test."""
    return difference.replace("difference", "mcnemar_p")
