"""The report of `check`: whether printed figures can all be true."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from fourfold.deduce.conflicts import whole_number_conflict
from fourfold.deduce.facts import Fact
from fourfold.deduce.search import Budget, WholeCells, fits
from fourfold.metrics.cells import QUANTITIES
from fourfold.metrics.record import Catalogue, Metric
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.reports.base import Report
from fourfold.reports.estimate import Estimate
from fourfold.reports.two_class import TwoClassReport
from fourfold.tables.cells import Cells

_SIDE_QUESTION = 400_000


@dataclass(frozen=True, eq=False, repr=False)
class Checked(Report):
    """`tables` are some whole (tp, fp, fn, tn) that fit, and `complete` says whether that is all of them."""

    facts: tuple[Fact, ...]
    tables: tuple[WholeCells, ...]
    complete: bool
    names: tuple[str, str] = ("yes", "no")

    @property
    def status(self) -> str:
        return "possible" if self.tables else "impossible"

    @property
    def passed(self) -> bool:
        return bool(self.tables)

    @property
    def total(self) -> int | None:
        return next((int(fact.value) for fact in self.facts if fact.name == "total" and fact.value), None)

    @cached_property
    def table(self) -> TwoClassReport | None:
        """The report on the table, if only one fits."""
        only = self.complete and len(self.tables) == 1
        return TwoClassReport(self.options, Cells(*self.tables[0]), self.names) if only else None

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
        if self.tables or all(fact.as_cut_off() == fact.as_rounded() for fact in self.facts):
            return False
        return bool(fits([fact.as_cut_off() for fact in self.facts], Budget(_SIDE_QUESTION)))

    @cached_property
    def undefined_zeros(self) -> tuple[str, ...]:
        """The figures printed as 0, if the rest fit a table in which those are 0/0."""
        zeros = [fact for fact in self.facts if fact.value == 0 and fact.name not in QUANTITIES]
        if self.tables or not zeros:
            return ()
        for margin in ("predicted_positives", "predicted_negatives", "positives", "negatives"):
            cells = Cells(*(int(cell not in QUANTITIES[margin].leaves) for cell in Cells._fields))
            report = TwoClassReport(self.options, cells)
            undefined = [fact for fact in zeros if report.estimate(TWO_CLASS[fact.name]).undefined]
            others = [fact.as_rounded() for fact in self.facts if fact not in undefined]
            if undefined and fits([*others, replace(zeros[0], name=margin)], Budget(_SIDE_QUESTION)):
                return tuple(fact.name for fact in undefined)
        return ()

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
