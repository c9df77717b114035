"""The summary of a two-class table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from fourfold.findings.classes import Amounts, ClassCount, Voice
from fourfold.findings.finding import Finding
from fourfold.findings.groups import about_groups
from fourfold.findings.two_class import about_two_classes, class_counts, few_cases
from fourfold.findings.verification import uneven_verification
from fourfold.formula.tree import Values
from fourfold.inference import significance
from fourfold.inference.designs import Design, Independent
from fourfold.metrics.record import Catalogue, Metric
from fourfold.metrics.two_class import AT_PREVALENCE, COSTS
from fourfold.numbers.exact import Amount, plain, rank
from fourfold.summaries.estimate import Estimate, json_number
from fourfold.summaries.left_out import Labelled
from fourfold.summaries.summary import Summary
from fourfold.summaries.wording import Wording, wording_for
from fourfold.tables.cells import AtPrevalence, Cells
from fourfold.words import class_name


@dataclass(frozen=True, eq=False)
class TwoClass(Labelled):
    """`rest` are the labels pooled as the negative class, when there are several.

    `verification` sets having an actual label against the prediction, if some cases have none.
    """

    kind: ClassVar[str] = "two_class"
    design: Design[Cells]
    names: tuple[str, str] = ("yes", "no")
    rest: tuple[str, ...] = field(default=(), kw_only=True)
    verification: Design[Cells] | None = field(default=None, kw_only=True)

    @property
    def counts(self) -> Cells:
        """The cells that the figures come from: sums of weights, if there are weights."""
        return self.design.table

    @property
    def total(self) -> int | float:
        return plain(self.design.cases.total)

    @property
    def support(self) -> int:
        return int(self.design.cases.positives)

    @property
    def right_of(self) -> tuple[Amount, Amount]:
        return self.counts.correct, self.counts.total

    @property
    def commonest(self) -> str:
        return self.names[self.counts.negatives > self.counts.positives]

    @property
    def cheaper_answer(self) -> str:
        """The constant answer that would cost less."""
        costs, counts = self.options.costs, self.counts
        return self.names[costs["cost_fn"] * counts.positives < costs["cost_fp"] * counts.negatives]

    @property
    def by_class(self) -> Summary:
        """The same table with neither class singled out."""
        from fourfold.inference.class_influence import ClassInfluence
        from fourfold.summaries.many_class import ManyClass
        from fourfold.tables.classes import ClassTable

        design = self.design.map(
            lambda cells: ClassTable.of_cells(cells, self.names),
            lambda influence: ClassInfluence.of_cells(influence, self.names),
        )
        return ManyClass(self.options, design, left_out=self.left_out)

    @property
    def wording(self) -> Wording:
        return wording_for(self.options)

    @property
    def catalogue(self) -> Catalogue:
        return self.wording.catalogue if self.options.cost_fp is None else {**self.wording.catalogue, **COSTS}

    @cached_property
    def values(self) -> Values:
        return {**self.counts.values, **self.options.costs}

    def estimate(self, metric: Metric) -> Estimate:
        return Estimate(metric, metric.formula, self.values, self.design, self.options)

    def at(self, prevalence: Fraction) -> Mapping[str, Estimate]:
        """Accuracy, precision and NPV if the same test met this prevalence."""
        rates = [self.metrics[name] for name in ("sensitivity", "specificity")]
        values = {"prevalence": prevalence, **{rate.metric.name: rate.exact for rate in rates}}
        reason = next((rate.undefined for rate in rates if rate.undefined), None)
        design = self.design.map(lambda cells: AtPrevalence(cells, float(prevalence)))
        moved = [replace(self.catalogue[name], interval=method) for name, method in AT_PREVALENCE.items()]
        return {
            each.name: Estimate(each, each.also[0], values, design, self.options, reason) for each in moved
        }

    @cached_property
    def at_prevalence(self) -> Mapping[str, Estimate]:
        return {} if self.options.prevalence is None else self.at(self.options.prevalence)

    @cached_property
    def tests(self) -> Mapping[str, float]:
        return self.design.tests(significance.of_cells) if self.total else {}

    @property
    def voice(self) -> Voice:
        return Voice(amounts_of(self.design), self.names, self.options.comparator, self.options.digits)

    @property
    def class_counts(self) -> list[ClassCount]:
        return class_counts(self.counts, self.names, self.design.squares_like(self.catalogue["accuracy"]))

    def findings(self) -> Iterator[Finding]:
        yield from self.missing_labels()
        if not self.counts.total:
            return
        voice, cases = self.voice, self.design.cases
        chance = self.design.tests(significance.of_chance) if self.tests else {}
        yield from about_two_classes(self.counts, self.names, voice, chance, self.options.prevalence)
        if self.design.is_sample:
            yield from few_cases(cases, self.names, voice)
        if self.verification:
            yield from uneven_verification(cases, self.verification, self.names, self.catalogue, voice)
        if self.options.costs:
            yield from self._costlier_than_baseline()

    def findings_across(self, groups: Mapping[str, TwoClass]) -> Iterator[Finding]:
        return about_groups({name: group.class_counts for name, group in groups.items()}, self.voice)

    def details(self) -> dict[str, Any]:
        details = {"counts": cells_json(self.counts), **super().details()}
        if self.at_prevalence:
            details["at_prevalence"] = {
                "prevalence": json_number(self.options.prevalence),
                "metrics": {name: estimate.to_dict() for name, estimate in self.at_prevalence.items()},
            }
        return details

    def advice_on(self, metric: str) -> str:
        if metric in COSTS:
            return "Give `--cost-fp` and `--cost-fn`."
        if metric.startswith(("macro_", "weighted_")):
            return f"With a positive class, it is by_class.{metric}."
        return ""

    def __add__(self, other: Summary) -> Summary:
        """Typed counts add up. Counts that came from rows are added by their rows, which hold more."""
        if not (
            isinstance(other, TwoClass) and self._is_typed and other._is_typed and self.names == other.names
        ):
            return NotImplemented
        cells = Cells(*(ours + theirs for ours, theirs in zip(self.counts, other.counts, strict=True)))
        return replace(self, design=Independent(cells))

    @property
    def _is_typed(self) -> bool:
        return isinstance(self.design, Independent) and self.left_out is None

    def _costlier_than_baseline(self) -> Iterator[Finding]:
        cost, baseline = self.metrics["cost"], self.metrics["baseline_cost"]
        if cost.exact and rank(cost.exact) >= rank(baseline.exact):
            yield Finding(
                "costlier_than_baseline",
                f"At these costs it is no cheaper than always answering {class_name(self.cheaper_answer)}: "
                f"{cost.shown()} a case, against {baseline.shown()}. Try another threshold.",
            )


def amounts_of(design: Design[Any]) -> Amounts:
    if design.squares:
        return Amounts.WEIGHTS
    return Amounts.COUNTS if design.is_sample else Amounts.EXPECTED


def cells_json(cells: Cells) -> dict[str, Any]:
    """Cells for JSON: whole ones without a point, and unknown ones as null."""
    return {name: None if cell is None else json_number(plain(cell)) for name, cell in cells.values.items()}
