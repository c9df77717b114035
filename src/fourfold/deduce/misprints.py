"""Habits of printing that would explain figures which fit no table."""

from collections.abc import Sequence
from fractions import Fraction

from fourfold.deduce.facts import SYMBOLS, Fact, exactly
from fourfold.deduce.search import Budget, fits
from fourfold.formula.arithmetic import EXACT
from fourfold.metrics.cells import (
    CELLS,
    NEGATIVES,
    POSITIVES,
    PREDICTED_NEGATIVES,
    PREDICTED_POSITIVES,
    QUANTITIES,
)
from fourfold.numbers.exact import is_undefined

_SIDE_QUESTION = 400_000


def fit_if_cut_off(facts: Sequence[Fact]) -> bool:
    """Whether the figures fit if their further digits were dropped, not rounded."""
    if all(fact.as_cut_off() == fact.as_rounded() for fact in facts):
        return False
    return bool(fits([fact.as_cut_off() for fact in facts], Budget(_SIDE_QUESTION)))


def zeros_for_undefined(facts: Sequence[Fact]) -> tuple[str, ...]:
    """The figures printed as 0, if the rest fit a table in which those are 0/0."""
    zeros = [fact for fact in facts if fact.value == 0 and fact.name not in QUANTITIES]
    for margin in (PREDICTED_POSITIVES, PREDICTED_NEGATIVES, POSITIVES, NEGATIVES):
        cells = {cell.name: int(cell.name not in margin.leaves) for cell in CELLS}
        undefined = [fact for fact in zeros if is_undefined(SYMBOLS[fact.name].value(cells, EXACT))]
        others = [fact.as_rounded() for fact in facts if fact not in undefined]
        if undefined and fits([*others, exactly(margin.name, Fraction(0))], Budget(_SIDE_QUESTION)):
            return tuple(fact.name for fact in undefined)
    return ()
