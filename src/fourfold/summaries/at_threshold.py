"""The summary of scores at one threshold, given or tuned."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from fourfold.findings.finding import Finding
from fourfold.inference.designs import Design
from fourfold.lazy import fields_of
from fourfold.metrics.decisions import SCORES
from fourfold.metrics.record import Catalogue, Metric
from fourfold.summaries.estimate import Estimate, json_number
from fourfold.summaries.scores import Scores
from fourfold.summaries.tuning import Tuner
from fourfold.summaries.two_class import TwoClass, cells_json
from fourfold.words import counted


@dataclass(frozen=True, eq=False)
class AtThreshold(TwoClass):
    """`scores` is None if they stayed in a distributed frame. `tuner` chose the threshold, on all groups."""

    kind: ClassVar[str] = "at_threshold"
    threshold: float = field(kw_only=True)
    scores: Scores | None = field(default=None, kw_only=True)
    tuner: Tuner | None = field(default=None, kw_only=True)
    is_whole: bool = field(default=False, kw_only=True)

    @staticmethod
    def of(table: TwoClass, **more: Any) -> AtThreshold:
        return AtThreshold(**fields_of(table), **more)

    @property
    def score_name(self) -> str:
        """What the threshold applies to."""
        return "score"

    @property
    def catalogue(self) -> Catalogue:
        return {**super().catalogue, **SCORES} if self.scores else super().catalogue

    def estimate(self, metric: Metric) -> Estimate:
        if self.scores and metric.name in SCORES:
            return self.scores.metrics[metric.name]
        return super().estimate(metric)

    @cached_property
    def tests(self) -> Mapping[str, float]:
        """A table that was picked for being the best would pass a test far too often."""
        return {} if self.tuner else super().tests

    @cached_property
    def held_out(self) -> TwoClass | None:
        """The cross-validated table. Its folds share their thresholds' cases, so it has no intervals."""
        cells = self.tuner.held_out() if self.tuner and self.is_whole else None
        return cells and TwoClass(self.options, Design(cells), self.names)

    def findings(self) -> Iterator[Finding]:
        from_scores = list(self.scores.about_chance()) if self.scores and self.total else []
        if not self.tuner:  # The table has its own test of skill.
            from_scores = [each for each in from_scores if each.code == "worse_than_chance"]
        yield from from_scores
        told = {each.code for each in from_scores}
        yield from (each for each in super().findings() if each.code not in told)
        if self.tuner and self.is_whole:
            yield Finding("threshold_tuned", self._tuning_warning(self.tuner.aim))

    def details(self) -> dict[str, Any]:
        details = {"threshold": json_number(self.threshold), **super().details()}
        if self.held_out:
            metrics = {name: estimate.to_dict() for name, estimate in self.held_out.metrics.items()}
            details["held_out"] = {"counts": cells_json(self.held_out.counts), "metrics": metrics}
        return details

    def _tuning_warning(self, aim: Metric) -> str:
        chosen = f"The threshold was chosen on these same {counted(int(self.total), 'row')}"
        if not self.held_out:
            return (
                f"{chosen}, which flatters the figures. They are too few to hold any out: confirm it on more."
            )
        here, held = (each.metrics[aim.name].shown(trim=True) for each in (self, self.held_out))
        return (
            f"{chosen}, which tends to flatter the figures: {aim.label} is {here} here, "
            f"and {held} on held-out cases. Confirm it on new ones."
        )
