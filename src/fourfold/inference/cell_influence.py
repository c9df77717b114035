"""How clusters bear on a table of a few cells: two classes, two models, or right and wrong."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

import numpy as np

from fourfold.formula.arithmetic import EXACT
from fourfold.formula.tree import Expr
from fourfold.inference.clustering import Array, Members, design_effect
from fourfold.inference.dependence import Dependence, widest
from fourfold.metrics.decisions import DIFFERENCE
from fourfold.metrics.graded import GRADED
from fourfold.metrics.record import PROPORTION, Metric
from fourfold.metrics.two_class import (
    ACCURACY,
    BALANCED_ACCURACY,
    BASELINE_ACCURACY,
    F1,
    SENSITIVITY,
    SPECIFICITY,
)
from fourfold.numbers.exact import Root, as_float, rank

_NUDGE = Fraction(1, 10**6)


@dataclass(frozen=True, eq=False)
class CellInfluence:
    """`table` is a named tuple of cells. `weights` has a row for each cell and a column for each cluster.

    `squares` are each cell's sum of squared weights, and `times` is as in `Members`.
    """

    table: Any
    weights: Array
    squares: Array
    times: Array

    @classmethod
    def of(cls, table: Any, members: Members, cells: Sequence[Array]) -> Self:
        """`cells` has a mask of the entries in each cell."""
        weights = np.array([members.by_cluster(members.weights * cell) for cell in cells])
        squares = np.array([members.squares @ cell for cell in cells], float)
        return cls(table, weights, squares, members.times)

    @property
    def clusters(self) -> int:
        return self._holding(np.ones(len(self.table), bool))

    def dependence(self, metric: Metric) -> Dependence:
        return self._of(metric.formula, np.ones(len(self.table), bool))

    def in_tests(self) -> Dependence:
        raise NotImplementedError

    def _of(self, formula: Expr, counted: Array) -> Dependence:
        """The dependence of a formula that only the `counted` cells bear on."""
        if formula not in self._found:
            self._found[formula] = self._work_out(formula, counted)
        return self._found[formula]

    @cached_property
    def _found(self) -> dict[Expr, Dependence]:
        return {}

    def _work_out(self, formula: Expr, counted: Array) -> Dependence:
        slopes = np.array([self._slope(formula, cell) for cell in range(len(self.table))])[counted]
        if not np.isfinite(slopes).all():
            slopes = np.zeros_like(slopes)
        weights, squares = self.weights[counted], self.squares[counted]
        return design_effect(
            weights.sum(axis=0),
            slopes @ weights,
            self.times,
            float(squares.sum()),
            float(squares @ slopes**2),
            self._telling(slopes, counted),
        )

    def _telling(self, slopes: Array, counted: Array) -> int:
        cells = np.flatnonzero(counted)
        return min(self._holding(cells[slopes > 0]), self._holding(cells[slopes < 0]))

    def _holding(self, cells: Array) -> int:
        return int(self.times[self.weights[cells].any(axis=0)].sum())

    def _slope(self, formula: Expr, cell: int) -> float:
        """How far the formula moves for each unit added to a cell. An empty cell has no rows to move it."""
        cells = list(map(Fraction, self.table))
        step = cells[cell] * _NUDGE
        if not step:
            return 0.0
        nudged = [each + step * (place == cell) for place, each in enumerate(cells)]
        before, after = (formula.value(self.table._make(each).values, EXACT) for each in (cells, nudged))
        if isinstance(before, Root) or isinstance(after, Root):  # A root's square moves as it does, exactly.
            before, after = rank(before), rank(after)
        return as_float((after - before) / step)


class GradeInfluence(CellInfluence):
    def in_tests(self) -> Dependence:
        return self.dependence(GRADED["accuracy"])


class PairInfluence(CellInfluence):
    def in_tests(self) -> Dependence:
        return self.dependence(DIFFERENCE)

    def _telling(self, slopes: Array, counted: Array) -> int:
        """The clusters in which the models disagree."""
        return self._holding(np.array([name.startswith("only") for name in self.table._fields]))


class TwoClassInfluence(CellInfluence):
    def dependence(self, metric: Metric) -> Dependence:
        """A figure made from both classes' rates is as uncertain as either, which its own pulls can hide."""
        own = self._of_cells(metric.formula)
        if metric.interval in (PROPORTION, F1.interval):
            return own
        return widest(own, self._of_cells(SENSITIVITY.formula), self._of_cells(SPECIFICITY.formula))

    def in_tests(self) -> Dependence:
        lead = self._of_cells(ACCURACY.formula - BASELINE_ACCURACY.formula)
        return widest(lead, self._of_cells(BALANCED_ACCURACY.formula))

    def _of_cells(self, formula: Expr) -> Dependence:
        return self._of(formula, np.array([cell in formula.leaves for cell in self.table._fields]))
