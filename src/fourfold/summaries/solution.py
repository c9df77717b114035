"""The summary of `solve`: whatever follows from some facts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from fourfold.deduce.deduction import Deduction
from fourfold.deduce.facts import Fact
from fourfold.deduce.reasons import Reason, explain_conflict
from fourfold.findings.finding import Finding
from fourfold.formula.working import Working
from fourfold.inference.designs import Design, Independent
from fourfold.metrics.cells import CELLS, QUANTITIES
from fourfold.metrics.graded import GRADED
from fourfold.metrics.record import Catalogue, Metric
from fourfold.metrics.two_class import COSTS, TWO_CLASS
from fourfold.numbers.exact import Value, is_undefined, plain
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.graded import Graded
from fourfold.summaries.rates import IMAGINED_CASES
from fourfold.summaries.summary import Summary
from fourfold.summaries.two_class import TwoClass, cells_json
from fourfold.tables.cells import Cells
from fourfold.tables.grades import Grades


@dataclass(frozen=True, eq=False)
class Solved(Summary):
    kind: ClassVar[str] = "solution"
    facts: tuple[Fact, ...]

    @property
    def names(self) -> tuple[str, str]:
        return self.options.class_names

    @cached_property
    def deduction(self) -> Deduction | None:
        """What follows from the facts, or None if they conflict."""
        return Deduction.of(self.facts)

    @cached_property
    def known(self) -> Mapping[str, Value]:
        """Each cell, sum of cells and metric that follows."""
        if not self.deduction:
            return {}
        region, costs = self.deduction.region, self.options.costs
        symbols = {**QUANTITIES, **{name: metric.symbol for name, metric in self.catalogue.items()}}
        found = {name: region.value_of(symbol, costs) for name, symbol in symbols.items()}
        return {name: value for name, value in found.items() if value is not None}

    @property
    def status(self) -> str:
        if not self.deduction:
            return "impossible"
        return "partial" if None in self.counts else "solved"

    @property
    def counts(self) -> Cells:
        """The cells, with None for those that do not follow."""
        cells: list[Any] = [self.known.get(cell.name) for cell in CELLS]
        return Cells(*cells)

    @property
    def total(self) -> int | float | None:
        total: Any = self.known.get("total")
        return None if total is None else plain(total)

    @cached_property
    def reason(self) -> Reason | None:
        """Why the facts conflict, if they do."""
        return None if self.deduction else explain_conflict(self.facts)

    @property
    def conflict(self) -> tuple[str, ...]:
        """The fewest facts that cannot hold together."""
        return tuple(sorted(fact.name for fact in self.reason.facts)) if self.reason else ()

    @property
    def rounded_rates(self) -> tuple[str, ...]:
        """The rates that were taken as rounded."""
        return tuple(self.deduction.rounded) if self.deduction else ()

    @cached_property
    def table(self) -> TwoClass | None:
        """The summary of the solved table, or on 1,000 imagined cases if only the total is open."""
        if not self.deduction:
            return None
        if self.status == "solved":
            design = Independent if self.deduction.is_sample else Design
            return TwoClass(self.options, design(self.counts), self.names)
        imagined = self.deduction.scaled_to(IMAGINED_CASES)
        return TwoClass(self.options, Design(imagined), self.names) if imagined else None

    @cached_property
    def steps(self) -> Sequence[Working]:
        """How each cell follows, or how the facts come to conflict."""
        if self.reason:
            return self.reason.steps
        return self.deduction.steps() if self.deduction else []

    @property
    def catalogue(self) -> Catalogue:
        return {**TWO_CLASS, **COSTS} if self.options.costs else TWO_CLASS

    def estimate(self, metric: Metric) -> Estimate:
        if self.table:
            return self.table.metrics[metric.name]
        if metric.name in GRADED and self._graded:
            return self._graded.metrics[metric.name]
        options, costs = self.options, self.options.costs
        if not self.deduction or metric.name not in self.known:
            reason = "the facts do not fix it" if self.deduction else "the facts conflict"
            return Estimate(metric, metric.formula, {}, None, options, reason)
        given = {fact.name: self.known[fact.name] for fact in self.facts if fact.name in self.known}
        counts = {name: value for name, value in self.known.items() if name in QUANTITIES}
        others = {name: value for name, value in self.known.items() if name != metric.name}
        for values in ({**counts, **given, **costs}, {**others, **costs}):
            for formula in (metric.formula, *metric.also, metric.symbol):
                if formula.follows_from(values):
                    estimate = Estimate(metric, formula, values, None, options)
                    if is_undefined(estimate.exact) == is_undefined(self.known[metric.name]):
                        return estimate
        # Every table that fits gives the same value, so any one of them shows the working.
        example = self.deduction.region.example()
        return Estimate(metric, metric.formula, {**example._asdict(), **costs}, None, options)

    @cached_property
    def _graded(self) -> Graded | None:
        """So many right of so many, if they were counted: that is a sample, though its cells are open."""
        right: Any = self.known.get("correct")
        total: Any = self.known.get("total")
        was_counted = any(fact.name in QUANTITIES and fact.name != "total" for fact in self.facts)
        if not was_counted or right is None or not total or right % 1 or total % 1:
            return None
        return Graded(self.options, Independent(Grades(int(right), int(total - right))))

    @cached_property
    def tests(self) -> Mapping[str, float]:
        return self.table.tests if self.table else {}

    def findings(self) -> Iterator[Finding]:
        if self.table:
            yield from self.table.findings()

    @property
    def is_possible(self) -> bool:
        return self.deduction is not None

    def details(self) -> dict[str, Any]:
        details: dict[str, Any] = {"status": self.status}
        if self.reason:
            details["conflict"] = list(self.conflict)
            details["reason"] = {"code": self.reason.code, "message": self.reason.message}
        else:
            details["counts"] = cells_json(self.counts)
        if self.deduction and self.status == "partial":
            details["needs"] = {
                "facts": self.deduction.needs.facts,
                "from": list(self.deduction.needs.counts),
            }
        if self.rounded_rates:
            details.update(rounded=True, rounded_rates=list(self.rounded_rates))
        return {**details, "steps": [" ".join(str(step).split()) for step in self.steps]}
