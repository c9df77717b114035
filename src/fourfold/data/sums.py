"""What one case adds to each sum of a tally. NumPy, DuckDB and lazy frames all work these same formulas."""

from collections.abc import Mapping
from typing import Any

from fourfold.data.roles import WEIGHT, Content, Role
from fourfold.formula.tree import Arithmetic, Expr, Symbol

CASES = "cases"
"""The sum that every case adds 1 to."""
WEIGHTS, SQUARES = "weights", "squares"

CLAIM = Role("claim", Content.NUMBERS, "the probability that calibration is judged on")
SQUARED_ERROR = Role("squared_error", Content.NUMBERS, "the squared error of the probabilities")
LOSS = Role("loss", Content.NUMBERS, "the log loss")

_WEIGHT, _CLAIM, _ERROR, _LOSS = (
    Symbol(each.key, each.name) for each in (WEIGHT, CLAIM, SQUARED_ERROR, LOSS)
)
_OF_WEIGHTS: Mapping[str, Expr] = {WEIGHTS: _WEIGHT, SQUARES: _WEIGHT * _WEIGHT}
_OF_PROBABILITIES: Mapping[str, Expr] = {
    "claim": _CLAIM,
    "claim_variance": _CLAIM * (1 - _CLAIM),
    "squared_error": _ERROR,
    "squared_error_squared": _ERROR * _ERROR,
    "loss": _LOSS,
    "loss_squared": _LOSS * _LOSS,
}
_PLAIN = {**_OF_WEIGHTS, **_OF_PROBABILITIES}
_WEIGHTED = {**_OF_WEIGHTS, **{name: _WEIGHT * term for name, term in _OF_PROBABILITIES.items()}}


def case_terms(numbers: Mapping[Role, Any], arithmetic: Arithmetic) -> dict[str, Any]:
    """The term of each sum that these columns of numbers allow. A row's count multiplies them all."""
    values = {role.key: column for role, column in numbers.items()}
    terms = _WEIGHTED if WEIGHT in numbers else _PLAIN
    return {name: term.value(values, arithmetic) for name, term in terms.items() if term.follows_from(values)}


def sizes_in(sums: Mapping[str, Any]) -> dict[str, Any]:
    """Only the sums that say how much an entry counts for."""
    return {name: each for name, each in sums.items() if name not in _OF_PROBABILITIES}
