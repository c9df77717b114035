"""The one implementation of a report: groups, gates, adding and output, around any summary."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from fourfold.data.receipt import Receipt
from fourfold.data.roles import CLUSTER
from fourfold.errors import BatchQuestion, InputError, option
from fourfold.findings.finding import Finding, ranked
from fourfold.lazy import Lazy
from fourfold.numbers.typed import Typed
from fourfold.options import RECORDS, Options
from fourfold.reports.evidence import Evidence, Given
from fourfold.spelling import spelt
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.figure import FigureColumns, figure_json
from fourfold.summaries.gates import GateResult, judge_with_groups
from fourfold.summaries.summary import Summary
from fourfold.words import joined

if TYPE_CHECKING:
    from matplotlib.figure import Figure

R = TypeVar("R", bound="Report")


@dataclass(frozen=True)
class Clusters:
    """`column` is None when the clusters were given as values."""

    column: str | None
    count: int


class Report:
    """An answer. Each metric is an attribute, such as `report.accuracy`, and is also in `metrics`."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    @property
    def options(self) -> Options:
        """The options that it was made with, as they were read."""
        return self._evidence.options

    @property
    def summary(self) -> Summary:
        """What renderers draw on. Its members may change from one release to the next."""
        return self._evidence.summary

    @property
    def read(self) -> tuple[Receipt, ...]:
        """What was read from each file or frame."""
        return self._evidence.receipts

    @property
    def excluded(self) -> Mapping[str, int]:
        """The cases that `where` filtered out and that `ignore` ignored, if either was given."""
        excluded = self._evidence.excluded
        return {"ignored": excluded.ignored, "filtered": excluded.filtered} if excluded else {}

    @property
    def clusters(self) -> Clusters | None:
        """What the rows are related by, if they are."""
        count = self.summary.clusters
        names = (receipt.columns[CLUSTER] for receipt in self.read if CLUSTER in receipt.columns)
        return None if count is None else Clusters(next(names, None), count)

    @property
    def total(self) -> int | float | None:
        """How many cases or readings were scored."""
        return self.summary.total

    @property
    def metrics(self) -> Mapping[str, Estimate]:
        """Every figure, by name."""
        return self.summary.metrics

    @property
    def tests(self) -> Mapping[str, float]:
        """Each test's p-value."""
        return self.summary.tests

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """What a reader should know, most important first."""
        across = self.summary.findings_across(self._group_summaries) if self._evidence.groups else ()
        return ranked([*self.summary.findings(), *across])

    @cached_property
    def groups(self) -> Mapping[str, Self]:
        """The report on each group of `by`."""
        return Lazy(self._evidence.groups, type(self), spelt) if self._evidence.groups else {}

    @cached_property
    def gates(self) -> tuple[GateResult, ...]:
        """Each gate in `require`. It holds only if it holds overall and in every group."""
        return tuple(
            judge_with_groups(gate, self.summary, self._group_summaries) for gate in self.options.require
        )

    @property
    def passed(self) -> bool:
        """False if a gate failed or the facts are impossible. The command then exits with status 1."""
        return self.summary.is_possible and all(gate.passed for gate in self.gates)

    def to_dict(self) -> dict[str, Any]:
        """The report as strict JSON holds it."""
        return self._as_dict(figures_of(self.summary))

    def _as_dict(self, figures: dict[str, Any]) -> dict[str, Any]:
        details = details_of(self.summary)
        if self.excluded:
            details["left_out"] = {**details["left_out"], **self.excluded}
        clusters = self.clusters
        keys = {
            "format": 1,
            "total": self.total,
            **details,
            "clusters": clusters and asdict(clusters),
            "metrics": figures,
            "tests": dict(self.tests),
            "gates": [gate._asdict() for gate in self.gates] or None,
            "groups": self._groups_as_dicts(),
            "read": [receipt.to_dict() for receipt in self.read if receipt.file] or None,
            "findings": [finding._asdict() for finding in self.findings],
        }
        return {key: value for key, value in keys.items() if value is not None and value != {}}

    def _groups_as_dicts(self) -> dict[str, Any]:
        if not self._evidence.groups:
            return {}
        groups, together = passing_groups(self), self._evidence.figures_by_group()
        if together is None:
            return {name: group.to_dict() for name, group in groups.items()}
        by_group = zip(*(map(figure_json, *each.values()) for each in together.values()), strict=True)
        return {
            name: group._as_dict(dict(zip(together, figures, strict=True)))
            for (name, group), figures in zip(groups.items(), by_group, strict=True)
        }

    def render(
        self,
        format: str = "text",
        *,
        explain: bool | None = None,
        all: bool | None = None,
        layout: str | None = None,
        digits: Typed | None = None,
    ) -> str:
        """The report as text, json, markdown, csv, latex or html. A keyword overrules the report's own."""
        from fourfold.render.formats import render

        given = {"explain": explain, "all": all, "layout": layout, "digits": digits}
        changes = {
            name: RECORDS[name].value_of(value, name) for name, value in given.items() if value is not None
        }
        if not changes:
            return render(self, format)
        return render(type(self)(replace(self._evidence, options=self.options.but(**changes))), format)

    def plot(self, path: str | os.PathLike[str] | None = None) -> Figure:
        """The report's charts as one Matplotlib figure, also saved if a PNG, SVG or PDF `path` is given."""
        from fourfold.render.charts import plot

        return plot(self, path)

    def to_frame(self, backend: Literal["pandas", "polars", "pyarrow"] = "pandas") -> Any:
        """Every figure, per class and per group too, as a frame with a row for each."""
        from fourfold.render.records import frame

        return frame(self, backend)

    def __add__(self, other: Self) -> Self:
        """The report on the cases of both: batches, groups, or typed counts."""
        if type(other) is not type(self):
            return NotImplemented
        if differences := self.options.differences(other.options):
            names = joined(map(option, differences))
            raise InputError(f"These reports have different options: {names}. Give each the same ones.")
        evidence = self._evidence.__add__(other._evidence)
        return NotImplemented if evidence is NotImplemented else type(self)(evidence)

    def __radd__(self, other: int) -> Self:
        """Lets `sum` start from 0."""
        return self if other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        """Reports are equal when they say the same, wherever their rows were read from."""
        if not isinstance(other, Report):
            return NotImplemented
        return {**self.to_dict(), "read": None} == {**other.to_dict(), "read": None}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._evidence,)

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        from fourfold.render.html import fragment

        return fragment(self)

    @property
    def _group_summaries(self) -> Mapping[str, Summary]:
        return Lazy(self._evidence.groups, lambda group: group.summary, keeps=False)


