"""The report on any number of classes, none of them singled out as positive."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from fourfold.data.spelling import spelt
from fourfold.formula.tree import Values
from fourfold.inference import significance
from fourfold.inference.many_class import delta
from fourfold.inference.proportions import Interval, weighted_wilson, z_score
from fourfold.inference.two_class import proportion
from fourfold.metrics.many_class import LARGEST, MANY_CLASS, PER_CLASS, SUMS
from fourfold.metrics.record import Catalogue, Method, Metric
from fourfold.numbers.display import amount, percent
from fourfold.numbers.exact import Amount
from fourfold.reports.base import Lazy
from fourfold.reports.estimate import Estimate
from fourfold.reports.findings import FEW, Finding, Shape, about_accuracy, ranked
from fourfold.reports.rows import RowsReport
from fourfold.reports.two_class import TwoClassReport
from fourfold.tables.cells import Weighted
from fourfold.tables.classes import ClassTable
from fourfold.words import counted, listed, shortened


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
        return ranked(
            [*about_accuracy(self.metrics, self._shape()), *self.missing_labels(), *self._unknown()]
        )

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

    def _only(self, margin: int) -> str | None:
        places = np.flatnonzero(self.table.margins[margin])
        return shortened([*self.table.names, "nothing"][places[0]]) if len(places) == 1 else None

    @property
    def _sameness(self) -> str | None:
        return (
            "only one class is predicted"
            if self._only(2)
            else "only one class occurs"
            if self._only(1)
            else None
        )

    def _shape(self) -> Shape:
        right, support, _ = self.table.margins
        actual = np.flatnonzero(support)
        worst = int(actual[np.lexsort((-support[actual], right[actual] / support[actual]))[0]])
        missed = support[worst].item() - right[worst].item()
        share = (
            f"{percent(missed / support[worst].item())} of"
            if self.weighted
            else f"{amount(missed)} of {amount(support[worst].item())}"
        )
        sizes = self.cases.margins[1]
        scarce = [self.cases.names[place] for place in np.flatnonzero((sizes > 0) & (sizes < FEW)).tolist()]
        a, b, c, d = self._pair or (0, 0, 0, 0)
        return Shape(
            commonest=self.commonest,
            only_prediction=self._only(2),
            only_actual=self._only(1),
            weakest=f"{share} actual {shortened(self.table.names[worst])} cases were missed",
            instead=f"balanced accuracy ({self.balanced_accuracy.shown(trim=True)}) and each class's recall",
            scarce=f"{counted(len(scarce), 'class has', 'classes have')} fewer "
            f"than {FEW} cases ({listed(scarce, 3)})"
            if scarce
            else None,
            skill_p=self.tests.get("skill_p") if self._pair else None,
            reversed_p=significance.skill(b, a, d, c) if a * d < b * c else None,
        )

    def _unknown(self) -> Iterator[Finding]:
        _, support, said = self.cases.margins[:, :-1]
        places = [
            place for place in np.flatnonzero((said > 0) & (support == 0)).tolist() if place >= self.declared
        ]
        if places:
            yield Finding(
                "unknown_prediction",
                f"{counted(int(said[places].sum()), 'prediction names', 'predictions name')} "
                "a label that never occurs as "
                f"actual: {listed(self.cases.names[place] for place in places)}. Each counts as wrong. "
                "Check the spelling.",
            )
