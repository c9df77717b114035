"""The kinds of number that a formula can be worked out in."""

import math
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from fourfold.formula.tree import Arithmetic
from fourfold.numbers.exact import as_float, divide, root

OPERATORS: Arithmetic = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "abs": abs,
    "max": max,
    "min": min,
    "number": lambda number: number,
}


def _saturating(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Python refuses to mix a float with an exact number beyond a float's range. That counts as infinite."""

    def apply(left: Any, right: Any) -> Any:
        try:
            return operation(left, right)
        except OverflowError:
            return operation(as_float(left), as_float(right))

    return apply


EXACT: Arithmetic = {
    **OPERATORS,
    **{sign: _saturating(OPERATORS[sign]) for sign in "+-*"},
    "/": divide,
    "sqrt": root,
}

FLOATS: Arithmetic = {
    **OPERATORS,
    "/": lambda top, bottom: top / bottom if bottom else top * math.inf,
    "sqrt": lambda value: value**0.5,
    "number": float,
}


@cache
def arrays() -> Arithmetic:
    """NumPy arrays of floats: one value for each class, reading or threshold."""
    import numpy as np

    quiet_divide = np.errstate(all="ignore")(lambda top, bottom: np.true_divide(top, bottom))
    return {**FLOATS, "/": quiet_divide, "max": np.maximum, "min": np.minimum}
