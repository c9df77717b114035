"""Intervals for the line of measured on true, and for how closely the readings follow the true values."""

import math
from typing import NamedTuple

from fourfold.inference.proportions import Interval, Withheld
from fourfold.inference.readings import FEW
from fourfold.inference.shape import Influence, Shape
from fourfold.inference.student import t_quantile
from fourfold.metrics.measurement import DEMING, FEW_READINGS
from fourfold.metrics.record import Metric

_TOO_FEW = Withheld("two readings always fit a line")

_UNEVEN_SPREAD = 1.15
"""If the sandwich variance is so many times the usual one, the errors spread more at the ends of the line."""
_UNEVEN_LEVERAGE = 4
"""True values with this kurtosis have a few that lie far from the rest."""


class _Line(NamedTuple):
    """`tilt` is the slope less 1. The line makes its residuals uncorrelated with true + `lean` × error."""

    tilt: float
    lean: float
    is_deming: bool


def slope(metric: Metric, shape: Shape, z: float) -> Interval | Withheld:
    line = _fit(metric, shape)
    return _about(1 + line.tilt, line, shape, z, of_level=0, of_slope=1)


def intercept(metric: Metric, shape: Shape, z: float) -> Interval | Withheld:
    line = _fit(metric, shape)
    value = shape.bias - line.tilt * shape.mean_true
    return _about(value, line, shape, z, of_level=1, of_slope=-shape.mean_true)


def r_squared(metric: Metric, shape: Shape, z: float) -> Interval | Withheld:
    """From the limits of the mean squared error over the variance of the true values."""
    square, spread = shape.bias**2 + shape.variance, shape.means["tt"]
    influence = {
        "ee": 1 / square,
        "e": 2 * shape.bias / square,
        "tt": -1 / spread,
        "n": 1 - shape.variance / square,
    }
    if shape.units < FEW_READINGS:
        return FEW
    reach = shape.dependence(influence).widened(z) * math.sqrt(
        shape.cautious_square(influence) / (shape.n - 2)
    )
    unexplained = square / spread
    return Interval(1 - unexplained * math.exp(reach), 1 - unexplained * math.exp(-reach), "log-ratio")


def concordance(metric: Metric, shape: Shape, z: float) -> Interval | Withheld:
    """On Fisher's scale, Lin's coefficient is half the log of `together` over `apart`."""
    if shape.units < FEW_READINGS:
        return FEW
    ee, et, tt = shape.variance, shape.means["et"], shape.means["tt"]
    apart = shape.bias**2 + ee
    together = apart + 4 * (tt + et)
    if together <= 1e-12 * apart:
        return Withheld("the readings mirror each other")
    of_square, of_product = (1 / together - 1 / apart) / 2, 2 / together
    influence = {
        "ee": of_square,
        "e": 2 * shape.bias * of_square,
        "et": of_product,
        "tt": of_product,
        "n": -of_square * ee - of_product * (et + tt),
    }
    # Lin's variance is that of the influence when both methods' readings are bell-shaped.
    lin = influence["e"] ** 2 * ee + 2 * of_square**2 * ee**2
    lin += 4 * of_square * of_product * et * (ee + et)
    lin += of_product**2 * (ee * tt + et**2 + 4 * et * tt + 2 * tt**2)
    heavy = lin + (of_square * ee) ** 2 * shape.excess_kurtosis
    quantile = shape.dependence(influence).widened(z) if shape.is_clustered else z
    reach = quantile * math.sqrt(max(heavy, shape.mean_square(influence)) / (shape.n - 2))
    middle = math.log(together / apart) / 2
    return Interval(math.tanh(middle - reach), math.tanh(middle + reach), "lin")


def _fit(metric: Metric, shape: Shape) -> _Line:
    ee, et, tt = shape.variance, shape.means["et"], shape.means["tt"]
    if metric.interval is None or metric.interval.description != DEMING:
        return _Line(et / tt, 0.0, is_deming=False)
    gap, product = ee + 2 * et, tt + et
    rise = math.tan(math.atan2(2 * product, -gap) / 2)
    return _Line(rise - 1, abs(rise) / (1 + abs(rise)), is_deming=True)


def _about(
    value: float, line: _Line, shape: Shape, z: float, of_level: float, of_slope: float
) -> Interval | Withheld:
    """The interval of so much of the line's level at the mean, plus so much of its slope."""
    if shape.n < 3:
        return _TOO_FEW
    ee, et, tt = shape.variance, shape.means["et"], shape.means["tt"]
    tilt, lean = line.tilt, line.lean
    if line.is_deming and not _are_closely_related(shape, z):
        return Withheld("the methods are too loosely related")
    weight = of_slope / (tt + lean * et)
    residual = max(ee - 2 * tilt * et + tilt * tilt * tt, 0)
    usual = residual * (of_level**2 + weight**2 * (tt + 2 * lean * et + lean * lean * ee))
    influence: Influence = {
        "e": of_level,
        "t": -of_level * tilt,
        "ee": weight * lean,
        "et": weight * (1 - tilt * lean),
        "tt": -weight * tilt,
    }
    effect, freedom = shape.dependence(influence)
    variance, freedom = usual, min(freedom, shape.units - 2)
    if line.is_deming:
        # Both methods' errors steer this line, so its usual variance is itself less sure.
        variance *= 1 + 1 / shape.units
    method = "deming" if line.is_deming else "least-squares"
    sandwich, kurtosis = shape.mean_square(influence), shape.means["tttt"] / tt**2
    is_uneven = sandwich > _UNEVEN_SPREAD * usual or kurtosis > _UNEVEN_LEVERAGE
    if (is_uneven or shape.is_clustered) and residual > 1e-10 * ee:
        # The few readings that steer the line hide their own errors from it, and leave little freedom.
        leverage = kurtosis / shape.units
        variance = max(variance, sandwich * (1 + 3 * leverage) ** 2)
        freedom, method = min(freedom, max(round(1.5 / leverage), 2)), f"{method}-sandwich"
    reach = t_quantile(z, freedom) * math.sqrt(variance * effect / (shape.n - 2))
    return Interval(value - reach, value + reach, method)


def _are_closely_related(shape: Shape, z: float) -> bool:
    """Whether the correlation is above 0 by twice the margin that chance allows."""
    ee, et, tt = shape.variance, shape.means["et"], shape.means["tt"]
    explained, unexplained = (tt + et) ** 2, tt * ee - et * et
    return tt + et > 0 and explained * (shape.units - 2) > 4 * z * z * unexplained
