"""The report on any number of classes, none of them singled out as positive."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from fourfold.data.spelling import spelt
from fourfold.findings.classes import Amounts, ClassCount, Voice
from fourfold.findings.finding import Finding, ranked
from fourfold.findings.many_class import about_many_classes, class_counts, few_cases, unknown_prediction
from fourfold.formula.tree import Values
from fourfold.inference import significance
from fourfold.inference.many_class import delta
from fourfold.inference.proportions import Interval, weighted_wilson, z_score
from fourfold.inference.two_class import proportion
from fourfold.metrics.many_class import LARGEST, MANY_CLASS, PER_CLASS, SUMS
from fourfold.metrics.record import Catalogue, Method, Metric
from fourfold.numbers.exact import Amount
from fourfold.reports.base import Lazy
from fourfold.reports.estimate import Estimate
from fourfold.reports.rows import RowsReport
from fourfold.reports.two_class import TwoClassReport
from fourfold.tables.cells import Weighted
from fourfold.tables.classes import ClassTable
from fourfold.words import shortened


@dataclass(frozen=True, eq=False, repr=False)
class ManyClassReport(RowsReport):
    """`weighted` holds the same table in weights and in squared weights.

    The first `declared` classes were named.
    """

    cases: ClassTable
    weighted: tuple[ClassTable, ClassTable] | None = None
    declared: int = 0

    @property
    def table(self) -> ClassTable:
        """The table that the figures come from."""
        return self.weighted[0] if self.weighted else self.cases

    @property
    def total(self) -> int:
        return int(self.cases.total)

    @property
    def catalogue(self) -> Catalogue:
        return MANY_CLASS

    @property
    def right_of(self) -> tuple[Amount, Amount]:
        return self.table.margins[0].sum().item(), self.table.total

    @cached_property
    def _sums(self) -> Values:
        def work_out(name: str) -> Amount:
            return self.table.margins[1].max().item() if name == LARGEST.name else self.table.sum(SUMS[name])

        return Lazy({name: name for name in (*SUMS, LARGEST.name)}, work_out, str)

    def estimate(self, metric: Metric) -> Estimate:
        values = {name: self._sums[name] for name in metric.formula.leaves}
        estimate = Estimate(metric, metric.formula, values, self._interval, self.options.digits)
        # Sums of weights can leave a trace of rounding where counts would give 0/0.
        if estimate.undefined or (metric.name == "mcc" and self._sameness):
            return replace(estimate, reason=self._sameness or "there are no cases")
        return estimate

    @cached_property
    def classes(self) -> Mapping[str, TwoClassReport]:
        """Each class that occurs, against all the rest."""
        places = np.flatnonzero(self.cases.scopes["classes"]).tolist()
        return Lazy({self.cases.names[place]: place for place in places}, self.against_rest, spelt)

    def against_rest(self, place: int) -> TwoClassReport:
        weighted = Weighted(*(each.against_rest(place) for each in self.weighted)) if self.weighted else None
        options = replace(self.options, require=()) if self.options.require else self.options
        return TwoClassReport(
            options, self.cases.against_rest(place), (self.cases.names[place], "other"), weighted
        )

    @property
    def cells(self) -> list[dict[str, Any]]:
        """The non-zero cells. A prediction of None is "no answer"."""
        names = [*self.table.names, None]
        return [
            {"actual": names[actual], "predicted": names[predicted], "count": count}
            for actual, predicted, count in zip(*(each.tolist() for each in self.table.pairs()), strict=True)
        ]

    @cached_property
    def tests(self) -> Mapping[str, float]:
        if self.weighted or not self.total:
            return {}
        right, support, _ = self.cases.margins
        found = right[support == support.max()]
        tests = significance.against_baseline(
            int(right.sum()), self.total, int(support.max()), {int(found.min()), int(found.max())}
        )
        return {"skill_p": significance.skill(*self._pair), **tests} if self._pair else tests

    @property
    def commonest(self) -> str:
        return shortened(self.table.names[int(self.table.margins[1].argmax())])

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        if not self.table.total:
            return tuple(self.missing_labels())
        balanced = self.balanced_accuracy.fraction or self.balanced_accuracy.value
        return ranked(
            [
                *about_many_classes(
                    self.table, self._squares, balanced, self.voice, can_test=not self.weighted
                ),
                *few_cases(self.cases),
                *unknown_prediction(self.cases, self.declared),
                *self.missing_labels(),
            ]
        )

    @property
    def voice(self) -> Voice:
        return Voice(Amounts.WEIGHTS if self.weighted else Amounts.COUNTS, digits=self.options.digits)

    @property
    def class_counts(self) -> list[ClassCount]:
        return class_counts(self.table, self._squares)

    @property
    def _squares(self) -> ClassTable | None:
        return self.weighted[1] if self.weighted else None

    def details(self) -> dict[str, Any]:
        figures: dict[Any, dict[str, Any]] = {}
        classes = {}
        for place in np.flatnonzero(self.cases.scopes["classes"]).tolist():
            report = self.against_rest(place)
            # Among thousands of small classes, the same counts come up again and again.
            key = (report.cases, report.weighted)
            if key not in figures:
                figures[key] = {name: report.estimate(metric).to_dict() for name, metric in PER_CLASS.items()}
            classes[report.names[0]] = {
                "support": report.support,
                "metrics": {name: dict(each) for name, each in figures[key].items()},
            }
        return {**super().details(), "classes": classes, "cells": self.cells}

    def _interval(self, metric: Metric) -> Interval | None:
        confidence = self.options.confidence
        if metric.interval is Method.PROPORTION:
            sides = [(each.margins[0].sum().item(), each.total) for each in self.weighted or [self.cases]]
            sums = [
                part
                for right, total in sides
                for part in (right if metric.better == "higher" else total - right, total)
            ]
            if self.weighted:
                return Interval(
                    *weighted_wilson(sums[0], sums[1], sums[2], sums[3], z_score(confidence)),
                    "wilson-weighted",
                )
            return proportion(sums[0], sums[1], confidence, self.options.interval == "exact")
        return delta(metric, self.cases, confidence) if metric.interval and not self.weighted else None

    @cached_property
    def _pair(self) -> tuple[int, int, int, int] | None:
        """The four cells, if there are just two classes.

        The test of skill is the same whichever is positive.
        """
        columns = np.flatnonzero(self.cases.scopes["columns"])
        is_pair = len(columns) == 2 and columns[1] < len(self.cases.names) and not self.weighted
        return self.cases.against_rest(int(columns[0])).whole() if is_pair else None

    @property
    def _sameness(self) -> str | None:
        _, support, said = self.table.margins
        if np.count_nonzero(said) == 1:
            return "only one class is predicted"
        return "only one class occurs" if np.count_nonzero(support) == 1 else None
