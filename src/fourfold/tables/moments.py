"""Sums of powers of the error and the true value, each taken from a centre.

A centre near the mean keeps the digits of readings near 10^9 that differ by 1. The numbers may be whole,
fractions, floats, arrays with a value for each key, or a frame's expressions.
"""

from collections.abc import Mapping
from math import comb
from typing import Any, TypeAlias

Sums: TypeAlias = Mapping[str, Any]
Powers: TypeAlias = tuple[int, int]

MOMENTS: Mapping[Powers, str] = {
    (of_error, of_true): "e" * of_error + "t" * of_true or "n"
    for of_error in range(5)
    for of_true in range(5 - of_error)
}
"""The name of each sum: "eet" is Σ(error − its centre)² × (true − its centre), and "n" is the count."""

CENTRES = {"e": "centre_error", "t": "centre_true"}


def moment_factors(error: Any, true: Any, degree: int = 4) -> dict[str, tuple[Any, ...]]:
    """What a reading adds to each sum, as one factor or two. Its values are taken from their centres."""
    factors: dict[str, tuple[Any, ...]] = {"e": (error,), "t": (true,)}
    if degree == 2:
        return {**factors, "ee": (error, error), "et": (error, true), "tt": (true, true)}
    low = {"e": error, "t": true, "ee": error * error, "et": error * true, "tt": true * true}
    for name in MOMENTS.values():
        if len(name) == 2:
            factors[name] = (low[name[0]], low[name[1]])
        elif len(name) > 2:
            factors[name] = (low[name[:2]], low[name[2:]])
    return factors


def shifted(sums: Sums, error_step: Any, true_step: Any) -> dict[str, Any]:
    """The sums once each centre has moved up by its step, by the binomial theorem."""
    moved = dict(sums)
    for letter, step in (("e", error_step), ("t", true_step)):
        before = dict(moved)
        back = [1, -step, step * step, -step * step * step, step * step * step * step]
        for name in filter(before.__contains__, MOMENTS.values()):
            power = name.count(letter)
            for taken in range(1, power + 1):
                lower = before[name.replace(letter, "", taken) or "n"]
                moved[name] = moved[name] + comb(power, taken) * back[taken] * lower
        moved[CENTRES[letter]] = before[CENTRES[letter]] + step
    return moved


def centred(sums: Sums) -> dict[str, Any]:
    """The sums about the means, which become the centres."""
    count = sums["n"] + (sums["n"] == 0)
    return shifted(sums, sums["e"] / count, sums["t"] / count)
