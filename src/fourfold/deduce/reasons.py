"""Why some facts cannot all hold."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from fourfold.deduce.conflicts import smallest_conflict
from fourfold.deduce.deduction import Deduction
from fourfold.deduce.facts import SYMBOLS, Fact, named
from fourfold.deduce.region import Region
from fourfold.deduce.rules import names_in, rate_formulas
from fourfold.deduce.steps import derive
from fourfold.deduce.whole import can_hold
from fourfold.formula.working import Working, work_out
from fourfold.metrics.cells import CELLS, QUANTITIES
from fourfold.numbers.display import Unit, amount, percent
from fourfold.numbers.exact import Value, is_undefined
from fourfold.words import joined


class Reason(NamedTuple):
    """Some facts that conflict, the kind of conflict, a sentence on it, and the arithmetic that shows it."""

    facts: Sequence[Fact]
    code: str
    message: str
    steps: Sequence[Working] = ()


def explain_conflict(facts: Sequence[Fact]) -> Reason:
    """The fewest facts that conflict even as rounded, and why they do."""
    if _has_room(facts):
        conflict = smallest_conflict(facts, lambda some: can_hold([fact.as_rounded() for fact in some]))
        return _part_of_a_case(conflict)
    conflict = smallest_conflict(facts, _has_room)
    return _no_cases(conflict) or _clash(conflict) or _negative_count(conflict) or _empty_ratio(conflict)


def _has_room(facts: Sequence[Fact]) -> bool:
    return bool(Region.of(fact.as_rounded() for fact in facts))


def _part_of_a_case(facts: Sequence[Fact]) -> Reason:
    region = Region.of(facts)
    counts = region.counts() if region else {}
    why = "A cell was given as a count, so cases are whole."
    steps = {name: _steps_to(name, facts, counts) for name, value in counts.items() if value % 1}
    if not steps:
        return Reason(facts, "part_of_a_case", f"No table of whole cases has {named(facts)}. {why}")
    name = min(steps, key=lambda name: len(steps[name]))
    message = f"With {named(facts)}, {_would_be(name, counts[name])}, which needs part of a case. {why}"
    return Reason(facts, "part_of_a_case", message, steps[name])


def _no_cases(facts: Sequence[Fact]) -> Reason | None:
    if all(fact.name in QUANTITIES and fact.value == 0 for fact in facts):
        return Reason(facts, "no_cases", f"With {named(facts)}, there would be no cases at all.")
    return None


def _clash(facts: Sequence[Fact]) -> Reason | None:
    """A fact to which the others give a different value, or none."""
    for fact in reversed(facts):
        others = [other for other in facts if other is not fact]
        deduction = Deduction.of(others)
        value = deduction.region.value_of(SYMBOLS[fact.name]) if deduction else None
        if deduction is None or value is None:
            continue
        steps = _steps_to_fact(fact.name, deduction)
        if is_undefined(value):
            message = f"With {named(others)}, {SYMBOLS[fact.name].label} would be 0/0, which is undefined"
            return Reason(facts, "undefined_ratio", f"{message}, not {fact.text}.", steps)
        message = f"With {named(others)}, {_would_be(fact.name, value)}, not {fact.text}."
        return Reason(facts, "two_values", message, steps)
    return None


def _negative_count(facts: Sequence[Fact]) -> Reason | None:
    """The fewest cells that would have to be negative for the facts to hold."""
    for size in range(1, len(CELLS)):
        regions = {cells: Region.of(facts, negative=cells) for cells in combinations(CELLS, size)}
        ways = [cells for cells, region in regions.items() if region]
        if not ways:
            continue
        counts = regions[ways[0]].counts()
        for name, value in counts.items():
            if value < 0 and (steps := _steps_to(name, facts, counts)):
                message = f"With {named(facts)}, {_would_be(name, value)}, and no count can be negative."
                return Reason(facts, "negative_count", message, steps)
        cells = ", or else ".join(joined(cell.label for cell in way) for way in ways)
        message = f"With {named(facts)}, a count would be negative: {cells}.{_room_for_last(facts)}"
        return Reason(facts, "negative_count", message)
    return None


def _room_for_last(facts: Sequence[Fact]) -> str:
    """A further sentence on the bounds that the other facts put on the last, if they do."""
    *others, last = sorted(facts, key=lambda fact: (fact.name not in QUANTITIES, fact.name == "accuracy"))
    region = Region.of(others)
    span = region.span(last.name) if region and region.can_define(last.name) else None
    if span is None or span == (Fraction(0), Fraction(1)):
        return ""
    low, high = (_shown(last.name, end) for end in span)
    return f" The rest keep {SYMBOLS[last.name].label} between {low} and {high}."


def _empty_ratio(facts: Sequence[Fact]) -> Reason:
    """The equations have no solution of any sign, except where a rate has nothing to divide by."""
    region = Region.of(facts)
    empty = [fact for fact in facts if fact.name not in QUANTITIES and not region.can_define(fact.name)]
    if region.can_define("total") and empty:
        label = SYMBOLS[empty[0].name].label
        message = f"The equations for {named(facts)} agree only where {label} is 0/0, which is undefined."
        return Reason(facts, "undefined_ratio", message)
    message = f"No numbers give {named(facts)} together: their equations contradict each other."
    return Reason(facts, "two_values", message)


def _would_be(name: str, value: Value) -> str:
    return f"{SYMBOLS[name].label} would be {_shown(name, value)}"


def _shown(name: str, value: Value) -> str:
    return amount(value) if name in QUANTITIES else percent(value, 4)


def _steps_to(name: str, facts: Sequence[Fact], counts: dict[str, Fraction]) -> list[Working]:
    given = {fact.name: fact.value for fact in facts if fact.value is not None}
    return derive(given, {}, counts, [name])


def _steps_to_fact(name: str, deduction: Deduction) -> list[Working]:
    if name in QUANTITIES:
        return deduction.steps([name])
    formula = rate_formulas()[name]
    counts = names_in(formula)
    if not all(count in deduction.counts for count in counts):
        return []
    return [*deduction.steps(counts), work_out(SYMBOLS[name], formula, deduction.counts, Unit.SHARE)]
