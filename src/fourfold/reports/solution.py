"""The report of `solve`: whatever follows from some facts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

from fourfold.deduce.conflicts import smallest_conflict
from fourfold.deduce.facts import SYMBOLS, Fact
from fourfold.deduce.region import Region
from fourfold.deduce.search import Budget, Undecided, fitting_tables
from fourfold.deduce.steps import derive
from fourfold.findings.finding import Finding
from fourfold.formula.working import Working
from fourfold.metrics.cells import CELLS, QUANTITIES
from fourfold.metrics.record import Catalogue, Metric
from fourfold.metrics.two_class import COSTS, TWO_CLASS
from fourfold.numbers.exact import Value, is_undefined, plain, simplest
from fourfold.numbers.typed import MAX_COUNT
from fourfold.reports.base import Report
from fourfold.reports.estimate import Estimate
from fourfold.reports.rates import IMAGINED_CASES
from fourfold.reports.two_class import TwoClassReport, cells_json
from fourfold.tables.cells import Cells

_QUICK_LOOK = 300_000


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Report):
    facts: tuple[Fact, ...]
    names: tuple[str, str] = ("yes", "no")

    @cached_property
    def rounded_table(self) -> Cells | None:
        """The one whole table that fits the rates as rounded, when as exact they fit no whole table."""
        if not any(fact.step for fact in self.facts):
            return None
        exact = Region.of(self.facts)
        if exact and not any(isinstance(cell, Fraction) and cell % 1 for cell in map(exact.value_of, CELLS)):
            return None
        with suppress(Undecided):
            tables = list(
                islice(fitting_tables([fact.as_rounded() for fact in self.facts], Budget(_QUICK_LOOK)), 2)
            )
            return Cells(*tables[0]) if len(tables) == 1 else None
        return None

    @cached_property
    def region(self) -> Region:
        return _exactly(self.rounded_table) if self.rounded_table else Region.of(self.facts)

    @cached_property
    def known(self) -> Mapping[str, Value]:
        """Each cell, sum of cells and metric that follows."""
        if not self.region:
            return {}
        symbols = {**QUANTITIES, **{name: metric.symbol for name, metric in self.catalogue.items()}}
        found = {name: self.region.value_of(symbol, self.options.costs) for name, symbol in symbols.items()}
        return {name: value for name, value in found.items() if value is not None}

    @property
    def status(self) -> str:
        return "impossible" if not self.region else "partial" if None in self.counts else "solved"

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
    def conflict(self) -> tuple[str, ...]:
        if self.region:
            return ()
        conflict = smallest_conflict(self.facts, lambda some: bool(Region.of(some)))
        return tuple(sorted(fact.name for fact in conflict))

    @cached_property
    def table(self) -> TwoClassReport | None:
        """The report on the solved table, or on 1,000 imagined cases if only the total is open."""
        if self.status == "solved":
            cells = self.counts
            was_counted = self.rounded_table or any(
                f.name in QUANTITIES and f.name != "total" for f in self.facts
            )
            sampled = bool(was_counted) and not any(cell % 1 or cell > MAX_COUNT for cell in cells)
            return TwoClassReport(self.options, cells, self.names, sampled=sampled)
        if not self.region:
            return None
        shares: list[Any] = [self.region.value_of(cell / SYMBOLS["total"]) for cell in CELLS]
        if None in shares:
            return None
        imagined = Cells(*(simplest(share * IMAGINED_CASES) for share in shares))
        return TwoClassReport(self.options, imagined, self.names, sampled=False)

    @cached_property
    def steps(self) -> Sequence[Working]:
        """How each cell follows."""
        facts = [fact for fact in self.facts if fact.name in QUANTITIES or not self.rounded_table]
        given: dict[str, Value] = {fact.name: fact.value for fact in facts if fact.value is not None}
        counts = {name: value for name, value in self.known.items() if name in QUANTITIES}
        return derive(given, counts, [fact.name for fact in self.facts])

    @cached_property
    def wanted(self) -> tuple[int, tuple[str, ...]]:
        """How many more facts would fix the table, and the counts that would each be one of them."""
        region, facts = self.region, list(self.facts)
        example = region.example()._asdict()
        for cell in CELLS:
            if region.value_of(cell) is None:
                facts.append(Fact(cell.name, Fraction(example[cell.name]), ""))
                region = Region.of(facts)
        return len(facts) - len(self.facts), tuple(name for name in QUANTITIES if name not in self.known)

    @property
    def catalogue(self) -> Catalogue:
        return {**TWO_CLASS, **COSTS} if self.options.costs else TWO_CLASS

    def estimate(self, metric: Metric) -> Estimate:
        if self.table:
            return self.table.metrics[metric.name]
        digits, costs = self.options.digits, self.options.costs
        if metric.name not in self.known:
            reason = "the facts do not fix it" if self.region else "the facts conflict"
            return Estimate(metric, metric.formula, {}, reason=reason)
        given = {fact.name: fact.value for fact in self.facts}
        counts = {name: value for name, value in self.known.items() if name in QUANTITIES}
        others = {name: value for name, value in self.known.items() if name != metric.name}
        for values in ({**counts, **given, **costs}, {**others, **costs}):
            for formula in (metric.formula, *metric.also, metric.symbol):
                if formula.follows_from(values):
                    estimate = Estimate(metric, formula, values, digits=digits)
                    if is_undefined(estimate.exact) == is_undefined(self.known[metric.name]):
                        return estimate
        # Every table that fits gives the same value, so any one of them shows the working.
        return Estimate(metric, metric.formula, {**self.region.example()._asdict(), **costs}, digits=digits)

    @cached_property
    def tests(self) -> Mapping[str, float]:
        return self.table.tests if self.table else {}

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return self.table.findings if self.table else ()

    @property
    def passed(self) -> bool:
        return bool(self.region) and super().passed

    def details(self) -> dict[str, Any]:
        details: dict[str, Any] = {"status": self.status, "counts": cells_json(self.counts._asdict())}
        if self.status == "impossible":
            return {"status": self.status, "conflict": list(self.conflict)}
        if self.status == "partial":
            details["needs"] = {"facts": self.wanted[0], "from": list(self.wanted[1])}
        if self.rounded_table:
            details["rounded"] = True
        return {**details, "steps": [" ".join(str(step).split()) for step in self.steps]}


def _exactly(cells: Cells) -> Region:
    return replace(Region.of(()), rays=((*cells.whole(), 1),))
