"""Student's t distribution, without SciPy."""

import math
from functools import lru_cache
from statistics import NormalDist

from fourfold.inference.roots import crossing

_NEARLY_NORMAL = 1e5
"""Past so many degrees of freedom, a normal transform of t is exact to ten digits."""


def t_tail(t: float, freedom: float) -> float:
    """P(T ≥ t)."""
    if t < 0:
        return 1 - t_tail(-t, freedom)
    if t == 0:
        return 0.5
    if t * t == math.inf:
        return 0.0
    if freedom > _NEARLY_NORMAL:
        z = math.sqrt((freedom - 0.5) * math.log1p(t * t / freedom))
        return normal_tail(z)
    return beta_share(freedom / 2, 0.5, freedom / (freedom + t * t), t * t / (freedom + t * t)) / 2


@lru_cache(maxsize=4096)
def t_quantile(z: float, freedom: float) -> float:
    """The t that has the same tail as the normal quantile z, which is above 0."""
    if freedom > _NEARLY_NORMAL:
        return math.sqrt(freedom * math.expm1(z * z / (freedom - 0.5)))
    target = math.log(normal_tail(z))

    def excess(log_t: float) -> float:
        return target - math.log(max(t_tail(math.exp(log_t), freedom), 1e-300))

    return math.exp(crossing(excess, math.log(z + (z**3 + z) / (4 * freedom)), 0.1))


def normal_tail(z: float) -> float:
    return math.erfc(z / math.sqrt(2)) / 2


def normal_score(tail: float) -> float:
    """The z above which the normal distribution has this tail, which lies between 0 and 1."""
    return -NormalDist().inv_cdf(tail)


def beta_share(a: float, b: float, x: float, rest: float) -> float:
    """The regularised incomplete beta function at x. `rest` is 1 − x, passed so as to keep its digits."""
    if not x or not rest:
        return 1.0 if x else 0.0
    if x > (a + 1) / (a + b + 2):
        return 1 - beta_share(b, a, rest, x)
    log_front = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b) + a * math.log(x) + b * math.log(rest)
    # The continued fraction of DLMF 8.17.22, by Lentz's method.
    value, upper, lower = 1.0, 1.0, 0.0
    for step in range(1, 10_000):
        m = step // 2
        top = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = top * x / ((a + step - 1) * (a + step))
        lower = 1 / (1 + term * lower or 1e-300)
        upper = 1 + term / upper or 1e-300
        value *= upper * lower
        if abs(upper * lower - 1) < 1e-15:
            break
    return math.exp(log_front) / (a * value)
