"""The summaries of plans: for the margin of one or two rates, and for the power to tell two models apart."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from statistics import NormalDist
from typing import Any, ClassVar, NamedTuple

from fourfold.formula.arithmetic import FLOATS
from fourfold.formula.sample_size import CONNOR_CASES, GAP_IN_FAVOUR_OF_A, WALD_CASES, WALD_MARGIN
from fourfold.formula.tree import Values
from fourfold.inference import planning
from fourfold.inference.designs import Independent
from fourfold.inference.power import McNemarPower
from fourfold.inference.proportions import z_score
from fourfold.metrics.decisions import DIFFERENCE
from fourfold.metrics.graded import GRADED
from fourfold.metrics.record import Catalogue, Metric, catalogue
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.summary import Summary
from fourfold.tables.grades import Grades

CASE_NOUNS = {"accuracy": "case", "sensitivity": "positive", "specificity": "negative"}
"""What each rate is estimated from."""

ASSURANCE = 0.95
"""How often the larger total that a study is offered holds enough of each class."""


class Goal(NamedTuple):
    """A `rate` to be estimated from some `cases`, which are a `share` of all, if that is left to chance."""

    rate: Fraction
    cases: int
    share: Fraction | None = None


@dataclass(frozen=True, eq=False)
class Planned(Summary):
    """`target` is the margin or power that was asked for. With none, the `cases` were given."""

    kind: ClassVar[str] = "plan"
    cases: int
    target: Fraction | None

    @property
    def total(self) -> int:
        return self.cases

    @property
    def z(self) -> float:
        return z_score(self.options.confidence)

    @property
    def answers(self) -> Mapping[str, Any]:
        """What it finds besides the total."""
        raise NotImplementedError

    def details(self) -> dict[str, Any]:
        return {"plan": {**dict.fromkeys(("positives", "negatives", "margin", "power")), **self.answers}}


@dataclass(frozen=True, eq=False)
class MarginPlan(Planned):
    """`goals` holds accuracy, or else sensitivity, specificity or both."""

    goals: Mapping[str, Goal]

    @property
    def catalogue(self) -> Catalogue:
        formula = GRADED["accuracy"].formula
        return {name: replace(TWO_CLASS[name], formula=formula, also=()) for name in self.goals}

    def estimate(self, metric: Metric) -> Estimate:
        """The rate that is expected, with the interval that it would have."""
        rate, cases, _ = self.goals[metric.name]
        grades = Grades(rate * cases, (1 - rate) * cases)
        return Estimate(metric, metric.formula, grades.values, Independent(grades), self.options)

    def margin_of(self, goal: Goal) -> float:
        return planning.margin_of(goal.rate, goal.cases, self.z)

    @property
    def margin(self) -> float:
        """The widest."""
        return max(map(self.margin_of, self.goals.values()))

    def values_of(self, goal: Goal) -> Values:
        """What its formulas are worked out from."""
        return {"p": goal.rate, "n": goal.cases, "margin": self.target, "z": self.z, "z2": self.z**2}

    def textbook_cases(self, goal: Goal) -> float:
        return float(WALD_CASES.value(self.values_of(goal), FLOATS))

    def textbook_margin(self, goal: Goal) -> float:
        return float(WALD_MARGIN.value(self.values_of(goal), FLOATS))

    @property
    def textbook(self) -> float:
        """The total that the textbook's formula gives or, if the total was given, its margin."""
        goals = self.goals.values()
        if self.target is None:
            return max(map(self.textbook_margin, goals))
        by_chance = [self.textbook_cases(goal) / goal.share for goal in goals if goal.share]
        if by_chance:
            return math.ceil(max(by_chance))
        return sum(math.ceil(self.textbook_cases(goal)) for goal in goals)

    @property
    def prevalence(self) -> Fraction | None:
        return self.options.prevalence

    @cached_property
    def assured_total(self) -> int | None:
        """The total that seldom falls short of either class, when the classes are left to chance."""
        if self.target is None or self.prevalence is None:
            return None
        positives, negatives = self._cases_for("sensitivity"), self._cases_for("specificity")
        return planning.total_for_yield(
            positives or 0, negatives or 0, self.prevalence, ASSURANCE, self.cases
        )

    @property
    def answers(self) -> Mapping[str, Any]:
        return {
            "positives": self._cases_for("sensitivity"),
            "negatives": self._cases_for("specificity"),
            "margin": self.margin,
            "textbook": self.textbook,
            "assured_total": self.assured_total,
        }

    def _cases_for(self, name: str) -> int | None:
        return self.goals[name].cases if name in self.goals else None


@dataclass(frozen=True, eq=False)
class PowerPlan(Planned):
    """From `assured_total` cases on, the power never falls below the target."""

    test: McNemarPower
    assured_total: int | None = None

    @property
    def catalogue(self) -> Catalogue:
        return catalogue(replace(DIFFERENCE, formula=GAP_IN_FAVOUR_OF_A, also=(), interval=None))

    def estimate(self, metric: Metric) -> Estimate:
        return Estimate(metric, metric.formula, self.values, None, self.options)

    @property
    def values(self) -> Values:
        """What its formulas are worked out from."""
        values = {"only_a": self.test.only_a, "only_b": self.test.only_b, "n": self.cases, "z": self.z}
        if self.target is None:
            return values
        return {**values, "z_power": NormalDist().inv_cdf(float(self.target))}

    @cached_property
    def power(self) -> float:
        return self.test.at(self.cases)

    @property
    def textbook(self) -> float:
        """The total that the textbook's formula gives or, if the total was given, its power."""
        if self.target is None:
            return self.test.textbook(self.cases)
        return math.ceil(float(CONNOR_CASES.value(self.values, FLOATS)))

    @property
    def answers(self) -> Mapping[str, Any]:
        return {"power": self.power, "textbook": self.textbook, "assured_total": self.assured_total}
