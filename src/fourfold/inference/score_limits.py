"""Score limits for a ratio of rates and for an odds ratio. The counts are floats, or arrays of them.

Under either test, the table that best fits a given ratio is the one seen with some cases shifted between
its cells. So a limit is the ratio at the shift where Pearson's statistic reaches z².
"""

import math
from collections.abc import Sequence
from functools import reduce

from fourfold.inference.proportions import Limits
from fourfold.numbers.elementwise import Numbers, functions_for

_NEWTON_STEPS = 7
"""The statistic is convex, and starts within a factor of 4 of its goal, so these leave only rounding."""

_TRACE = 1e-100
"""Stands for an empty cell where it divides."""


def koopman(a: Numbers, m: Numbers, b: Numbers, n: Numbers, z: float) -> Limits:
    """Koopman's limits for the ratio of the rates a/m and b/n."""
    return _lowest_rate_ratio(a, m, b, n, z), _inverse(_lowest_rate_ratio(b, n, a, m, z))


def cornfield(tp: Numbers, fp: Numbers, fn: Numbers, tn: Numbers, z: float) -> Limits:
    """Cornfield's limits for the odds ratio."""
    return _lowest_odds_ratio(tp, fp, fn, tn, z), _inverse(_lowest_odds_ratio(fp, tp, tn, fn, z))


def _lowest_rate_ratio(a: Numbers, m: Numbers, b: Numbers, n: Numbers, z: float) -> Numbers:
    xp, b_misses = functions_for(a), (n - b) / n
    shift, (fewer, more) = _shifted([a, b], [(m - a) / m, b_misses], falling=1, z=z)
    # A rate of 1 stays 1 as its cases leave. Once all have left, it alone takes up the rest of z².
    spare = xp.maximum(z * z / m - m * b_misses / (b + m), 0)
    rate = xp.where(a < m, fewer / (m - a + fewer), 1 / (1 + spare))
    return xp.where(a > 0, rate * (n + shift) / more, 0.0)


def _lowest_odds_ratio(tp: Numbers, fp: Numbers, fn: Numbers, tn: Numbers, z: float) -> Numbers:
    _, (a, d, b, c) = _shifted([tp, tn, fp, fn], [1.0] * 4, falling=2, z=z)
    return functions_for(tp).where(tp * tn > 0, a * d / (b * c), 0.0)


def _shifted(
    cells: Sequence[Numbers], weights: Sequence[Numbers], falling: int, z: float
) -> tuple[Numbers, list[Numbers]]:
    """The shift at which Σ weight × shift² / cell is z², and the cells there. The first `falling` lose it.

    Each cell is moved by itself, since one near 0 would lose its digits as a difference.
    """
    xp, goal = functions_for(cells[0]), z * z
    signs = [-1 if place < falling else 1 for place in range(len(cells))]

    def reach_alone(cell: Numbers, weight: Numbers, sign: int) -> Numbers:
        stretch = 1 + xp.sqrt(1 + 4 * weight * cell / goal)
        return 2 * cell / stretch if sign < 0 else goal * stretch / (2 * weight + _TRACE)

    shift = reduce(xp.minimum, map(reach_alone, cells, weights, signs))
    moved = [
        xp.maximum(cell + sign * shift, weight * shift * shift / goal) + _TRACE
        for cell, weight, sign in zip(cells, weights, signs, strict=True)
    ]
    for _ in range(_NEWTON_STEPS):
        statistic, slope = 0.0, _TRACE
        for cell, weight, sign in zip(moved, weights, signs, strict=True):
            ratio = shift / cell
            statistic = statistic + weight * ratio * shift
            slope = slope + weight * ratio * (2 - sign * ratio)
        step = xp.maximum(statistic - goal, 0) / slope
        shift = shift - step
        moved = [cell - sign * step for cell, sign in zip(moved, signs, strict=True)]
    return shift, moved


def _inverse(ratio: Numbers) -> Numbers:
    return functions_for(ratio).where(ratio > 0, 1 / (ratio + (ratio == 0)), math.inf)
