"""Several models on the same entries, and the gap between any two of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from typing import Any, NamedTuple, Self

from fourfold.data.coded import Array
from fourfold.errors import InputError
from fourfold.findings.finding import Finding, ranked, without_repeats
from fourfold.formula.tree import Values
from fourfold.inference import differences
from fourfold.inference.clustering import Members
from fourfold.inference.designs import Design
from fourfold.inference.differences import Rivals
from fourfold.inference.score_influence import RivalInfluence
from fourfold.inference.standings import Standing
from fourfold.lazy import Caching
from fourfold.metrics.decisions import difference_in
from fourfold.metrics.record import Metric, find_name
from fourfold.numbers.exact import Root
from fourfold.options import Options
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.left_out import Labelled
from fourfold.summaries.sampling import clustered
from fourfold.summaries.summary import Summary


class Gap(NamedTuple):
    """One model's figure less another's. `reason` says why it is undefined, if it is."""

    design: Design[Any]
    test: Callable[[Any], Mapping[str, float]]
    values: Values
    reason: str | None

    def estimate(self, difference: Metric, options: Options) -> Estimate:
        return Estimate(difference, difference.formula, self.values, self.design, options, self.reason)

    @property
    def p(self) -> float | None:
        """The two-sided p-value, if the gap is defined and the design has a test."""
        return None if self.reason else next(iter(self.design.tests(self.test, sides=2).values()), None)


@dataclass(frozen=True, eq=False)
class Entrants(Caching):
    """A model is known by its place among the `names`."""

    options: Options
    names: tuple[str, ...]

    @cached_property
    def summaries(self) -> Sequence[Labelled]:
        """Each model's own."""
        return [self._summary(model) for model in range(len(self.names))]

    @cached_property
    def metric(self) -> Metric:
        """The one that they are compared on: that of `on`, or else the first that they have."""
        offered = self.summaries[0].catalogue
        if self.options.on is None:
            return next(iter(offered.values()))
        metric = offered[find_name(self.options.on, offered, "on")]
        if metric.better is None:
            message = f"`--on`: {metric.name} is the same for every model. Choose another metric."
            raise InputError(message, "on")
        return metric

    def take(self, entries: Array) -> Self:
        raise NotImplementedError

    def gap(self, a: int, b: int) -> Gap:
        """The gap on their `metric`."""
        design = self._standings.map(lambda standings: Rivals(standings[a], standings[b]))
        if members := self._members:
            design = clustered(design, RivalInfluence(members, design.table, self._differ(a, b)))
        values, reason = {}, None
        for symbol, model in (("a", a), ("b", b)):
            figure = self.summaries[model].metrics[self.metric.name]
            values[symbol] = figure.value if isinstance(figure.exact, Root) else figure.exact
            if not isfinite(figure.value):
                reason = figure.undefined or f"one model's {self.metric.label} is infinite"
        return Gap(design, differences.z_test, values, reason)

    def findings(self, labels: Sequence[str]) -> Iterator[Finding]:
        """Those that all share, said once, and then each model's own after its label."""
        found = [without_repeats(ranked(each.findings())) for each in self.summaries]
        shared = [finding for finding in found[0] if all(finding in own for own in found)]
        yield from shared
        for label, own in zip(labels, found, strict=True):
            yield from (Finding(each.code, f"{label}: {each.message}") for each in own if each not in shared)

    def _summary(self, model: int) -> Labelled:
        raise NotImplementedError

    @property
    def _members(self) -> Members | None:
        """The clusters of the entries that the standings are on."""
        raise NotImplementedError

    def _differ(self, a: int, b: int) -> Array:
        """A mask of those entries on which two models disagree."""
        raise NotImplementedError

    @cached_property
    def _standings(self) -> Design[Sequence[Standing]]:
        """Every model's standing on the `metric`."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Contest(Summary):
    """What the summaries of two models and of more share. The first model's cases are every model's."""

    entrants: Entrants

    @property
    def names(self) -> tuple[str, ...]:
        return self.entrants.names

    @cached_property
    def models(self) -> Mapping[str, Labelled]:
        return dict(zip(self.names, self.entrants.summaries, strict=True))

    @property
    def on(self) -> str:
        return self.entrants.metric.name

    @cached_property
    def difference(self) -> Metric:
        return difference_in(self.entrants.metric)

    @property
    def total(self) -> int | float | None:
        return self.entrants.summaries[0].total

    @property
    def clusters(self) -> int | None:
        return self.entrants.summaries[0].clusters

    @property
    def has_weight(self) -> bool:
        return self.entrants.summaries[0].has_weight

    @property
    def objection(self) -> str | None:
        return self.entrants.summaries[0].objection

    def details(self) -> dict[str, Any]:
        return {"on": self.on, "left_out": Labelled.details(self.entrants.summaries[0])["left_out"]}
