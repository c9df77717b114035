"""The summary of three models or more on the same cases."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf, isnan
from typing import Any, ClassVar, Literal, NamedTuple

from fourfold.findings.finding import Finding
from fourfold.metrics.record import Catalogue, Metric, catalogue
from fourfold.summaries.entrants import Contest
from fourfold.summaries.estimate import Estimate
from fourfold.words import quoted

Placing = Literal["best", "not_shown_worse", "worse"]


class Ranked(NamedTuple):
    """One line of a ranking.

    `plain_p` is the smallest p-value against any better model, which is `against`. `p` is that times the
    number of other models. All three are None if no model does better, or if there is no test.
    """

    name: str
    estimate: Estimate
    p: float | None
    verdict: Placing
    against: str | None = None
    plain_p: float | None = None

    def to_dict(self) -> dict[str, Any]:
        figure = self.estimate.to_dict()
        ends = {key: figure[key] for key in ("value", "low", "high")}
        return {"name": self.name, **ends, "p": self.p, "verdict": self.verdict}


@dataclass(frozen=True, eq=False)
class Leaderboard(Contest):
    """Its `difference` is the first model's figure less that of its `rival`, so that a gate can judge it."""

    kind: ClassVar[str] = "leaderboard"

    @property
    def others(self) -> int:
        """How many comparisons each model is in."""
        return len(self.names) - 1

    @cached_property
    def ranking(self) -> Sequence[Ranked]:
        """Best first. Models that tie keep the order in which they were given."""
        leader, *rest = map(self._ranked, self._order)
        if all(each.verdict == "worse" for each in rest):
            leader = leader._replace(verdict="best")
        return (leader, *rest)

    @property
    def is_tested(self) -> bool:
        return bool(self.tests) or any(each.p is not None for each in self.ranking)

    @property
    def rival(self) -> int:
        """The best model other than the first."""
        return next(model for model in self._order if model != 0)

    @cached_property
    def catalogue(self) -> Catalogue:
        meaning = f"The first model's {self.entrants.metric.label} less the best of the others'."
        return catalogue(replace(self.difference, meaning=meaning))

    def estimate(self, metric: Metric) -> Estimate:
        """The rival is picked from several, so the interval allows for them all, as the tests do."""
        confidence = 1 - (1 - self.options.confidence) / self.others
        return self.entrants.gap(0, self.rival).estimate(metric, self.options.but(confidence=confidence))

    @cached_property
    def tests(self) -> Mapping[str, float]:
        p = self.entrants.gap(0, self.rival).p
        return {} if p is None else {"difference_p": min(1.0, self.others * p)}

    def findings(self) -> Iterator[Finding]:
        return self.entrants.findings([quoted(name) for name in self.names])

    def details(self) -> dict[str, Any]:
        return {"ranking": [each.to_dict() for each in self.ranking], **super().details()}

    def advice_on(self, metric: str) -> str:
        if metric in self.entrants.summaries[0].catalogue:
            return f"Each model has its own: models[name].{metric}."
        return (
            "With three models or more, read ranking and models." if metric in ("a", "b", "verdict") else ""
        )

    @cached_property
    def _merits(self) -> list[float]:
        """Each model's figure, such that higher is better and an undefined one is last."""
        sign = 1 if self.entrants.metric.better == "higher" else -1
        values = [each.metrics[self.on].value for each in self.entrants.summaries]
        return [-inf if isnan(value) else sign * value for value in values]

    @cached_property
    def _order(self) -> list[int]:
        return sorted(range(len(self.names)), key=lambda model: -self._merits[model])

    def _ranked(self, model: int) -> Ranked:
        name, estimate = self.names[model], self.entrants.summaries[model].metrics[self.on]
        better = [other for other in self._order if self._merits[other] > self._merits[model]]
        tests = {other: p for other in better if (p := self.entrants.gap(other, model).p) is not None}
        if not tests:
            return Ranked(name, estimate, None, "not_shown_worse")
        against = min(tests, key=tests.__getitem__)
        p = min(1.0, self.others * tests[against])
        verdict: Placing = "worse" if p < 1 - self.options.confidence else "not_shown_worse"
        return Ranked(name, estimate, p, verdict, self.names[against], tests[against])
