"""The interval of linear and quadratic kappa."""

import math

import numpy as np

from fourfold.inference.proportions import Interval
from fourfold.metrics.ordered import WEIGHTINGS
from fourfold.metrics.record import Metric
from fourfold.tables import distances
from fourfold.tables.classes import ClassTable


def with_pseudo_counts(metric: Metric, table: ClassTable, z: float) -> Interval:
    """Fleiss, Cohen and Everitt's (1969) delta method, on the table with a few cases added."""
    power = WEIGHTINGS[metric.name].power
    padded = _padded(table, z * z / 2)
    total, observed, chance = (
        padded.total,
        distances.observed(padded, power),
        distances.by_chance(padded, power),
    )
    shortfall = total * observed / chance
    # What one more case in each entry would add to the two sides of that quotient.
    to_top = observed + total * distances.costs(padded, power)
    to_bottom = (
        distances.to_predictions(padded, power)[padded.actual]
        + distances.to_actuals(padded, power)[padded.predicted]
    )
    slopes = (to_top - shortfall * to_bottom) / chance
    reach = z * math.sqrt(padded.amounts @ slopes**2)
    return Interval(1 - shortfall - reach, 1 - shortfall + reach, "delta-pseudo-counts")


def _padded(table: ClassTable, added: float) -> ClassTable:
    """`added` cases are shared along each diagonal, since a sample may lack the far errors that cost most."""
    size = len(table.names)
    places = np.arange(size)
    return ClassTable(
        table.names,
        np.concatenate([table.actual, places, places]),
        np.concatenate([table.predicted, places, places[::-1]]),
        np.concatenate([table.amounts, np.full(2 * size, added / size)]),
    )
