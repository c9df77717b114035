"""The summary of `check`: whether printed figures can all be true."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from fourfold.deduce.conflicts import whole_number_conflict
from fourfold.deduce.facts import Fact
from fourfold.deduce.misprints import fit_if_cut_off, zeros_for_undefined
from fourfold.deduce.search import WholeCells
from fourfold.findings.finding import Finding
from fourfold.inference.designs import Independent
from fourfold.metrics.record import Catalogue, Metric
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.summary import Summary
from fourfold.summaries.two_class import TwoClass
from fourfold.tables.cells import Cells


@dataclass(frozen=True, eq=False)
class Fitting(Summary):
    """`tables` are some whole (tp, fp, fn, tn) that fit, and `complete` says whether that is all of them."""

    kind: ClassVar[str] = "checked"
    facts: tuple[Fact, ...]
    tables: tuple[WholeCells, ...]
    complete: bool

    @property
    def names(self) -> tuple[str, str]:
        return self.options.class_names

    @property
    def status(self) -> str:
        return "possible" if self.tables else "impossible"

    @property
    def is_possible(self) -> bool:
        return bool(self.tables)

    @property
    def total(self) -> int | None:
        return next((int(fact.value) for fact in self.facts if fact.name == "total" and fact.value), None)

    @cached_property
    def table(self) -> TwoClass | None:
        """The summary of the table, if only one fits."""
        only = self.complete and len(self.tables) == 1
        return TwoClass(self.options, Independent(Cells(*self.tables[0])), self.names) if only else None

    @property
    def catalogue(self) -> Catalogue:
        return self.table.catalogue if self.table else {}

    def estimate(self, metric: Metric) -> Estimate:
        assert self.table
        return self.table.metrics[metric.name]

    @cached_property
    def conflict(self) -> tuple[str, ...]:
        if self.tables:
            return ()
        conflict = whole_number_conflict([fact.as_rounded() for fact in self.facts])
        return tuple(sorted(fact.name for fact in conflict))

    @cached_property
    def fits_if_cut_off(self) -> bool:
        """Whether dropping digits, rather than rounding them, would explain figures that do not fit."""
        return not self.tables and fit_if_cut_off(self.facts)

    @cached_property
    def undefined_zeros(self) -> tuple[str, ...]:
        """The figures printed as 0, if the rest fit a table in which those are 0/0."""
        return () if self.tables else zeros_for_undefined(self.facts)

    def findings(self) -> Iterator[Finding]:
        if self.table:
            yield from self.table.findings()

    def details(self) -> dict[str, Any]:
        details = {"status": self.status, "tables": list(map(list, self.tables)), "complete": self.complete}
        if self.tables:
            return {**details, **(self.table.details() if self.table else {})}
        return {
            **details,
            "conflict": list(self.conflict),
            "fits_if_cut_off": self.fits_if_cut_off,
            "undefined_zeros": list(self.undefined_zeros),
        }
