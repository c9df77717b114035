"""The report on rows of labels or scores."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from fourfold.data.classified import Classified
from fourfold.data.coded import Coded
from fourfold.data.counting import Tally
from fourfold.data.labels import Rules
from fourfold.data.spelling import spelt
from fourfold.errors import BatchQuestion, InputError
from fourfold.findings.finding import Finding, ranked
from fourfold.findings.groups import about_groups
from fourfold.metrics.record import Catalogue
from fourfold.reports.base import Lazy, Report
from fourfold.reports.estimate import Estimate
from fourfold.reports.many_class import ManyClassReport
from fourfold.reports.tabulating import Tabulator
from fourfold.reports.two_class import TwoClassReport


@dataclass(frozen=True, eq=False, repr=False)
class Batched(Report):
    """A report that keeps its raw `rows`, so that batches add up.

    Labels are reconciled when it is first read.
    """

    rows: Any
    rules: Rules
    grouped: bool = False
    source: str | None = None
    """Which columns were read."""

    @property
    def settings(self) -> tuple[Any, ...]:
        """What two batches must share."""
        weighted = getattr(self.rows, "weights" if isinstance(self.rows, Tally) else "weight") is not None
        return type(self), type(self.rows), self.options, self.rules, self.grouped, weighted

    def validated(self) -> Self:
        """Raises at once what no further batch could mend."""
        try:
            self.total  # noqa: B018
        except BatchQuestion:
            return self
        return super().validated()

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, Batched):
            return NotImplemented
        if self.settings != other.settings:
            raise InputError("These batches were evaluated with different options. Give each the same ones.")
        return replace(self, rows=self.rows + other.rows)

    def __radd__(self, other: int) -> Self:
        """Lets `sum` start from 0."""
        return self if other == 0 else NotImplemented


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Batched):
    """It has the attributes of its `core`: `counts` with a positive class, and `classes` and
    `cells` without.
    """

    threshold_given: float | None = None
    best: str | None = None

    @property
    def settings(self) -> tuple[Any, ...]:
        return *super().settings, self.threshold_given, self.best

    @cached_property
    def _parts(self) -> tuple[Any, Coded | None]:
        """What makes the overall and the group reports, and the groups."""
        if isinstance(self.rows, Tally) and self.threshold_given is None:
            counts = Classified.of(self.rows, self.rules, self.grouped)
            return Tabulator(counts, self.rules, self.options), counts.groups
        from fourfold.reports.thresholds import CountedAtThreshold, Scorecard

        if isinstance(self.rows, Tally):
            counted = CountedAtThreshold.of(self.rows, self.rules, self.options, self.threshold_given)
            return counted, counted.groups
        card = Scorecard(self.rows, self.rules, self.options, self.threshold_given, self.best)
        return card, card.groups

    @cached_property
    def core(self) -> Report:
        """The report on all rows: two-class, many-class, or on scores."""
        report: Report = self._parts[0].overall()
        refuse_empty(report)
        return report

    @cached_property
    def by_class(self) -> ManyClassReport:
        """The report with no class singled out, which has the macro and weighted averages."""
        if not isinstance(self._parts[0], Tabulator):
            raise InputError("Averages over classes need predicted labels, not scores.", "score")
        return self._parts[0].by_class()

    @cached_property
    def groups(self) -> Mapping[str, Report]:
        maker, groups = self._parts
        return (
            Lazy({name: place for place, name in enumerate(groups.labels)}, maker.group, spelt)
            if groups
            else {}
        )

    @property
    def total(self) -> int | float | None:
        return self.core.total

    @property
    def catalogue(self) -> Catalogue:
        return self.core.catalogue

    @cached_property
    def metrics(self) -> Mapping[str, Estimate]:
        return self.core.metrics

    @cached_property
    def tests(self) -> Mapping[str, float]:
        return self.core.tests

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        if not isinstance(self.core, TwoClassReport | ManyClassReport):
            return self.core.findings
        groups = {
            name: group.class_counts
            for name, group in self.groups.items()
            if isinstance(group, TwoClassReport | ManyClassReport)
        }
        return ranked([*self.core.findings, *about_groups(groups, self.core.voice)])

    @property
    def objection(self) -> str | None:
        return self.core.objection

    def details(self) -> dict[str, Any]:
        return self.core.details()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in ("rows", "rules", "options") or hasattr(type(self), name):
            raise AttributeError(name)
        return getattr(self.core, name)


def refuse_empty(report: Report) -> None:
    if not report.total:
        raise BatchQuestion(
            "No row has both an actual label and a prediction, so there is nothing to score. "
            "Check the columns.",
            "actual",
        )
    right_of = getattr(report, "right_of", None)
    if right_of and not right_of[1]:
        raise BatchQuestion("`--weight`: every weight is 0, so there is nothing to score.", "weight")
