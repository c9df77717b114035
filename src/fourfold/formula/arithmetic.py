"""The kinds of number that a formula can be worked out in."""

import math
import operator
from functools import cache

from fourfold.formula.tree import Arithmetic
from fourfold.numbers.exact import divide, root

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


EXACT: Arithmetic = {**OPERATORS, "/": divide, "sqrt": root}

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
