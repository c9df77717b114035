"""Binomial and hypergeometric tails that stay accurate and quick at counts of 10^15.

Both distributions are products of Poisson masses, one for each cell, as the cells move in step.
Each mass is taken in Loader's saddle-point form ("Fast and accurate computation of binomial
probabilities", 2000), because differences of `lgamma` lose every digit at such sizes.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

# Five-point Gauss–Legendre nodes and weights on [−1, 1].
_NODES = [(0.0, 128 / 225)] + [
    (side * math.sqrt(5 + 2 * sign * math.sqrt(10 / 7)) / 3, (322 - 13 * sign * math.sqrt(70)) / 900)
    for sign in (-1, 1)
    for side in (-1, 1)
]
_SLOW_DECAY = 0.005


def binomial_tail(hits: int, trials: int, chance: Fraction) -> float:
    """P(X ≥ hits)."""
    if hits <= 0 or (chance == 1 and hits <= trials):
        return 1.0
    if hits > trials or chance == 0:
        return 0.0
    return _upper_tail([hits], [trials - hits], hits - trials * chance, -_log_mass(trials, 0))


def hypergeometric_tail(a: int, b: int, c: int, d: int) -> float:
    """P(top left cell ≥ a) among the tables with the margins of [[a, b], [c, d]]."""
    if not a or not d:
        return 1.0
    total = a + b + c + d
    scale = _log_mass(total, 0) - sum(_log_mass(margin, 0) for margin in (a + b, c + d, a + c, b + d))
    return _upper_tail([a, d], [b, c], Fraction(a * d - b * c, total), scale)


def _upper_tail(rising: Sequence[int], falling: Sequence[int], excess: Fraction, scale: float) -> float:
    """The mass from here on, as the `rising` cells go up. They stand `excess` above their means."""
    if excess <= 0:
        other_way = _outward([x + 1 for x in falling], [x - 1 for x in rising], 1 - excess, scale)
        return 1 - other_way
    return _outward(rising, falling, excess, scale)


def _outward(rising: Sequence[int], falling: Sequence[int], excess: Fraction, scale: float) -> float:
    """The same, starting beyond the mean, so that the terms only shrink."""
    cells = [(x, 1, float(x - excess)) for x in rising] + [(x, -1, float(x + excess)) for x in falling]
    start = float(excess)

    def log_term(shift: float) -> float:
        return scale + sum(
            _log_mass(mean, sign * (start + shift), x + sign * shift) for x, sign, mean in cells
        )

    first = log_term(0)
    if first < -800:
        return 0.0
    variance = 1 / sum(1 / mean for _, _, mean in cells)
    decay = start / variance + 1 / math.sqrt(variance)
    if decay < _SLOW_DECAY:
        # Thousands of terms matter, so integrate, with the first Euler–Maclaurin correction.
        total = (1 - math.exp(log_term(-1) - first)) / 24
        for panel in range(60):
            part = sum(w * math.exp(log_term((panel + (1 + x) / 2) / decay - 0.5) - first) for x, w in _NODES)
            total += part / (2 * decay)
            if part < 1e-17:
                break
    else:
        odds = math.prod(mean**sign for _, sign, mean in cells)
        total = term = 1.0
        for shift in range(min(falling)):
            term *= odds
            for up, down in zip(rising, falling, strict=True):
                term *= (down - shift) / (up + shift + 1)
            total += term
            if term < 1e-18:
                break
    return min(1.0, math.exp(first + math.log(total)))


def _log_mass(mean: float, gap: float, x: float | None = None) -> float:
    """The log of the Poisson mass at x = mean + gap. Both are passed, as either can swamp the other."""
    x = mean if x is None else x
    if not x:
        return -mean
    if x < 16:
        return x * math.log(mean) - mean - math.lgamma(x + 1)
    inverse = 1 / (x * x)
    stirling = (
        1 / 12 - (1 / 360 - (1 / 1260 - (1 / 1680 - inverse / 1188) * inverse) * inverse) * inverse
    ) / x
    ratio = gap / (x + mean)
    if abs(ratio) < 0.1:
        deviance = gap * ratio + 2 * x * sum(ratio**power / power for power in range(17, 1, -2))
    else:
        deviance = x * math.log(x / mean) - gap
    return -stirling - deviance - math.log(math.tau * x) / 2
