"""The summary of two models that were scored on the same cases."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Literal

import numpy as np

from fourfold.data.classified import Classified
from fourfold.data.coded import Array
from fourfold.data.labels import NEGATIVE, NO_LABEL, POSITIVE, Rules
from fourfold.data.tally import Tally
from fourfold.errors import Choice, InputError
from fourfold.findings.finding import Finding, ranked, without_repeats
from fourfold.inference import significance
from fourfold.inference.designs import Design
from fourfold.metrics.decisions import COMPARISON, COST_DIFFERENCE, DIFFERENCE
from fourfold.metrics.record import Catalogue, Metric, catalogue
from fourfold.options import Options
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.many_class import ManyClass
from fourfold.summaries.sampling import design_of
from fourfold.summaries.summary import Summariser, Summary
from fourfold.summaries.tabulating import tabulate
from fourfold.summaries.two_class import TwoClass
from fourfold.tables.pairs import Pairs
from fourfold.words import counted, listed

Winner = Literal["a", "b", "borderline", "not_shown", "untested"]

_SIDE_OF = {"sensitivity_difference": POSITIVE, "specificity_difference": NEGATIVE}


@dataclass(frozen=True, eq=False)
class Paired(Summary):
    kind: ClassVar[str] = "paired"
    counts: Classified
    names: tuple[str, str]
    is_whole: bool = False

    @cached_property
    def a(self) -> TwoClass | ManyClass:
        return tabulate(self.counts, self.options, 0, self.is_whole)

    @cached_property
    def b(self) -> TwoClass | ManyClass:
        return tabulate(self.counts, self.options, 1, self.is_whole)

    @property
    def total(self) -> int | float:
        return self.a.total

    @property
    def pairs(self) -> Pairs:
        return self._design(DIFFERENCE.name).table

    @property
    def catalogue(self) -> Catalogue:
        if not self.counts.scheme.two_class:
            return catalogue(DIFFERENCE)
        return {**COMPARISON, **catalogue(COST_DIFFERENCE)} if self.options.costs else COMPARISON

    def estimate(self, metric: Metric) -> Estimate:
        if metric is COST_DIFFERENCE:
            a, b = self.a.metrics["cost"], self.b.metrics["cost"]
            values = {"cost_a": a.exact, "cost_b": b.exact}
            return Estimate(metric, metric.formula, values, None, self.options, a.undefined)
        design = self._design(metric.name)
        reason = None if sum(design.table) else "there are no such cases"
        return Estimate(metric, metric.formula, design.table.values, design, self.options, reason)

    @cached_property
    def tests(self) -> Mapping[str, float]:
        found = {}
        for name, metric in self.catalogue.items():
            if metric.interval:
                for p in self._design(name).tests(significance.of_pairs).values():
                    found[test_of(name)] = p
        return found

    def verdict(self, name: str = DIFFERENCE.name) -> Winner:
        """A winner is named only when the test and the interval agree."""
        estimate = self.metrics[name]
        if estimate.interval is None:
            return "untested"
        by_test = self.tests[test_of(estimate.metric.name)] < 1 - self.options.confidence
        by_interval = estimate.interval.low > 0 or estimate.interval.high < 0
        if by_test and by_interval:
            return "a" if estimate.value > 0 else "b"
        return "borderline" if by_test or by_interval else "not_shown"

    def findings(self) -> Iterator[Finding]:
        """Each model's findings, with those that both share said once."""
        of_a, of_b = (without_repeats(ranked(each.findings())) for each in (self.a, self.b))
        yield from (finding for finding in of_a if finding in of_b)
        for letter, own, others in (("A", of_a, of_b), ("B", of_b, of_a)):
            yield from (Finding(each.code, f"{letter}: {each.message}") for each in own if each not in others)

    @property
    def has_weight(self) -> bool:
        return self.a.has_weight

    @property
    def objection(self) -> str | None:
        return self.a.objection

    def details(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict(),
            "pairs": self.pairs._asdict(),
            "left_out": self.a.details()["left_out"],
            "a": self.a,
            "b": self.b,
        }

    def advice_on(self, metric: str) -> str:
        return f"Each model has its own: a.{metric} and b.{metric}." if metric in self.a.catalogue else ""

    def _design(self, difference: str) -> Design[Pairs]:
        counts, side = self.counts, _SIDE_OF.get(difference)
        scored = counts.actual != NO_LABEL if side is None else counts.actual == side
        if self.options.missing != "wrong":
            scored &= counts.predictions[0] != NO_LABEL
        a, b = (each == counts.actual for each in counts.predictions)
        cells = [scored & cell for cell in (a & b, a & ~b, ~a & b, ~a & ~b)]
        return design_of(counts.sums, lambda amounts: Pairs(*(amounts[cell].sum().item() for cell in cells)))


class Pairer(Summariser):
    """Both models are scored on the same rows, so a row that one did not answer is dropped for both."""

    def __init__(self, tally: Tally, options: Options, names: tuple[str, str]) -> None:
        self.options, self.names = options, names
        self.counts = Classified.of(tally, Rules.of(options))
        a, b = self.counts.predictions
        silent = (a == NO_LABEL) | (b == NO_LABEL)
        if not options.missing:
            _refuse_gaps(self.counts, silent)
        if options.missing != "wrong":
            self.counts = replace(
                self.counts, predictions=[np.where(silent, NO_LABEL, each) for each in (a, b)]
            )

    def whole(self) -> Paired:
        return Paired(self.options, self.counts, self.names, is_whole=True)

    def part(self, entries: Array) -> Paired:
        return Paired(self.options, self.counts.take(entries), self.names)


def test_of(difference: str) -> str:
    """The name of a difference's test."""
    return difference.replace("difference", "mcnemar_p")


def _refuse_gaps(counts: Classified, silent: Array) -> None:
    rows = int(counts.cases[silent & (counts.actual != NO_LABEL)].sum())
    if rows:
        strays = f" ({listed(counts.scheme.strays)} is neither class)" if counts.scheme.strays else ""
        raise InputError(
            f"{counted(rows, 'row lacks', 'rows lack')} a prediction from A or B{strays}, "
            "and both must be scored on the same rows. "
            "Add `--missing drop` to leave those rows out for both, "
            "or `--missing wrong` to count them wrong.",
            "missing",
            [
                Choice("Leave those rows out", {"missing": "drop"}),
                Choice("Count them wrong", {"missing": "wrong"}),
            ],
        )
