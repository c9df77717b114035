"""How much related rows widen a figure's interval, after Korn and Graubard (1998)."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from fourfold.inference.student import normal_score, t_quantile, t_tail
from fourfold.metrics.record import Metric

FEWEST_CLUSTERS = 5
_SMALLEST_TAIL = 1e-250


class Dependence(NamedTuple):
    """A figure varies `effect` times as much as it would on independent rows.

    `freedom` is the degrees of freedom of that estimate, or 0 if the clusters are too few to make one.
    """

    effect: float
    freedom: float

    def widened(self, z: float) -> float:
        """The quantile that takes the place of z in the figure's usual method."""
        if not self.freedom:
            return math.inf
        return z if self == INDEPENDENT else t_quantile(z, self.freedom) * math.sqrt(self.effect)


INDEPENDENT = Dependence(1, math.inf)
"""That of rows which are each in a cluster of their own."""


def widest(*dependences: Dependence) -> Dependence:
    return max(dependences, key=lambda each: each.widened(2))


class Influence(Protocol):
    """How each cluster bears on the figures of one table."""

    @property
    def clusters(self) -> int:
        """How many hold a case of the table."""

    def dependence(self, metric: Metric) -> Dependence: ...

    def in_tests(self) -> Dependence:
        """The dependence of what the table's tests are about."""


def allowing_for(
    dependence: Dependence, of_table: Callable[[Any], Mapping[str, float]], table: Any, sides: int
) -> Mapping[str, float]:
    """The tests of a table, each turned to a normal score, shrunk by the design effect, and read as a t."""
    tests = of_table(table)
    if dependence == INDEPENDENT:
        return tests
    if not dependence.freedom:
        return {}
    allowed = {}
    for name, p in tests.items():
        # A score grows as the root of the cases, so one that is past a float's tail is found on fewer.
        shrink, smaller = 1, p
        while smaller < _SMALLEST_TAIL:
            shrink *= 4
            smaller = of_table(scaled(table, 1 / shrink))[name]
        allowed[name] = p
        if p / sides < 0.5:
            t = normal_score(smaller / sides) * math.sqrt(shrink / dependence.effect)
            allowed[name] = max(p, sides * t_tail(t, dependence.freedom))
    return allowed


def scaled(table: Any, factor: float) -> Any:
    """The table as if it had `factor` times the cases."""
    if isinstance(table, tuple):
        return type(table)(*(cell * factor for cell in table))
    if hasattr(table, "share"):
        return replace(table, share=table.share * factor)
    return replace(table, amounts=table.amounts * factor)
