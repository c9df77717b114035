"""The chi-square distribution's quantiles, without SciPy."""

import math
from functools import lru_cache

from fourfold.inference.roots import crossing
from fourfold.inference.student import normal_tail

_NEARLY_NORMAL = 2000
"""Past so many degrees of freedom, Wilson and Hilferty's cube is exact to five digits."""


@lru_cache(maxsize=8192)
def chi_square_quantile(z: float, freedom: float) -> float:
    """The value that has the same tails as the normal quantile z, which may be negative."""
    spread = 2 / (9 * freedom)
    cube = freedom * max(1 - spread + z * math.sqrt(spread), 0.05) ** 3
    if freedom > _NEARLY_NORMAL:
        return cube
    target = math.log(normal_tail(abs(z)))

    def excess(log_value: float) -> float:
        below, above = _gamma_tails(freedom / 2, math.exp(log_value) / 2)
        if z < 0:
            return math.log(max(below, 1e-300)) - target
        return target - math.log(max(above, 1e-300))

    return math.exp(crossing(excess, math.log(cube), 0.01))


def _gamma_tails(shape: float, x: float) -> tuple[float, float]:
    """The shares of a gamma distribution below x and above it. The smaller keeps its digits."""
    front = math.exp(shape * math.log(x) - x - math.lgamma(shape))
    if x < shape + 1:
        # The series of DLMF 8.7.1.
        term = total = 1 / shape
        step = 0
        while term > total * 1e-16:
            step += 1
            term *= x / (shape + step)
            total += term
        return front * total, 1 - front * total
    # Legendre's continued fraction, by Lentz's method.
    value = upper = x + 1 - shape
    lower = 0.0
    for step in range(1, 10_000):
        top, bottom = step * (shape - step), x + 2 * step + 1 - shape
        lower = 1 / (bottom + top * lower)
        upper = bottom + top / upper
        value *= upper * lower
        if abs(upper * lower - 1) < 1e-15:
            break
    return 1 - front / value, front / value
