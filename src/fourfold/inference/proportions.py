"""Intervals for one proportion, and for the difference of two paired ones."""

import math
from fractions import Fraction
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

from fourfold.inference.roots import crossing, expit
from fourfold.inference.tails import binomial_tail
from fourfold.numbers.elementwise import Numbers, functions_for

Limits: TypeAlias = tuple[float, float]


class Interval(NamedTuple):
    low: float
    high: float
    method: str

    def around(self, value: Numbers, bounds: Limits) -> Limits:
        """Its ends, stretched to hold the value, and cut to the bounds of its metric."""
        xp, (least, most) = functions_for(value), bounds
        return xp.maximum(xp.minimum(self.low, value), least), xp.minimum(xp.maximum(self.high, value), most)


class Withheld(NamedTuple):
    """Stands in for an interval that would not cover. The `reason` is a clause short enough for a table."""

    reason: str


ONE_CLASS = Withheld("only one class occurs")


@lru_cache(maxsize=32)
def z_score(confidence: float) -> float:
    return -NormalDist().inv_cdf((1 - confidence) / 2)


def wilson(hits: Numbers, trials: Numbers, z: float) -> Limits:
    xp, hits, trials = functions_for(hits), hits * 1.0, trials * 1.0
    reach = z * z / 2 + z * xp.sqrt(xp.maximum(hits * (trials - hits), 0) / trials + z * z / 4)
    high = xp.where(hits >= trials, 1.0, xp.minimum((hits + reach) / (trials + z * z), 1.0))
    # The limits are the roots of a quadratic. Their product gives the low one without cancellation.
    return hits * hits / (trials * (hits + reach)), high


def clopper_pearson(hits: int, trials: int, z: float) -> Limits:
    return expit(_lowest_logit(hits, trials, z)), expit(-_lowest_logit(trials - hits, trials, z))


def weighted_wilson(
    hits: float, trials: float, hit_squares: float, squares: float, z: float, most: float = math.inf
) -> Limits:
    """Wilson on an effective sample size, from the sums of the weights and of their squares.

    `most` caps that size.
    """
    share = min(hits / trials, 1.0)
    size = trials / squares * trials if squares else 1.0  # The squares of minute weights round to 0.
    variance = (hit_squares * (1 - share) ** 2 + (squares - hit_squares) * share**2) / trials / trials
    if variance > 0 and 0 < share < 1:
        size = min(size, share * (1 - share) / variance)
    size = min(size, most)
    return wilson(share * size, size, z)


def newcombe_paired(both: int, only_a: int, only_b: int, neither: int, z: float) -> Limits:
    """Newcombe's square-and-add interval for A − B, with the continuity-corrected correlation."""
    total = both + only_a + only_b + neither
    right_a, right_b = both + only_a, both + only_b
    cross: float = both * neither - only_a * only_b
    if cross > 0:
        cross = max(cross - total / 2, 0)
    margins = right_a * (total - right_a) * right_b * (total - right_b)
    phi = cross / math.sqrt(margins) if margins else 0.0
    (low_a, high_a), (low_b, high_b) = wilson(right_a, total, z), wilson(right_b, total, z)
    a, b = right_a / total, right_b / total
    below, above = joint_reach(a - low_a, high_b - b, -phi), joint_reach(high_a - a, b - low_b, -phi)
    difference = (only_a - only_b) / total
    return difference - below, difference + above


def joint_reach(first: float, second: float, correlation: float) -> float:
    """How far a limit of a sum lies from it, given as much for each of its two terms."""
    return math.sqrt(max(first * first + 2 * correlation * first * second + second * second, 0))


@lru_cache(maxsize=4096)
def _lowest_logit(hits: int, trials: int, z: float) -> float:
    """The logit of the chance at which so many hits are just surprising."""
    if not hits:
        return -math.inf

    def surprise(logit: float) -> float:
        chance = Fraction(expit(logit)) if logit < 0 else 1 - Fraction(expit(-logit))
        # On the normal scale the tail is nearly straight, so the root takes few steps.
        return NormalDist().inv_cdf(min(max(binomial_tail(hits, trials, chance), 1e-300), 1 - 1e-16)) + z

    spread = math.sqrt(1 / hits + 1 / (trials - hits + 1))
    return crossing(surprise, math.log(hits / (trials - hits + 1)) - z * spread, spread / 4)
