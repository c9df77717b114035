"""Which rates `solve` takes as exact, and which as rounded."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count

from fourfold.deduce.facts import Fact, exactly
from fourfold.deduce.region import Region
from fourfold.deduce.whole import can_hold, is_counted, only_table, with_forced_counts
from fourfold.metrics.cells import CELLS

_USUALLY_STATED = ("sensitivity", "specificity", "prevalence")


def reconcile(facts: Sequence[Fact]) -> tuple[Sequence[Fact], bool] | None:
    """Constraints that can all hold and that keep each rate within its rounding, or None if there are none.

    With them comes whether it took whole cases to reconcile the facts.
    """
    holds_exactly = can_hold(facts)
    if holds_exactly and not _splits_a_cell(facts):
        return facts, False
    rounded = [fact.as_rounded() for fact in facts]
    if any(fact.step for fact in facts) and (cells := only_table(rounded)):
        return cells, True
    if holds_exactly:
        return facts, False
    if not can_hold(rounded):
        return None
    mixed = _exact_where_possible(facts)
    if is_counted(facts):
        return only_table(mixed) or with_forced_counts(mixed) or mixed, True
    return _pinned(mixed), False


def _splits_a_cell(facts: Sequence[Fact]) -> bool:
    counts = Region.of(facts).counts()
    return any(counts[cell.name] % 1 for cell in CELLS if cell.name in counts)


def _exact_where_possible(facts: Sequence[Fact]) -> list[Fact]:
    """The facts as rounded, then each made exact if it can be. 90% is likelier to be exact than 33.33%."""
    taken = {fact.name: fact.as_rounded() for fact in facts}
    rates = [fact for fact in facts if fact.step]
    for rate in sorted(rates, key=lambda fact: (-fact.step, fact.name not in _USUALLY_STATED)):
        trial = {**taken, rate.name: rate}
        if can_hold(list(trial.values())):
            taken = trial
    return list(taken.values())


def _pinned(facts: Sequence[Fact]) -> list[Fact]:
    """The facts, with each rounded rate replaced by a plain value that the others leave room for."""
    pinned = list(facts)
    for place, fact in enumerate(facts):
        if fact.above and (span := Region.of(pinned).span(fact.name)):
            pinned[place] = exactly(fact.name, _plain_fraction(*span))
    return pinned


def _plain_fraction(low: Fraction, high: Fraction) -> Fraction:
    """A fraction of small numbers between the two."""
    if low == high:
        return low
    middle = (low + high) / 2
    nearby = (middle.limit_denominator(2**bits) for bits in count())
    return next(each for each in nearby if low < each < high)
