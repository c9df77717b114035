"""How clusters bear on a table of any number of classes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fourfold.inference.cell_influence import TwoClassInfluence
from fourfold.inference.clustering import Array, EntryInfluence, Members
from fourfold.inference.dependence import Dependence, widest
from fourfold.inference.pseudo_counts import class_slopes
from fourfold.metrics.many_class import MANY_CLASS, SUMS
from fourfold.metrics.record import PROPORTION, Metric
from fourfold.tables.classes import ClassTable


@dataclass(frozen=True, eq=False)
class ClassInfluence(EntryInfluence):
    table: ClassTable

    @staticmethod
    def of_cells(cells: TwoClassInfluence, names: tuple[str, str]) -> ClassInfluence:
        table = ClassTable.of_cells(cells.table, names)
        cell, cluster = cells.weights.nonzero()
        weights = cells.weights[cell, cluster] * cells.times[cluster]
        squares = weights * cells.squares[cell] / table.amounts[cell]
        entries = ClassTable(names, table.actual[cell], table.predicted[cell], weights)
        return ClassInfluence(Members(cluster, weights, squares, cells.times), entries)

    def dependence(self, metric: Metric) -> Dependence:
        """Any figure is as uncertain as accuracy is. One that is no sum over the classes follows kappa."""
        if metric.formula.leaves <= MANY_CLASS["accuracy"].formula.leaves:
            return self._of_accuracy
        if metric.interval == PROPORTION:
            is_near = np.abs(self.table.actual - self.table.predicted) <= 1
            is_near &= self.table.predicted < len(self.table.names)
            return self.members.dependence(is_near, [is_near, ~is_near])
        if not metric.formula.leaves <= SUMS.keys():
            metric = MANY_CLASS["kappa"]
        return widest(self._of_accuracy, self._of(self._effects(metric)))

    def in_tests(self) -> Dependence:
        is_commonest = self.table.actual == self.table.margins[1].argmax()
        return widest(self._of_accuracy, self._of(self._is_right.astype(float) - is_commonest))

    def against_rest(self, place: int) -> TwoClassInfluence:
        """Only the entries that name the class are looked at, since there may be thousands of classes."""
        entries = np.union1d(*(self._entries_of(place, side) for side in range(2)))
        members = self.members
        is_actual, is_said = (side[entries] == place for side in (self.table.actual, self.table.predicted))
        named = Members(
            members.codes[entries], members.weights[entries], members.squares[entries], members.times
        )
        cells = [is_actual & is_said, ~is_actual & is_said, is_actual & ~is_said]
        weights = [named.by_cluster(named.weights * cell) for cell in cells]
        squares = [named.squares @ cell for cell in cells]
        # What is left of a cluster may be a trace of rounding.
        rest = self._sizes - sum(weights)
        weights.append(np.where(rest > self._sizes * 1e-12, rest, 0))
        squares.append(max(self._squares - sum(squares), 0))
        table = self.table.against_rest(place)
        return TwoClassInfluence(table, np.array(weights), np.array(squares, float), members.times)

    def _of(self, effects: Array) -> Dependence:
        return self.members.dependence(effects, [self._is_right, ~self._is_right])

    def _effects(self, metric: Metric) -> Array:
        _, (on_diagonal, on_row, on_column) = class_slopes(
            metric, self.table, self.table.margins.astype(float)
        )
        actual, predicted = self.table.actual, self.table.predicted
        effects: Array = on_row[actual] + on_column[predicted] + on_diagonal[actual] * self._is_right
        return np.nan_to_num(effects, posinf=0, neginf=0)

    def _entries_of(self, place: int, side: int) -> Array:
        classes, order = self._by_class[side]
        return order[np.searchsorted(classes, place) : np.searchsorted(classes, place, "right")]

    @cached_property
    def _by_class(self) -> list[tuple[Array, Array]]:
        """For the actual classes and the predicted: those in order, and the entries that hold them."""
        sides = self.table.actual, self.table.predicted
        return [(side[order], order) for side, order in zip(sides, map(np.argsort, sides), strict=True)]

    @cached_property
    def _is_right(self) -> Array:
        is_right: Array = self.table.actual == self.table.predicted
        return is_right

    @cached_property
    def _of_accuracy(self) -> Dependence:
        return self._of(self._is_right)

    @cached_property
    def _sizes(self) -> Array:
        return self.members.by_cluster(self.members.weights)

    @cached_property
    def _squares(self) -> float:
        return float(self.members.squares.sum())
