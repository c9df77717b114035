"""The summary of two models that were scored on the same cases."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal

from fourfold.findings.finding import Finding
from fourfold.metrics.decisions import BY_SIDE, COST_DIFFERENCE, DIFFERENCE
from fourfold.metrics.record import Catalogue, Metric, catalogue
from fourfold.summaries.answering import Classifiers
from fourfold.summaries.entrants import Contest, Gap
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.left_out import Labelled
from fourfold.summaries.two_class import TwoClass
from fourfold.tables.pairs import Pairs
from fourfold.words import capitalised

Winner = Literal["a", "b", "borderline", "not_shown", "untested"]


@dataclass(frozen=True, eq=False)
class Paired(Contest):
    kind: ClassVar[str] = "paired"

    @property
    def a(self) -> Labelled:
        return self.entrants.summaries[0]

    @property
    def b(self) -> Labelled:
        return self.entrants.summaries[1]

    @property
    def pairs(self) -> Pairs | None:
        """Scores have none, since no case is right or wrong without a threshold."""
        return self._in_accuracy.design.table if self._in_accuracy else None

    @cached_property
    def catalogue(self) -> Catalogue:
        metrics = [self.difference]
        if isinstance(self.a, TwoClass):
            metrics += BY_SIDE.values()
        if self.options.costs:
            metrics.append(COST_DIFFERENCE)
        return catalogue(*metrics)

    def estimate(self, metric: Metric) -> Estimate:
        if metric.name == COST_DIFFERENCE.name:
            a, b = self.a.metrics["cost"], self.b.metrics["cost"]
            values = {"cost_a": a.exact, "cost_b": b.exact}
            return Estimate(metric, metric.formula, values, None, self.options, a.undefined)
        return self._gaps[metric.name].estimate(metric, self.options)

    @property
    def distinct_differences(self) -> Mapping[str, Estimate]:
        """Each by the title of its metric, so the one that `on` names stands once."""
        found: dict[str, Estimate] = {}
        for each in self.metrics.values():
            found.setdefault(capitalised(each.metric.label.removeprefix("difference in ")), each)
        return found

    @cached_property
    def tests(self) -> Mapping[str, float]:
        gaps = {"mcnemar_p": self._in_accuracy} if self._in_accuracy else {}
        gaps |= {test_of(name): gap for name, gap in self._gaps.items()}
        return {name: p for name, gap in gaps.items() if (p := gap.p) is not None}

    def verdict(self, name: str = DIFFERENCE.name) -> Winner:
        """The better model is named only when the test and the interval agree."""
        estimate = self.metrics[name]
        p = self.tests.get(test_of(estimate.metric.name))
        if estimate.interval is None or p is None:
            return "untested"
        by_test = p < 1 - self.options.confidence
        by_interval = estimate.interval.low > 0 or estimate.interval.high < 0
        if by_test and by_interval:
            return "a" if (estimate.value > 0) == (estimate.metric.better == "higher") else "b"
        return "borderline" if by_test or by_interval else "not_shown"

    def findings(self) -> Iterator[Finding]:
        return self.entrants.findings("AB")

    def details(self) -> dict[str, Any]:
        pairs = self.pairs._asdict() if self.pairs else None
        return {"verdict": self.verdict(), "pairs": pairs, **super().details(), "a": self.a, "b": self.b}

    def advice_on(self, metric: str) -> str:
        return f"Each model has its own: a.{metric} and b.{metric}." if metric in self.a.catalogue else ""

    @cached_property
    def _in_accuracy(self) -> Gap | None:
        return (
            self.entrants.gap_in_share("accuracy", 0, 1) if isinstance(self.entrants, Classifiers) else None
        )

    @cached_property
    def _gaps(self) -> Mapping[str, Gap]:
        """That of each difference with a test."""
        gaps = {DIFFERENCE.name: self.entrants.gap(0, 1)}
        if isinstance(self.entrants, Classifiers) and isinstance(self.a, TwoClass):
            gaps |= {each.name: self.entrants.gap_in_share(rate, 0, 1) for rate, each in BY_SIDE.items()}
        return gaps


def test_of(difference: str) -> str:
    """The name of a difference's test."""
    return "difference_p" if difference == DIFFERENCE.name else difference.replace("difference", "mcnemar_p")
