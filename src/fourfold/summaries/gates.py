"""Judging a gate, exactly."""

import operator
from collections.abc import Callable, Mapping, Sequence
from math import nan
from typing import Any, NamedTuple

from fourfold.numbers.display import MAX_DIGITS, show
from fourfold.numbers.exact import Value, is_undefined, rank
from fourfold.options.gates import Gate, Term
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.summary import Summary
from fourfold.words import listed, quoted

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}


class GateResult(NamedTuple):
    """Whether a gate held, and the figures or the reason."""

    gate: str
    passed: bool
    detail: str


def judge_with_groups(gate: Gate, whole: Summary, groups: Mapping[str, Summary]) -> GateResult:
    """The gate must hold overall and in every group, with no objection."""
    _, passed, detail = judge(gate, whole)
    failing = [name for name, group in groups.items() if not holds(gate, group)]
    if failing:
        where = f"; in {quoted(failing[0])}," if len(failing) > 1 else ", where"
        first = judge(gate, groups[failing[0]])
        detail = f"{detail} overall; fails in {listed(failing, 3)}{where} {first.detail}"
    if whole.objection:
        detail = f"{detail}, but {whole.objection}"
    return GateResult(gate.text, passed and not failing and not whole.objection, detail)


def holds(gate: Gate, summary: Summary) -> bool:
    return _is_met(gate, [_value_of(side, summary) for side in gate.sides(summary.catalogue)])


def judge(gate: Gate, summary: Summary) -> GateResult:
    sides = gate.sides(summary.catalogue)
    values = [_value_of(side, summary) for side in sides]
    terms = {side: value for side, value in zip(sides, values, strict=True) if isinstance(side, Term)}
    for term, value in terms.items():
        if is_undefined(value):
            return GateResult(gate.text, False, f"{term.name} {_why_missing(summary.metrics[term.name])}")
    details = (
        f"{'.'.join(filter(None, term))} is {_told_apart(value, values, summary.metrics[term.name])}"
        for term, value in terms.items()
    )
    return GateResult(gate.text, _is_met(gate, values), ", ".join(details))


def _is_met(gate: Gate, values: Sequence[Value]) -> bool:
    return not any(map(is_undefined, values)) and _COMPARISONS[gate.comparison](*map(rank, values))


def _value_of(side: Term | Value, summary: Summary) -> Value:
    """NaN stands for a figure or a limit that is lacking."""
    if not isinstance(side, Term):
        return side
    value: Value | None = getattr(summary.metrics[side.name], side.end or "exact")
    return nan if value is None else value


def _why_missing(estimate: Estimate) -> str:
    if estimate.undefined:
        return f"is undefined, since {estimate.undefined}"
    if estimate.withheld:
        return f"has no interval, since {estimate.withheld}"
    return "has no interval here"


def _told_apart(value: Value, sides: Sequence[Value], estimate: Estimate) -> str:
    """The value, with digits enough to show unequal sides as unequal: 84.996% must not fail as 85.00%."""
    unit, digits = estimate.metric.unit, estimate.digits
    if rank(sides[0]) != rank(sides[1]):
        for digits in (estimate.digits, *range((estimate.digits or 2) + 1, MAX_DIGITS + 1)):
            if show(sides[0], unit, digits) != show(sides[1], unit, digits):
                break
    return show(value, unit, digits)
