"""A series of readings, boiled down to sums that add up."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from types import SimpleNamespace
from typing import Any, TypeAlias, TypeVar

from fourfold.formula.arithmetic import EXACT
from fourfold.metrics.measurement import ERROR
from fourfold.numbers.exact import Amount
from fourfold.numbers.tolerance import Tolerance

EXACT_READINGS = 500
"""Series up to this length are worked in fractions. Longer ones use floats, which are far quicker."""

SAMPLE = 2000
"""How many readings are kept for charts."""


@dataclass(frozen=True)
class Readings:
    """Sums over the readings. They are fractions even when they came from floats, so adding loses nothing."""

    n: int = 0
    sum_error: Fraction = Fraction(0)
    sum_absolute_error: Fraction = Fraction(0)
    sum_squared_error: Fraction = Fraction(0)
    sum_percent_error: Fraction = Fraction(0)
    zero_true: int = 0
    over: int = 0
    under: int = 0
    exceeding: int = 0
    within: int = 0
    missing_true: int = 0
    missing_measured: int = 0
    exact: bool = True
    true_values: frozenset[Fraction] = frozenset()
    """At most two of them: enough to tell whether there is only one."""
    sample: tuple[tuple[Amount, Amount], ...] = ()
    """(measured, true) for every reading, or for an even spread of them in a long series."""

    @staticmethod
    def of(pairs: Sequence[tuple[Fraction, Fraction]], tolerance: Tolerance | None) -> Readings:
        """The exact sums of (measured, true) pairs."""
        errors = [(ERROR.formula.value({"measured": m, "true": t}, EXACT), t) for m, t in pairs]
        terms = [row_terms(error, true) for error, true in errors]
        sums: dict[str, Any] = {name: sum(row[name] for row in terms) for name in (terms[0] if terms else ())}
        return Readings(
            n=len(pairs),
            sum_squared_error=sum((error * error for error, _ in errors), Fraction(0)),
            within=sum(abs(error) <= tolerance.around(true) for error, true in errors) if tolerance else 0,
            true_values=frozenset(sorted({true for _, true in pairs})[:2]),
            sample=tuple(pairs),
            **sums,
        )

    @staticmethod
    def total(parts: Sequence[Readings]) -> Readings:
        n = sum(part.n for part in parts)
        exact = n <= EXACT_READINGS and all(part.exact for part in parts)
        sums: dict[str, Any] = {
            name: sum(getattr(part, name) for part in parts) for name in _SUMS if name != "sum_percent_error"
        }
        # The common denominator of many true values grows without end, so a long series rounds this sum.
        percents = [part.sum_percent_error for part in parts]
        sums["sum_percent_error"] = sum(percents) if exact else Fraction(math.fsum(percents))
        sample = [
            pair
            for part in parts
            for pair in _thinned(part.sample, math.ceil(SAMPLE * part.n / max(n, SAMPLE)))
        ]
        true_values = sorted({value for part in parts for value in part.true_values})[:2]
        return Readings(
            **sums, exact=exact, true_values=frozenset(true_values), sample=tuple(_thinned(sample, SAMPLE))
        )

    @property
    def rows(self) -> int:
        """The readings, and the rows that were left out."""
        return self.n + self.missing_true + self.missing_measured

    def __add__(self, other: Readings) -> Readings:
        return Readings.total([self, other])


ReadingsByLabels: TypeAlias = Mapping[tuple[Any, ...], Readings]
"""The readings of each combination of raw labels, which stand in the order of their roles."""
Key = TypeVar("Key")


def added(parts: Iterable[Mapping[Key, Readings]]) -> dict[Key, Readings]:
    total: dict[Key, Readings] = {}
    for part in parts:
        for key, readings in part.items():
            total[key] = total[key] + readings if key in total else readings
    return total


_SUMS = [field.name for field in fields(Readings) if field.name not in ("exact", "true_values", "sample")]


_SCALARS = SimpleNamespace(abs=abs, where=lambda condition, a, b: a if condition else b)


def row_terms(error: Any, true: Any, xp: Any = _SCALARS) -> dict[str, Any]:
    """What each reading adds to the sums.

    `xp` supplies NumPy's functions, for fractions, arrays or a frame.
    """
    size, scale, is_zero = xp.abs(error), xp.abs(true), true == 0
    return {
        "sum_error": error,
        "sum_absolute_error": size,
        "sum_percent_error": size * xp.where(is_zero, 0, 100) / xp.where(is_zero, 1, scale),
        "zero_true": is_zero,
        "over": error > 0,
        "under": error < 0,
        "exceeding": (size > scale) & (true != 0),
    }


def _thinned(sample: Sequence[tuple[Amount, Amount]], size: int) -> Sequence[tuple[Amount, Amount]]:
    if len(sample) <= size:
        return sample
    return [sample[place * len(sample) // size] for place in range(size)]
