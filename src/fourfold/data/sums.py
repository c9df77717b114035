"""What one case adds to each sum of a tally. NumPy, DuckDB and lazy frames all work these same formulas."""

from collections.abc import Mapping
from typing import Any

from fourfold.data.roles import WEIGHT, Role
from fourfold.formula.tree import Arithmetic, Symbol

_WEIGHT = Symbol(WEIGHT.key, "weight")

CASES = "cases"
"""The sum that every case adds 1 to."""
WEIGHTS, SQUARES = "weights", "squares"
_TERMS = {WEIGHTS: _WEIGHT, SQUARES: _WEIGHT * _WEIGHT}


def case_terms(numbers: Mapping[Role, Any], arithmetic: Arithmetic) -> dict[str, Any]:
    """The term of each sum that these columns of numbers allow. A row's count multiplies them all."""
    values = {role.key: column for role, column in numbers.items()}
    return {
        name: term.value(values, arithmetic) for name, term in _TERMS.items() if term.follows_from(values)
    }
