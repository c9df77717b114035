"""Gates such as `sensitivity.low>=0.8`. They are parsed, never run as code, and compared exactly."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from fourfold.errors import InputError
from fourfold.metrics.record import Catalogue, canonical, find_name
from fourfold.numbers import typed
from fourfold.numbers.display import MAX_DIGITS, Unit, show
from fourfold.numbers.exact import Value, is_undefined, rank
from fourfold.reports.estimate import Estimate
from fourfold.words import quoted

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}
_GATE = re.compile(r"([^<>=]+)(>=|<=|==|>|<)([^<>=]+)")


class Term(NamedTuple):
    """A metric, or one `end` of its interval."""

    name: str
    end: str | None


class Verdict(NamedTuple):
    """Whether a gate held, and the figures or the reason."""

    gate: str
    passed: bool
    detail: str


class Gate(NamedTuple):
    text: str
    left: Term | typed.Figure
    comparison: str
    right: Term | typed.Figure

    @staticmethod
    def read(text: str) -> Gate:
        found = _GATE.fullmatch(str(text).replace("≥", ">=").replace("≤", "<="))
        sides = [_side(found[1]), _side(found[3])] if found else []
        if not found or not any(isinstance(side, Term) for side in sides):
            raise InputError(
                f"`--require`: {quoted(text)} is not a gate. Compare a metric with a number or another "
                "metric, as in 'sensitivity.low>=0.8'. In a shell, put the gate in quotes.",
                "require",
            )
        return Gate(text.strip(), sides[0], found[2], sides[1])

    @property
    def terms(self) -> list[Term]:
        return [side for side in (self.left, self.right) if isinstance(side, Term)]

    def sides(self, catalogue: Catalogue) -> list[Term | Fraction]:
        """Both sides, checked against the metrics on offer, with a number in its metric's own unit."""
        for term in self.terms:
            metric = catalogue[find_name(term.name, catalogue, "require")]
            if term.end and metric.interval is None:
                raise InputError(
                    f"`--require`: {metric.name} has no interval, so drop .{term.end}.", "require"
                )
        sides: list[Term | Fraction] = []
        for side in (self.left, self.right):
            if isinstance(side, Term):
                sides.append(side)
            elif metric.unit is Unit.PERCENT and side.is_percent:
                sides.append(side.value * 100)
            elif metric.unit is Unit.AMOUNT and side.is_percent:
                raise InputError(
                    f"`--require`: {metric.name} is an amount, not a percentage. Drop the % sign.", "require"
                )
            elif side.value > metric.range[1] == 1 and not side.is_percent:
                raise InputError(
                    f"`--require`: {metric.name} is at most 1. For a percentage, type {side.text}%.",
                    "require",
                )
            else:
                sides.append(side.value)
        return sides

    def judge(self, catalogue: Catalogue, metrics: Mapping[str, Estimate]) -> Verdict:
        values: list[Value] = []
        estimates: dict[Term, tuple[Value, Estimate]] = {}
        for side in self.sides(catalogue):
            if not isinstance(side, Term):
                values.append(side)
                continue
            estimate = metrics[side.name]
            value = getattr(estimate, side.end or "exact")
            if value is None or is_undefined(value):
                return Verdict(self.text, False, f"{side.name} {_why_missing(estimate)}")
            values.append(value)
            estimates[side] = value, estimate
        details = (
            f"{'.'.join(filter(None, term))} is {_told_apart(value, values, estimate)}"
            for term, (value, estimate) in estimates.items()
        )
        return Verdict(self.text, COMPARISONS[self.comparison](*map(rank, values)), ", ".join(details))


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


def _side(text: str) -> Term | typed.Figure:
    if not text.strip()[:1].isalpha():
        return typed.ratio(text, "require")
    name, _, end = text.strip().lower().rpartition(".")
    return Term(canonical(name), end) if end in ("low", "high") else Term(canonical(text), None)
