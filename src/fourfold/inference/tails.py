"""Binomial and hypergeometric tails that stay accurate and quick at counts of 10^15.

Both distributions are products of Poisson masses, one for each cell, as the cells move in step.
Each mass is taken in Loader's saddle-point form ("Fast and accurate computation of binomial
probabilities", 2000), because differences of `lgamma` lose every digit at such sizes.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

# Five-point Gauss–Legendre nodes and weights on [−1, 1].
_NODES = [(0.0, 128 / 225)] + [
    (side * math.sqrt(5 + 2 * sign * math.sqrt(10 / 7)) / 3, (322 - 13 * sign * math.sqrt(70)) / 900)
    for sign in (-1, 1)
    for side in (-1, 1)
]
_SLOW_DECAY = 0.005


def binomial_tail(hits: int, trials: int, chance: Fraction) -> float:
    """P(X ≥ hits)."""
    return _binomial_tail(hits, trials, *chance.as_integer_ratio())


@lru_cache(maxsize=4096)
def _binomial_tail(hits: int, trials: int, ways: int, out_of: int) -> float:
    if hits <= 0 or (ways == out_of and hits <= trials):
        return 1.0
    if hits > trials or not ways:
        return 0.0
    return _upper_tail([hits], [trials - hits], hits * out_of - trials * ways, out_of, -_log_peak(trials))


@lru_cache(maxsize=4096)
def hypergeometric_tail(a: int, b: int, c: int, d: int) -> float:
    """P(top left cell ≥ a) among the tables with the margins of [[a, b], [c, d]]."""
    if not a or not d:
        return 1.0
    total = a + b + c + d
    scale = _log_peak(total) - sum(map(_log_peak, (a + b, c + d, a + c, b + d)))
    return _upper_tail([a, d], [b, c], a * d - b * c, total, scale)


def _upper_tail(
    rising: Sequence[int], falling: Sequence[int], excess: int, parts: int, scale: float
) -> float:
    """The mass from here on, as the `rising` cells go up. They stand `excess / parts` above their means."""
    if excess <= 0:
        return 1 - _outward([x + 1 for x in falling], [x - 1 for x in rising], parts - excess, parts, scale)
    return _outward(rising, falling, excess, parts, scale)


def _outward(rising: Sequence[int], falling: Sequence[int], excess: int, parts: int, scale: float) -> float:
    """The same, starting beyond the mean, so that the terms only shrink."""
    cells = [
        (x, sign, (x * parts - sign * excess) / parts)
        for sign, side in ((1, rising), (-1, falling))
        for x in side
    ]
    start = excess / parts

    def log_term(shift: float) -> float:
        total = scale
        for x, sign, mean in cells:
            total += _log_mass(mean, sign * (start + shift), x + sign * shift)
        return total

    first = log_term(0)
    if first < -800:
        return 0.0
    precision, odds = 0.0, 1.0
    for _, sign, mean in cells:
        precision += 1 / mean
        odds *= mean**sign
    decay = start * precision + math.sqrt(precision)
    if decay < _SLOW_DECAY:
        total = _integrated(lambda shift: math.exp(log_term(shift) - first), decay)
    else:
        total = _summed(list(zip(rising, falling, strict=True)), odds, min(falling))
    return min(1.0, math.exp(first + math.log(total)))


def _summed(pairs: Sequence[tuple[int, int]], odds: float, most: int) -> float:
    """The terms over the first of them, as each pair of cells moves up and down by `most` at most."""
    total = term = 1.0
    for shift in range(most):
        term *= odds
        for up, down in pairs:
            term *= (down - shift) / (up + shift + 1)
        total += term
        if term < 1e-18:
            break
    return total


def _integrated(term: Callable[[float], float], decay: float) -> float:
    """The same when thousands of terms matter, with the first Euler–Maclaurin correction."""
    total = (1 - term(-1)) / 24
    for panel in range(60):
        part = sum(weight * term((panel + (1 + x) / 2) / decay - 0.5) for x, weight in _NODES)
        total += part / (2 * decay)
        if part < 1e-17:
            break
    return total


def _log_mass(mean: float, gap: float, x: float) -> float:
    """The log of the Poisson mass at x = mean + gap. Both are passed, as either can swamp the other."""
    if not x:
        return -mean
    ratio = gap / (x + mean)
    if -0.1 < ratio < 0.1:
        deviance = gap * ratio + 2 * x * sum(ratio**power / power for power in range(17, 1, -2))
    else:
        deviance = x * math.log(x / mean) - gap
    return _log_peak(x) - deviance


@lru_cache(maxsize=4096)
def _log_peak(x: float) -> float:
    """The log of the Poisson mass at x, when x is the mean."""
    if x < 16:
        return x * math.log(x or 1) - x - math.lgamma(x + 1)
    inverse = 1 / (x * x)
    stirling = (
        1 / 12 - (1 / 360 - (1 / 1260 - (1 / 1680 - inverse / 1188) * inverse) * inverse) * inverse
    ) / x
    return -stirling - math.log(math.tau * x) / 2
