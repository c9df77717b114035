"""The delta method with pseudo-counts, for MCC and kappa with any number of classes."""

import math
from typing import Any

import numpy as np

from fourfold.formula.arithmetic import FLOATS, arrays
from fourfold.inference.proportions import ONE_CLASS, Interval, Withheld, z_score
from fourfold.metrics.many_class import SUMS
from fourfold.metrics.record import Metric
from fourfold.tables.classes import ClassTable, one_against_rest

_STEP = 1e-30
"""f(x + ih) has the derivative times h as its imaginary part, with no rounding to fear."""


def delta_with_pseudo_counts(metric: Metric, table: ClassTable, z: float) -> Interval | Withheld:
    """f(M) ± z√(Σ M·(∂f/∂M)²), where M adds 2/k to each diagonal cell and 2/(k(k − 1)) to the others.

    Those are for 95%. They grow with z², as Agresti and Coull's do.
    A cell acts on f only through its row sum, its column sum and the diagonal, so no k × k array is needed.
    """
    is_class = table.scopes["classes"]
    k = int(is_class.sum())
    if table.scopes["actual"].sum() < 2:
        return ONE_CLASS
    added = 2 * (z / z_score(0.95)) ** 2
    on, off = added / k, added / (k * (k - 1))
    margins = table.margins + np.outer([on, 2 * on, 2 * on], is_class)

    sums, slopes = class_slopes(metric, table, margins)
    (d, a, b), (diagonal, rows, columns) = slopes, margins
    both = np.sum(table.amounts * a[table.actual] * b[table.predicted])
    both += off * a[is_class].sum() * b[is_class].sum() + (on - off) * np.sum((a * b)[is_class])
    variance = np.sum(rows * a * a + columns * b * b + diagonal * d * (d + 2 * a + 2 * b)) + 2 * both
    centre, reach = metric.formula.value(sums, FLOATS), z * math.sqrt(max(variance, 0))
    return Interval(centre - reach, centre + reach, "delta-pseudo-counts")


@np.errstate(all="ignore")
def class_slopes(metric: Metric, table: ClassTable, margins: Any) -> tuple[dict[str, float], Any]:
    """The formula's sums at these margins, and its slope along each of the margins."""
    # Along the middle axis, each of the three margins takes the step in turn.
    cells = one_against_rest(*(margins[:, None] + _STEP * 1j * np.eye(3)[:, :, None]))
    arithmetic = {**FLOATS, "/": arrays()["/"]}
    terms = {
        name: np.where(
            table.scopes[SUMS[name].over], SUMS[name].term.value(cells, arithmetic), np.zeros((3, 1))
        )
        for name in sorted(metric.formula.leaves)
    }
    sums = {name: each[0].real.sum().item() for name, each in terms.items()}
    slopes = np.zeros_like(margins)
    for name, value in sums.items():
        outer = metric.formula.value({**sums, name: value + _STEP * 1j}, FLOATS).imag / _STEP
        slopes += outer * terms[name].imag / _STEP
    return sums, slopes
