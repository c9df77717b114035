"""Distances in a table whose classes are in order, one step apart. No k × k array is made.

"No answer" lies as far from a class as any answer could.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from fourfold.tables.classes import ClassTable

_LARGEST_INTEGER = 2**62


def near(table: ClassTable) -> Any:
    """The cases that are at most one step off."""
    is_answered = table.predicted < len(table.names)
    return table.amounts[is_answered & (costs(table, 1) <= 1)].sum().item()


def observed(table: ClassTable, power: int) -> Any:
    return _dot(table.amounts, costs(table, power), table.total * len(table.names) ** power)


def by_chance(table: ClassTable, power: int) -> Any:
    """The cost of pairing every actual label with every prediction."""
    most = table.total**2 * len(table.names) ** power
    return _dot(table.margins[1, :-1], to_predictions(table, power), most)


def costs(table: ClassTable, power: int) -> NDArray[Any]:
    """The distance of each entry, to the `power`."""
    size = len(table.names)
    steps = np.abs(table.actual.astype(np.int64) - table.predicted)
    return np.asarray(np.where(table.predicted == size, _furthest(size)[table.actual], steps) ** power)


def to_predictions(table: ClassTable, power: int) -> NDArray[Any]:
    """For each class, what it would cost against all the predictions."""
    size = len(table.names)
    said = _wide(table.margins[2], table.total * size ** (power + 1))
    unanswered: NDArray[Any] = said[-1:] * _furthest(size) ** power
    return np.asarray(_to_all(said[:-1], power) + unanswered)


def to_actuals(table: ClassTable, power: int) -> NDArray[np.float64]:
    """For each column, what it would cost against all the actual labels."""
    support = table.margins[1, :-1].astype(float)
    return np.append(_to_all(support, power), support @ _furthest(len(support)) ** power)


def _furthest(size: int) -> NDArray[np.int64]:
    places = np.arange(size)
    return np.maximum(places, places[::-1])


def _to_all(amounts: NDArray[Any], power: int) -> NDArray[Any]:
    """Σ amounts[j] × |i − j| ** power, for each place i."""
    return np.asarray(_to_earlier(amounts, power) + _to_earlier(amounts[::-1], power)[::-1])


def _to_earlier(amounts: NDArray[Any], power: int) -> NDArray[Any]:
    """A second running total counts each earlier amount d times, and a third d(d + 1)/2 times."""
    linear = np.cumsum(np.cumsum(np.concatenate([amounts[:1] * 0, amounts[:-1]])))
    return linear if power == 1 else 2 * np.cumsum(linear) - linear


def _dot(amounts: NDArray[Any], factors: NDArray[Any], most: float) -> Any:
    total = _wide(amounts, most) @ _wide(factors, most)
    return total.item() if isinstance(total, np.generic) else total


def _wide(amounts: NDArray[Any], most: float) -> NDArray[Any]:
    """Counts as Python's integers, if a sum of up to `most` would overflow NumPy's."""
    return amounts.astype(object) if amounts.dtype.kind == "i" and most >= _LARGEST_INTEGER else amounts
