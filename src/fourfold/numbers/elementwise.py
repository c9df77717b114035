"""NumPy's functions for plain numbers, so that one piece of code serves one table or an array of them."""

import math
from types import SimpleNamespace
from typing import Any, TypeAlias

Numbers: TypeAlias = Any
"""One number, or an array of them."""

SCALARS = SimpleNamespace(
    abs=abs,
    all=bool,
    sqrt=math.sqrt,
    maximum=max,
    minimum=min,
    where=lambda condition, a, b: a if condition else b,
)


def functions_for(numbers: Numbers) -> Any:
    """NumPy for an array, and otherwise stand-ins that give the same bits without it."""
    return numbers.__array_namespace__() if getattr(numbers, "ndim", 0) else SCALARS
