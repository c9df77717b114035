"""The summary of results that are already graded as right or wrong."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import ClassVar

from fourfold.findings.enough import SEE_PLAN
from fourfold.findings.finding import FEW, Finding, is_significant
from fourfold.inference import significance
from fourfold.inference.designs import Design, Independent
from fourfold.metrics.graded import GRADED, GUESSING
from fourfold.metrics.record import Catalogue, Metric, catalogue
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.numbers.display import percent
from fourfold.numbers.exact import Amount, plain
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.left_out import Labelled
from fourfold.summaries.summary import Summary
from fourfold.tables.grades import Grades
from fourfold.words import counted


@dataclass(frozen=True, eq=False)
class Graded(Labelled):
    """A row with no grade is `left_out` as one with no prediction is."""

    kind: ClassVar[str] = "graded"
    design: Design[Grades]

    @property
    def total(self) -> int | float:
        return plain(self.design.cases.total)

    @property
    def right_of(self) -> tuple[Amount, Amount]:
        return self.design.table.correct, self.design.table.total

    @property
    def catalogue(self) -> Catalogue:
        return GRADED if self.options.chance is None else {**GRADED, **catalogue(GUESSING)}

    def estimate(self, metric: Metric) -> Estimate:
        values = {**self.design.table.values, "chance": self.options.chance or 0}
        reason = None if self.design.table.total else "there are no cases"
        return Estimate(metric, metric.formula, values, self.design, self.options, reason)

    @cached_property
    def tests(self) -> Mapping[str, float]:
        if self.options.chance is None or not self.total:
            return {}
        return self.design.tests(partial(significance.of_grades, chance=self.options.chance))

    def findings(self) -> Iterator[Finding]:
        yield from self.missing_labels()
        if not self.has_weight:
            return
        if self.options.chance is not None:
            yield from self._about_chance()
        if self.total < FEW:
            cases = counted(int(self.total), "case")
            yield Finding("few_cases", f"The data hold only {cases}, so accuracy is rough. {SEE_PLAN}")

    def missing_labels(self) -> Iterator[Finding]:
        if not self._ungraded:
            return
        message = f"{counted(self._ungraded, 'row was', 'rows were')} left out, with no grade."
        if (strict := self.accuracy_with_missing_wrong) is not None:
            shown = percent(strict, self.options.digits)
            message += f" Missing grades flatter a model: counted wrong, accuracy is {shown}."
        yield Finding("missing_labels", message)

    @property
    def objection(self) -> str | None:
        if not self._ungraded or self.options.missing:
            return None
        return f"{counted(self._ungraded, 'row has', 'rows have')} no grade; set missing to drop or wrong"

    def advice_on(self, metric: str) -> str:
        if metric == GUESSING.name:
            return "Give `--chance`, which is what guessing scores."
        if metric in TWO_CLASS or metric == "counts":
            return "It needs the actual and predicted labels, and graded results say only right or wrong."
        return ""

    def __add__(self, other: Summary) -> Summary:
        """Typed counts add up. Those that came from rows are added by their rows."""
        if not isinstance(other, Graded) or self.left_out or other.left_out:
            return NotImplemented
        ours, theirs = self.design.cases, other.design.cases
        grades = Grades(ours.correct + theirs.correct, ours.wrong + theirs.wrong)
        return replace(self, design=Independent(grades))

    @property
    def _ungraded(self) -> int:
        return self.left_out.predicted if self.left_out else 0

    def _about_chance(self) -> Iterator[Finding]:
        """The test decides where there is one, and otherwise the interval."""
        accuracy, chance = self.metrics["accuracy"], self.metrics[GUESSING.name]
        guessing = f"guessing would score {chance.shown(trim=True)}"
        if accuracy.high is not None and accuracy.high < chance.value:
            yield Finding(
                "worse_than_chance",
                f"It does worse than chance: {guessing}. "
                "Check the answer key, and how answers are taken from the output.",
            )
        if self.tests:
            has_skill = is_significant(self.tests["skill_p"])
        else:
            has_skill = accuracy.low is not None and accuracy.low > chance.value
        if not has_skill:
            yield Finding(
                "skill_not_shown",
                f"Skill is not shown: {guessing}, and could reach {accuracy.shown(trim=True)} by luck.",
            )
