"""The figures of many two-class tables, worked as arrays. Each is the figure that its table gives alone."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from fourfold.data.coded import Array
from fourfold.formula.algebra import Quotient
from fourfold.formula.arithmetic import OPERATORS
from fourfold.formula.tree import Arithmetic
from fourfold.inference.designs import Independent
from fourfold.inference.proportions import Interval, z_score
from fourfold.inference.two_class import lacks_a_class
from fourfold.metrics.record import Metric
from fourfold.options import Options
from fourfold.summaries.figure import KEYS, FigureColumns
from fourfold.summaries.two_class import TwoClass
from fourfold.tables.cells import Cells

_FRACTIONS: Arithmetic = {
    **OPERATORS,
    "max": lambda first, second: first.combined(np.maximum, second),
    "sqrt": lambda square: Quotient(square.top, square.bottom, 1),
    "number": lambda number: Quotient(*number.as_integer_ratio()),
}
"""Arrays of Python's own integers, which cannot overflow, over others."""


def figures_of_tables(tables: Array, options: Options) -> dict[str, FigureColumns]:
    """Every metric, for independent cases without costs. Each row of `tables` holds the four cells of one."""
    distinct, places = np.unique(tables, axis=0, return_inverse=True)
    cells = Cells(*distinct.T)

    def alone(place: int) -> TwoClass:
        return TwoClass(options, Independent(Cells(*distinct[place].tolist())))

    figures: dict[str, FigureColumns] = {}
    for name, metric in alone(0).catalogue.items():
        columns = _figures(metric, cells, options, alone)
        figures[name] = {key: column[places.ravel()].tolist() for key, column in columns.items()}
    return figures


@np.errstate(all="ignore")
def _figures(
    metric: Metric, cells: Cells, options: Options, alone: Callable[[int], TwoClass]
) -> dict[str, Array]:
    values, fractions = _exact_values(metric, cells)
    figure = {**dict.fromkeys(KEYS), "value": values, "fraction": fractions}
    found = Independent(cells).interval(metric, z_score(options.confidence), exact=False)
    if isinstance(found, Interval):
        low, high = found.around(values, metric.range)
        figure.update(low=low, high=high, method=found.method)
    columns = {key: np.full(len(values), each, object) for key, each in figure.items()}
    # A table by itself says why its figure is undefined or infinite, or why it has no interval.
    for place in np.flatnonzero(np.isnan(values) | lacks_a_class(cells)).tolist():
        for key, each in alone(place).estimate(metric).to_dict().items():
            columns[key][place] = each
    return columns


def _exact_values(metric: Metric, cells: Any) -> tuple[Array, Array]:
    """The values, and the text of those that are fractions. A division by 0 gives NaN."""
    given = {name: Quotient(cell.astype(object), 1) for name, cell in cells.values.items()}
    quotient = metric.formula.value(given, _FRACTIONS)
    tops, bottoms = quotient.top, np.where(quotient.bottom == 0, 1, quotient.bottom)
    is_fraction, roots = np.ones(len(tops), bool), np.nan
    if quotient.sign is not None:
        signs, squares = np.sign(quotient.sign), tops * bottoms
        roots = signs.astype(float) * np.sqrt((tops / bottoms).astype(float))
        # √(t/b) is √(tb)/b, which is a fraction if tb is a square.
        tops = signs * np.frompyfunc(math.isqrt, 1, 1)(squares)
        is_fraction = tops * tops == squares
    values = np.where(is_fraction, (tops / bottoms).astype(float), roots)
    fractions = np.full(len(tops), None)
    fractions[is_fraction] = list(map(_fraction_text, tops[is_fraction], bottoms[is_fraction]))
    return np.where(quotient.bottom == 0, np.nan, values), fractions


def _fraction_text(top: int, bottom: int) -> str:
    """As a `Fraction` prints, in a fifth of the time."""
    common = math.gcd(top, bottom)
    return str(top // common) if bottom == common else f"{top // common}/{bottom // common}"