def report_on(view: type[R], evidence: Evidence, *, is_batch: bool = True) -> R:
    """The report, once it has raised whatever no further batch could mend."""
    try:
        catalogue = evidence.summary.catalogue
        for gate in evidence.options.require:
            gate.sides(catalogue)
    except BatchQuestion:
        if not is_batch:
            raise
    return view(evidence)


def figures_of(summary: Summary) -> dict[str, Any]:
    """The JSON of each metric."""
    return {name: estimate.to_dict() for name, estimate in summary.metrics.items()}


def details_of(summary: Summary) -> dict[str, Any]:
    """The JSON keys that are particular to its kind."""
    return {
        key: part_of(Report, value).to_dict() if isinstance(value, Summary) else value
        for key, value in summary.details().items()
    }


def passing_groups(report: Report) -> Mapping[str, Report]:
    """Its `groups`, for going through them all without holding on to thousands."""
    return Lazy(report._evidence.groups, Report, keeps=False)


def figures_by_group(report: Report) -> Mapping[str, FigureColumns] | None:
    return report._evidence.figures_by_group()


def actual_labels(report: Report) -> list[str]:
    """The actual labels of its rows, which are known even when it has a question to ask."""
    return sorted(set(filter(None, map(spelt, report._evidence.actual_labels))))


def part_of(view: type[R], summary: Summary) -> R:
    """One part of a report, such as a class or a model, as a report. The gates are the whole's alone."""
    return view(
        Given(summary.options.but(require=()) if summary.options.require else summary.options, summary)
    )
