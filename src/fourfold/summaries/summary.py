"""What every summary gives to the report around it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from fourfold.findings.finding import Finding
from fourfold.lazy import Caching, Lazy
from fourfold.metrics.record import Catalogue, Metric, canonical
from fourfold.options import Options
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.figure import FigureColumns


@dataclass(frozen=True, eq=False)
class Summary(Caching):
    """One set of cases: all of them, or one group. `kind` picks its story and its charts."""

    kind: ClassVar[str]
    options: Options

    @property
    def catalogue(self) -> Catalogue:
        """Its metrics. They follow from the kind of data and the options, and never from the values."""
        raise NotImplementedError

    def estimate(self, metric: Metric) -> Estimate:
        raise NotImplementedError

    @cached_property
    def metrics(self) -> Mapping[str, Estimate]:
        return Lazy(self.catalogue, self.estimate, canonical)

    @property
    def total(self) -> int | float | None:
        """How many cases or readings were scored."""
        raise NotImplementedError

    @property
    def clusters(self) -> int | None:
        """How many clusters the cases come from, if they are related."""
        design = getattr(self, "design", None)
        return design.clusters if design else None

    @cached_property
    def tests(self) -> Mapping[str, float]:
        return {}

    def findings(self) -> Iterator[Finding]:
        return iter(())

    def findings_across(self, groups: Mapping[str, Any]) -> Iterator[Finding]:
        """What shows only when its groups, which are summaries of the same kind, are set side by side."""
        return iter(())

    def details(self) -> dict[str, Any]:
        """The JSON keys that are particular to this kind. A summary among them stands for its report."""
        return {}

    @property
    def objection(self) -> str | None:
        """Why no gate can pass, whatever the figures are."""
        return None

    @property
    def has_weight(self) -> bool:
        """Whether the cases that were scored count for anything."""
        return True

    @property
    def is_possible(self) -> bool:
        """Whether the facts given can all be true."""
        return True

    def advice_on(self, metric: str) -> str:
        """How to get a metric that it lacks, as a sentence with options in backticks."""
        return ""

    def __add__(self, other: Summary) -> Summary:
        return NotImplemented


class Summariser:
    """Makes the summaries of a tally's entries. The labels are reconciled once, on all of them."""

    def whole(self) -> Summary:
        raise NotImplementedError

    def part(self, entries: Any) -> Summary:
        """The summary of the entries at these places."""
        raise NotImplementedError

    def group(self, groups: Any, place: int) -> Summary:
        """The summary of one of the `groups`, which some kinds can make faster for all groups at once."""
        return self.part(groups.entries[place])

    def figures_by_group(self, groups: Any) -> Mapping[str, FigureColumns] | None:
        """Every figure of all the groups, if they can be worked together."""
        return None
