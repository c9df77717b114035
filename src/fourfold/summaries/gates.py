"""Judging a gate, exactly."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from fourfold.numbers.display import MAX_DIGITS, show
from fourfold.numbers.exact import Value, is_undefined, rank
from fourfold.options.gates import Gate, Term
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.summary import Summary
from fourfold.words import listed, quoted

_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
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
    results = {name: judge(gate, group) for name, group in groups.items()}
    failing = [name for name, result in results.items() if not result.passed]
    if failing:
        where = f"; in {quoted(failing[0])}," if len(failing) > 1 else ", where"
        detail = f"{detail} overall; fails in {listed(failing, 3)}{where} {results[failing[0]].detail}"
    if whole.objection:
        detail = f"{detail}, but {whole.objection}"
    return GateResult(gate.text, passed and not failing and not whole.objection, detail)


def judge(gate: Gate, summary: Summary) -> GateResult:
    values: list[Value] = []
    estimates: dict[Term, tuple[Value, Estimate]] = {}
    for side in gate.sides(summary.catalogue):
        if not isinstance(side, Term):
            values.append(side)
            continue
        estimate = summary.metrics[side.name]
        value = getattr(estimate, side.end or "exact")
        if value is None or is_undefined(value):
            return GateResult(gate.text, False, f"{side.name} {_why_missing(estimate)}")
        values.append(value)
        estimates[side] = value, estimate
    details = (
        f"{'.'.join(filter(None, term))} is {_told_apart(value, values, estimate)}"
        for term, (value, estimate) in estimates.items()
    )
    return GateResult(gate.text, _COMPARISONS[gate.comparison](*map(rank, values)), ", ".join(details))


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
