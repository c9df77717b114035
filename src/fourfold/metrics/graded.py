"""The metrics of results that are only right or wrong."""

from dataclasses import replace

from fourfold.formula.tree import Symbol
from fourfold.metrics.record import catalogue
from fourfold.metrics.two_class import ACCURACY, BASELINE_ACCURACY, ERROR_RATE

_CORRECT, _WRONG, _TOTAL = (Symbol(name, name) for name in ("correct", "wrong", "total"))

GRADED = catalogue(
    replace(ACCURACY, formula=_CORRECT / _TOTAL, also=()),
    replace(ERROR_RATE, formula=_WRONG / _TOTAL, also=()),
)

GUESSING = replace(
    BASELINE_ACCURACY, formula=Symbol("chance", "chance"), meaning="What guessing would score.", also=()
)
"""It joins them when the chance of a right guess is given."""
