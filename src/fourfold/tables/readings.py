"""A series of readings, boiled down to sums."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

from fourfold.formula.arithmetic import EXACT
from fourfold.metrics.measurement import ERROR
from fourfold.numbers.elementwise import SCALARS
from fourfold.numbers.exact import Amount, as_float
from fourfold.numbers.tolerance import Tolerance
from fourfold.tables.moments import Sums, centred, moment_factors

EXACT_READINGS = 500
"""Series up to this length are worked in fractions. Longer ones use floats, which are far quicker."""

GAPS = ("missing_true", "missing_measured")
ROW_SUMS = ("absolute", "percent", "zero_true", "over", "under", "exceeding", "exceeded_true")

Pair: TypeAlias = tuple[Amount, Amount]
"""A reading and its true value."""

_FLOAT_STEPS = 2**51
"""A float is this many times the size of its last bit or two."""


@dataclass(frozen=True)
class Readings:
    """`sums` holds the moments about the means, the `ROW_SUMS`, the `GAPS` and the range of the true values.

    `sample` has every reading, or an even spread of them in a long series. If the readings are related,
    `clusters` has an array for each sum up to the second degree, with a value for each cluster. A place
    whose "times" is over 1 holds the total of that many readings that have no cluster.
    """

    sums: Sums
    sample: Sequence[Pair] = ()
    clusters: Sums | None = None

    @staticmethod
    def of(pairs: Sequence[tuple[Fraction, Fraction]], tolerance: Tolerance | None) -> Readings:
        """The exact sums."""
        truths = [true for _, true in pairs]
        errors = [ERROR.formula.value({"measured": m, "true": t}, EXACT) for m, t in pairs]
        rows = list(map(row_terms, errors, truths))
        sums: dict[str, Any] = {name: sum(row[name] for row in rows) for name in ROW_SUMS}
        percents = [as_float(row["percent"]) for row in rows]
        sums["percent_squared"] = sum(percent * percent for percent in percents)
        sums["within"] = 0
        if tolerance:
            sums["within"] = sum(abs(e) <= tolerance.around(t) for e, t in zip(errors, truths, strict=True))
        sums.update(least_true=min(truths, default=0), most_true=max(truths, default=0))
        return Readings({**sums, **dict.fromkeys(GAPS, 0), **_exact_moments(errors, truths)}, pairs)

    def count(self, name: str) -> int:
        return int(self.sums[name])

    @cached_property
    def n(self) -> int:
        return self.count("n")

    @property
    def units(self) -> int:
        """How many clusters there are. A reading that has none is one by itself."""
        return self.n if self.clusters is None else int(self.clusters["times"].sum())

    @property
    def gaps(self) -> Mapping[str, int]:
        return {name: self.count(name) for name in GAPS}

    @cached_property
    def are_replicates(self) -> bool:
        """Whether they share one true value."""
        return not self.sums["least_true"] < self.sums["most_true"]

    @property
    def do_errors_vary(self) -> bool:
        """Whether they differ by more than the rounding of floats, as those of x + 0.1 against x do not."""
        sums = self.sums
        size = max(-sums["least_true"], sums["most_true"]) + abs(sums["centre_error"])
        return bool(sums["ee"] > self.n * (size / _FLOAT_STEPS) ** 2)

    @property
    def has_truths_near_zero(self) -> bool:
        """Whether the true values that errors exceed are small beside the others or, if alone, beside 1."""
        sums = self.sums
        exceeded = sums["exceeded_true"] / max(sums["exceeding"], 1)
        if self.are_replicates:
            return bool(exceeded < 1)
        mean_square = sums["centre_true"] ** 2 + sums["tt"] / self.n
        return bool(25 * exceeded**2 < mean_square)


def row_terms(error: Any, true: Any, xp: Any = SCALARS, may_exceed: bool = True) -> dict[str, Any]:
    """What a reading adds to each of the `ROW_SUMS`. `xp` has NumPy's functions, for whatever they are.

    Unless an error `may_exceed` or equal its true value, the sums that count such readings are left out.
    """
    size, scale = xp.abs(error), xp.abs(true)
    terms = {"absolute": size, "over": error > 0, "under": error < 0}
    if not may_exceed:
        return {**terms, "percent": size * 100 / scale}
    is_zero, exceeds = true == 0, (size > scale) & (true != 0)
    return {
        **terms,
        "percent": size * xp.where(is_zero, 0, 100) / xp.where(is_zero, 1, scale),
        "zero_true": is_zero,
        "exceeding": exceeds,
        "exceeded_true": xp.where(exceeds, scale, 0),
    }


def _exact_moments(errors: Sequence[Fraction], truths: Sequence[Fraction]) -> Sums:
    """They are summed in whole numbers of one small unit, which is far quicker than in fractions."""
    unit = math.lcm(*(value.denominator for value in (*errors, *truths)))
    totals = dict.fromkeys(moment_factors(0, 0), 0)
    for pair in zip(errors, truths, strict=True):
        wholes = (value.numerator * (unit // value.denominator) for value in pair)
        for name, factors in moment_factors(*wholes).items():
            totals[name] += math.prod(factors)
    sums = {name: Fraction(total, unit ** len(name)) for name, total in totals.items()}
    return centred({**sums, "n": len(errors), "centre_error": 0, "centre_true": 0})
