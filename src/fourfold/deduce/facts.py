"""Facts about a table, such as "total is 100" or "sensitivity is 0.82", as constraints on its cells."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import TypeAlias

from fourfold.formula.algebra import ALGEBRA, Polynomial, Quotient
from fourfold.formula.tree import Symbol
from fourfold.metrics.cells import CELLS, QUANTITIES
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.words import joined

Vector: TypeAlias = tuple[int, ...]
"""The coefficients of TP, FP, FN and TN, and a constant."""

SYMBOLS: dict[str, Symbol] = {**QUANTITIES, **{name: metric.symbol for name, metric in TWO_CLASS.items()}}
FINEST = Fraction(1, 10**12)
"""The least leeway of a printed figure, since its last digits may be floating-point noise."""


@dataclass(frozen=True)
class Fact:
    """A count or a metric as it was typed. `step` is its last digit's unit, and 0 if it is exact.

    It stands for everything from `below` under its value to `above` over it. None is infinity.
    """

    name: str
    value: Fraction | None
    text: str
    step: Fraction = Fraction(0)
    below: Fraction = Fraction(0)
    above: Fraction = Fraction(0)

    def __hash__(self) -> int:
        """Fractions are slow to hash, and the name and the text tell nearly all facts apart."""
        return hash((self.name, self.text))

    def as_rounded(self) -> Fact:
        if not self.step:
            return self
        leeway = max(self.step / 2, FINEST)
        return Fact(self.name, self.value, self.text, self.step, leeway, leeway)

    def as_cut_off(self) -> Fact:
        """What the figure stands for if its further digits were dropped, not rounded."""
        if self.value is None or self.step <= FINEST:
            return self.as_rounded()
        reach = self.step * (1 - FINEST)
        below = reach if self.value <= 0 else Fraction(0)
        above = reach if self.value >= 0 else Fraction(0)
        return Fact(self.name, self.value, self.text, self.step, below, above)

    @property
    def limits(self) -> tuple[Fraction, Fraction]:
        assert self.value is not None
        return (self.value - self.below, self.value + self.above) if self.step else (self.value, self.value)


def exactly(name: str, value: Fraction) -> Fact:
    """A fact that was worked out, not typed."""
    return Fact(name, value, str(value))


@cache
def linear_form(name: str) -> tuple[Vector, Vector] | None:
    """The numerator and denominator of a count, or of a metric that is a ratio of sums of cells."""
    cells = {cell.name: Quotient(Polynomial.variable(place)) for place, cell in enumerate(CELLS)}
    try:
        quotient = SYMBOLS[name].value(cells, ALGEBRA)
    except TypeError:  # Polynomials have no maximum.
        return None
    top, bottom = quotient.top.linear(), quotient.bottom.linear()
    if top and name in QUANTITIES:
        return (*top, 0), (0, 0, 0, 0, 1)
    return ((*top, 0), (*bottom, 0)) if top and bottom and not quotient.sign else None


def named(facts: Iterable[Fact]) -> str:
    """The facts as a sentence lists them."""
    return joined(f"{SYMBOLS[fact.name].label} {fact.text}" for fact in sorted(facts, key=in_order))


def in_order(fact: Fact) -> tuple[bool, int]:
    """The key that puts the total first, then the other counts, then the metrics."""
    return fact.name != "total", list(SYMBOLS).index(fact.name)
