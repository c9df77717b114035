"""What a metric comes to when one case is left out, for every entry of a table at once."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.formula.arithmetic import arrays
from fourfold.formula.tree import Expr, Values
from fourfold.metrics.many_class import SUMS, ClassSum
from fourfold.tables.cells import Cells
from fourfold.tables.classes import ClassTable, one_against_rest

Array = NDArray[Any]


def of_cells(formula: Expr, cells: Cells, given: Values) -> Array:
    """The value without a case of each cell in turn. `given` has the formula's other symbols."""
    fewer = np.maximum(np.array(cells, float) - np.eye(len(cells)), 0)
    others = {name: float(value) for name, value in given.items()}
    return _worked(formula, {**dict(zip(Cells._fields, fewer.T, strict=True)), **others})


def of_classes(formula: Expr, table: ClassTable) -> Array:
    """The value without a case of each entry."""
    if not formula.leaves <= SUMS.keys():
        return _cell_by_cell(formula, table)
    return _worked(formula, {name: _class_sum(SUMS[name], table) for name in formula.leaves})


def of_auc(positives: Array, negatives: Array) -> tuple[Array, Array]:
    """AUC without a positive at each distinct score, lowest first, and without a negative there."""
    beats = np.cumsum(negatives) - negatives / 2
    beaten_by = positives.sum() - np.cumsum(positives) + positives / 2
    in_order, divide = positives @ beats, arrays()["/"]
    return (
        divide(in_order - beats, (positives.sum() - 1) * negatives.sum()),
        divide(in_order - beaten_by, positives.sum() * (negatives.sum() - 1)),
    )


def of_average_precision(positives: Array, negatives: Array) -> tuple[Array, Array]:
    """The same for average precision. A case changes the precision at its own score and at those below."""
    found, flagged = (np.cumsum(each[::-1])[::-1] for each in (positives, positives + negatives))
    above = positives @ (found / flagged) - np.cumsum(positives * found / flagged)
    others = np.maximum(flagged - 1, 1)
    less_a_positive, less_a_negative = (found - 1) / others, found / others
    divide = arrays()["/"]
    return (
        divide(above + np.cumsum(positives * less_a_positive) - less_a_positive, positives.sum() - 1),
        divide(above + np.cumsum(positives * less_a_negative), positives.sum()),
    )


def _worked(formula: Expr, values: Mapping[str, Any]) -> Array:
    with np.errstate(all="ignore"):
        return np.asarray(formula.value(values, arrays()), float)


def _cell_by_cell(formula: Expr, table: ClassTable) -> Array:
    """The slow way, for a formula that is not made of sums over the classes."""
    size = len(table.names) + 1
    cells, places = np.unique(table.actual * size + table.predicted, return_inverse=True)
    actual, predicted, amounts = cells // size, cells % size, np.bincount(places, table.amounts)
    values = []
    for cell in cells:
        fewer = ClassTable(table.names, actual, predicted, amounts - (cells == cell))
        values.append(_worked(formula, fewer.values))
    return np.array(values)[places]


def _class_sum(total: ClassSum, table: ClassTable) -> Array:
    """A case changes the terms of two classes at most: its own, and the one that was predicted."""
    right, support, said = table.margins.astype(float)
    terms = _terms(total, right, support, said)
    if_right = _terms(total, right - 1, support - 1, said - 1) - terms
    if_missed = _terms(total, right, support - 1, said) - terms
    if_mistaken_for = _terms(total, right, support, said - 1) - terms
    actual, predicted = table.actual, table.predicted
    changes = np.where(actual == predicted, if_right[actual], if_missed[actual] + if_mistaken_for[predicted])
    return np.asarray(terms.sum() + changes)


def _terms(total: ClassSum, right: Array, support: Array, said: Array) -> Array:
    """Each column's term, or 0 where it is undefined or the sum does not run over that column."""
    is_summed = support > 0
    if total.over != "actual":
        is_summed |= said > 0
    if total.over == "classes":
        is_summed[-1] = False  # This column is "no answer".
    terms = _worked(total.term, one_against_rest(right, support, said))
    return np.where(is_summed & np.isfinite(terms), terms, 0)
