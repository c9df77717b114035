"""Intervals for the bias, the spread and the size of the errors. Each takes the metric, a `Shape`, and z."""

import math

from fourfold.inference.chi_square import chi_square_quantile
from fourfold.inference.dependence import Dependence
from fourfold.inference.proportions import Interval, Limits, Withheld, joint_reach
from fourfold.inference.shape import Influence, Shape
from fourfold.inference.student import t_quantile
from fourfold.metrics.measurement import AGREEMENT_Z, FEW_READINGS
from fourfold.metrics.record import Metric

FEW = Withheld(f"under {FEW_READINGS} independent readings")

_MEAN: Influence = {"e": 1.0}
_CHI_SQUARE = "chi-square-adjusted"


def bias(metric: Metric, shape: Shape, z: float) -> Interval:
    reach = _reach_of_mean(shape, z)
    return Interval(shape.bias - reach, shape.bias + reach, "student-t")


def percent_bias(metric: Metric, shape: Shape, z: float) -> Interval:
    return _rescaled(bias(metric, shape, z), 100 / abs(shape.mean_true))


def recovery(metric: Metric, shape: Shape, z: float) -> Interval:
    return _rescaled(bias(metric, shape, z), 100 / shape.mean_true, 100)


def sd(metric: Metric, shape: Shape, z: float) -> Interval:
    low, high = _sd_factors(shape, z, shape.unseen_kurtosis)
    return Interval(shape.sd * low, shape.sd * high, _CHI_SQUARE)


def cv(metric: Metric, shape: Shape, z: float) -> Interval | Withheld:
    """The limits of the SD and of the mean, joined on the log scale by MOVER."""
    mean, reach = abs(shape.mean_true + shape.bias), _reach_of_mean(shape, z)
    if reach >= mean:
        return Withheld("the mean reading may be 0")
    low, high = _sd_factors(shape, z, shape.unseen_kurtosis)
    down = math.hypot(math.log(low), math.log1p(reach / mean))
    up = math.hypot(math.log(high), math.log1p(-reach / mean))
    value = 100 * shape.sd / mean
    return Interval(value * math.exp(-down), value * math.exp(up), _CHI_SQUARE)


def agreement(metric: Metric, shape: Shape, z: float) -> Interval | Withheld:
    """Zou's MOVER. Skew ties the SD to the mean, which widens the limit on the side of the long tail."""
    if shape.units < FEW_READINGS:
        return FEW
    side = 1 if metric.name == "agreement_high" else -1
    margin = float(AGREEMENT_Z) * shape.sd
    low, high = _sd_factors(shape, z, unseen_kurtosis=0)
    tie = min(2.5 * max(side * shape.skewness, 0) / math.sqrt(2 + shape.excess_kurtosis), 1)
    inward = joint_reach(z * _error_of_mean(shape)[0], margin * (1 - low), tie)
    outward = joint_reach(_reach_of_mean(shape, z), margin * (high - 1), tie)
    limit = shape.bias + side * margin
    ends = (limit - side * inward, limit + side * outward)
    return Interval(min(ends), max(ends), "mover-adjusted")


def rmse(metric: Metric, shape: Shape, z: float) -> Interval:
    square = shape.bias**2 + shape.variance
    influence = {"ee": 1.0, "e": 2 * shape.bias, "n": -shape.variance}
    low, high = _mean_factors(
        shape, shape.cautious_square(influence) / square**2, shape.dependence(influence), z
    )
    return Interval(math.sqrt(square * low), math.sqrt(square * high), _CHI_SQUARE)


def absolute_error(metric: Metric, shape: Shape, z: float) -> Interval:
    variance = shape.variance
    if shape.means["over"] and shape.means["under"]:
        variance -= shape.means["absolute"] ** 2 - shape.bias**2
    return _mean_size(shape, "absolute", variance, z)


def percent_error(metric: Metric, shape: Shape, z: float) -> Interval | Withheld:
    """A true value that may come close to 0 can give any percent error, so that its mean has no bound."""
    readings = shape.readings
    if readings.are_replicates:
        return _rescaled(absolute_error(metric, shape, z), 100 / abs(shape.mean_true))
    if readings.sums["least_true"] < 0 < readings.sums["most_true"]:
        return Withheld("the true values cross 0")
    if readings.sums["exceeding"] and readings.has_truths_near_zero:
        return Withheld("some true values are near 0")
    return _mean_size(shape, "percent", shape.means["percent_squared"] - shape.means["percent"] ** 2, z)


def percent_accuracy(metric: Metric, shape: Shape, z: float) -> Interval | Withheld:
    found = percent_error(metric, shape, z)
    return found if isinstance(found, Withheld) else _rescaled(found, -1, 100)


def _rescaled(interval: Interval, factor: float, start: float = 0) -> Interval:
    low, high = sorted(start + factor * end for end in (interval.low, interval.high))
    return Interval(low, high, interval.method)


def _error_of_mean(shape: Shape) -> tuple[float, float]:
    """The bias's standard error, and its degrees of freedom."""
    effect, freedom = shape.dependence(_MEAN)
    return shape.sd * math.sqrt(effect / shape.n), freedom


def _reach_of_mean(shape: Shape, z: float) -> float:
    standard_error, freedom = _error_of_mean(shape)
    return t_quantile(z, freedom) * standard_error


def _sd_factors(shape: Shape, z: float, unseen_kurtosis: float) -> Limits:
    """The limits of the SD, as multiples of it."""
    relative_variance = 2 / (shape.n - 1) + (shape.excess_kurtosis + unseen_kurtosis) / shape.n
    if shape.is_clustered:
        dependence = shape.dependence({"ee": 1.0, "n": -shape.variance})
        relative_variance *= (dependence.widened(z) / z) ** 2
    low, high = _chi_square_factors(shape, relative_variance, z)
    return math.sqrt(low), math.sqrt(high)


def _mean_size(shape: Shape, name: str, variance: float, z: float) -> Interval:
    """Sizes have a long upper tail, which a small sample tends to miss, so the upper limit is widened."""
    mean, variance = shape.means[name], max(variance, 0)
    dependence = shape.dependence({name: 1.0, "n": -mean}, variance)
    relative_variance = variance / mean / mean
    low = _mean_factors(shape, relative_variance, dependence, z)[0]
    high = _mean_factors(shape, relative_variance * (1 + 1.5 / math.sqrt(shape.units)), dependence, z)[1]
    return Interval(mean * low, mean * high, _CHI_SQUARE)


def _mean_factors(shape: Shape, relative_variance: float, dependence: Dependence, z: float) -> Limits:
    """The limits of a mean of positive terms, as multiples of it, given one term's variance over mean².

    They are the outer ones of chi-square's, which allow for skew, and t's, which allow for a rough variance.
    """
    of_mean = relative_variance * dependence.effect / (shape.n - 1)
    low, high = _chi_square_factors(shape, of_mean, z)
    stretch = math.exp(min(t_quantile(z, dependence.freedom) * math.sqrt(of_mean), 100))
    return min(low, 1 / stretch), max(high, stretch)


def _chi_square_factors(shape: Shape, relative_variance: float, z: float) -> Limits:
    """Satterthwaite's limits for an estimate that is spread like a chi-square, as multiples of it."""
    freedom = max(round(2 / max(relative_variance, 1e-40)), min(shape.n - 1, 2))
    return freedom / chi_square_quantile(z, freedom), freedom / chi_square_quantile(-z, freedom)
