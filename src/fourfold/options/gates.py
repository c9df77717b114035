"""Gates such as `sensitivity.low>=0.8`. They are parsed, and never run as code."""

import re
from fractions import Fraction
from typing import NamedTuple

from fourfold.errors import InputError
from fourfold.metrics.record import Catalogue, canonical, find_name
from fourfold.numbers import typed
from fourfold.numbers.display import Unit
from fourfold.words import quoted

_GATE = "([^<>=]+)(>=|<=|==|>|<)([^<>=]+)"


class Term(NamedTuple):
    """A metric, or one `end` of its interval."""

    name: str
    end: str | None


class Gate(NamedTuple):
    text: str
    left: Term | typed.Figure
    comparison: str
    right: Term | typed.Figure

    @staticmethod
    def read(text: str) -> "Gate":
        found = re.fullmatch(_GATE, str(text).replace("≥", ">=").replace("≤", "<="))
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


def _side(text: str) -> Term | typed.Figure:
    if not text.strip()[:1].isalpha():
        return typed.ratio(text, "require")
    name, _, end = text.strip().lower().rpartition(".")
    return Term(canonical(name), end) if end in ("low", "high") else Term(canonical(text), None)
