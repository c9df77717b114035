"""A sparse table of any number of classes."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.formula.arithmetic import OPERATORS, arrays
from fourfold.formula.tree import Apply, Expr, Number, Values, as_quotient, has_division
from fourfold.lazy import Lazy
from fourfold.metrics.many_class import LARGEST, SUMS, WEAKEST, WEAKEST_FOUND, ClassSum
from fourfold.metrics.ordered import NEAR, WEIGHTINGS
from fourfold.numbers.exact import Amount
from fourfold.tables import distances
from fourfold.tables.cells import Cells

_EXACT_DENOMINATORS = 200
_TRACE = 1e-10
"""A share of the weight that is too small to survive as a difference of sums."""


@dataclass(frozen=True)
class ClassTable:
    """`amounts[i]` cases have class `actual[i]` and prediction `predicted[i]`. A pair may stand twice.

    A prediction one past the last class is "no answer": a column, but not a class.
    """

    names: Sequence[str]
    actual: NDArray[Any]
    predicted: NDArray[Any]
    amounts: NDArray[Any]

    @staticmethod
    def of_cells(cells: Cells, names: Sequence[str]) -> ClassTable:
        return ClassTable(names, np.array([0, 1, 0, 1]), np.array([0, 0, 1, 1]), np.array(cells))

    @cached_property
    def values(self) -> Values:
        """The value of each symbol in the formulas."""
        return Lazy(_SYMBOLS, self._value_of)

    def _value_of(self, work_out: Callable[[ClassTable], Any]) -> Any:
        return work_out(self)

    @cached_property
    def weakest(self) -> int:
        """The place of the class with the lowest recall."""
        right, support, _ = self.margins
        return int(np.divide(right, support, out=np.full(len(right), np.inf), where=support > 0).argmin())

    @cached_property
    def margins(self) -> NDArray[Any]:
        """Three rows, with a place for each column: the diagonal, the row sums and the column sums."""
        size = len(self.names) + 1
        right = np.flatnonzero(self.actual == self.predicted)
        sums = np.zeros((3, size), self.amounts.dtype)
        np.add.at(sums[0], self.actual[right], self.amounts[right])
        np.add.at(sums[1], self.actual, self.amounts)
        np.add.at(sums[2], self.predicted, self.amounts)
        return sums

    @cached_property
    def total(self) -> Any:
        return self.margins[1].sum().item()

    @cached_property
    def scopes(self) -> dict[str, NDArray[np.bool_]]:
        """Which columns each kind of `ClassSum` runs over."""
        _, support, said = self.margins
        columns = (support > 0) | (said > 0)
        return {
            "actual": support > 0,
            "columns": columns,
            "classes": columns & (np.arange(len(said)) < len(self.names)),
        }

    def against_rest(self, place: int) -> Cells:
        right, support, said = self.margins[:, place].tolist()
        rest = self.total - support - said + right
        if isinstance(rest, float) and rest < _TRACE * self.total:
            rest = self.amounts[(self.actual != place) & (self.predicted != place)].sum().item()
        return Cells(right, said - right, support - right, rest)

    @cached_property
    def sameness(self) -> str | None:
        """Why the actual classes and the predictions cannot be correlated, if they cannot."""
        least = _TRACE * self.total if self.amounts.dtype.kind == "f" else 0
        _, actual, predicted = np.count_nonzero(self.margins > least, axis=1)
        if predicted == 1:
            return "only one class is predicted"
        return "only one class occurs" if actual == 1 else None

    def sum(self, of: ClassSum) -> Amount:
        """Exact for counts, unless the classes have so many sizes that the fraction would be vast."""
        margins = self.margins[:, self.scopes[of.over]]
        zeros = np.zeros(margins.shape[1], int)
        if margins.dtype.kind != "f":
            cells = one_against_rest(*(margins.astype(object) if self.total > 2**30 else margins))
            tops, bottoms = ((side.value(cells, OPERATORS) + zeros).tolist() for side in _over(of.term))
            by_bottom: dict[int, int] = {}
            for top, bottom in zip(tops, bottoms, strict=True):
                if bottom:
                    by_bottom[bottom] = by_bottom.get(bottom, 0) + top
            if len(by_bottom) <= _EXACT_DENOMINATORS:
                common = math.lcm(*by_bottom)
                whole = sum(top * (common // bottom) for bottom, top in by_bottom.items())
                return whole if common == 1 else Fraction(whole, common)
        terms = of.term.value(one_against_rest(*margins.astype(float)), arrays())
        return math.fsum(np.nan_to_num(terms + zeros).tolist())

    def pairs(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """Each non-zero cell once, in order: its actual class, its prediction and its amount."""
        size = len(self.names) + 1
        keys, places = np.unique(self.actual * size + self.predicted, return_inverse=True)
        amounts = np.zeros(len(keys), self.amounts.dtype)
        np.add.at(amounts, places, self.amounts)
        keys = keys[amounts > 0]
        return keys // size, keys % size, amounts[amounts > 0]


_SYMBOLS: dict[str, Callable[[ClassTable], Any]] = {
    **{name: partial(ClassTable.sum, of=each) for name, each in SUMS.items()},
    LARGEST.name: lambda table: table.margins[1].max().item(),
    WEAKEST.name: lambda table: table.margins[1, table.weakest].item(),
    WEAKEST_FOUND.name: lambda table: table.margins[0, table.weakest].item(),
    NEAR.name: distances.near,
    **{each.observed.name: partial(distances.observed, power=each.power) for each in WEIGHTINGS.values()},
    **{each.chance.name: partial(distances.by_chance, power=each.power) for each in WEIGHTINGS.values()},
}


def one_against_rest(right: Any, support: Any, said: Any) -> dict[str, Any]:
    return {"tp": right, "fn": support - right, "fp": said - right}


def _over(term: Expr) -> tuple[Expr, Expr]:
    """A term as one numerator over one denominator."""
    if isinstance(term, Apply) and term.operation == "*" and term.right is not None and has_division(term):
        top, bottom = _over(term.left)
        return top * term.right, bottom
    return as_quotient(term) or (term, Number(1))
