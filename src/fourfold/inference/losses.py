"""The interval of a mean loss: the Brier score, or log loss."""

import math

from fourfold.inference.proportions import Interval, Withheld
from fourfold.metrics.probabilities import BRIER
from fourfold.metrics.record import Metric
from fourfold.tables.forecasts import Forecasts, brier_scale

_FEWEST_CASES = 20


def mean_loss(metric: Metric, table: Forecasts, z: float) -> Interval | Withheld:
    """Gamma limits, the upper of which allows for an error that the sample lacks (Fay and Feuer, 1997).

    A few confident errors make most of a good model's loss. A sample that happens to miss them has a
    small mean and a small variance too, so the plain ± formula falls short.
    """
    size, means = table.total, table.means
    if metric.name == BRIER.name:
        total, squares = table.sum_of(means.squared_error), table.sum_of(means.squared_error_squared)
        unseen = 2 * brier_scale(table.entries.classes)
    elif table.ruled_out:
        return Withheld("it is infinite")
    elif size < _FEWEST_CASES:
        return Withheld(f"there are under {_FEWEST_CASES} cases")
    else:
        total, squares = table.sum_of(means.loss), table.sum_of(means.loss_squared)
        # A loss has no ceiling. Calibrated probabilities lose ln n about once in n cases.
        unseen = max(math.log(size), squares / total if total else 0)
    variance = max(squares - total * total / size, 0) * size / max(size - 1, 1)
    low = gamma_quantile(total, variance, -z)
    high = gamma_quantile(total + unseen, variance + unseen * unseen, z)
    return Interval(low / size, min(high / size, unseen if metric.name == BRIER.name else math.inf), "gamma")


def gamma_quantile(mean: float, variance: float, z: float) -> float:
    """By Wilson and Hilferty's cube root, at the level that z has in a normal distribution."""
    if mean <= 0:
        return 0.0
    spread = math.sqrt(variance) / mean / 3
    return mean * max(1 - spread * spread + z * spread, 0) ** 3
