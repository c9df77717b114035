"""A formula as a quotient of polynomials, which is how `solve` and `check` get their constraints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from operator import add, sub
from typing import Any, TypeAlias

from fourfold.formula.arithmetic import OPERATORS
from fourfold.formula.tree import Arithmetic

Powers: TypeAlias = tuple[int, ...]
VARIABLES = 4


@dataclass(frozen=True)
class Polynomial:
    """Whole coefficients, by the power of each of four variables."""

    terms: dict[Powers, int]

    @staticmethod
    def constant(value: int) -> Polynomial:
        return Polynomial({(0,) * VARIABLES: value} if value else {})

    @staticmethod
    def variable(place: int) -> Polynomial:
        return Polynomial({tuple(int(each == place) for each in range(VARIABLES)): 1})

    def __add__(self, other: Polynomial) -> Polynomial:
        terms = dict(self.terms)
        for powers, coefficient in other.terms.items():
            terms[powers] = terms.get(powers, 0) + coefficient
        return Polynomial({powers: value for powers, value in terms.items() if value})

    def __sub__(self, other: Polynomial) -> Polynomial:
        return self + other.times(-1)

    def __mul__(self, other: Polynomial) -> Polynomial:
        terms = Counter[Powers]()
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                terms[tuple(map(add, left, right))] += a * b
        return Polynomial({powers: value for powers, value in terms.items() if value})

    def times(self, factor: int) -> Polynomial:
        return Polynomial({powers: value * factor for powers, value in self.terms.items() if factor})

    def linear(self) -> tuple[int, ...] | None:
        """The coefficient of each variable, if it is a plain sum of them."""
        if any(sum(powers) != 1 for powers in self.terms):
            return None
        return tuple(sum(c * powers[place] for powers, c in self.terms.items()) for place in range(VARIABLES))


ONE = Polynomial.constant(1)


@dataclass(frozen=True)
class Quotient:
    """top / bottom. With a `sign`, it is the square root of that, signed as `sign` is.

    The parts are polynomials, or anything else that adds and multiplies exactly.
    """

    top: Any
    bottom: Any = ONE
    sign: Any = None

    def __add__(self, other: Quotient) -> Quotient:
        return self.combined(add, other)

    def __sub__(self, other: Quotient) -> Quotient:
        return self.combined(sub, other)

    def __mul__(self, other: Quotient) -> Quotient:
        return Quotient(self.top * other.top, self.bottom * other.bottom)

    def __truediv__(self, other: Quotient) -> Quotient:
        inverse = Quotient(other.bottom, other.top)
        if other.sign is None:
            return self * inverse
        square = self * self * inverse
        return Quotient(square.top, square.bottom, self.top)

    def combined(self, operation: Callable[[Any, Any], Any], other: Quotient) -> Quotient:
        """The operation on the two tops, over one bottom."""
        if self.bottom is other.bottom:
            return Quotient(operation(self.top, other.top), self.bottom)
        top = operation(self.top * other.bottom, other.top * self.bottom)
        return Quotient(top, self.bottom * other.bottom)


ALGEBRA: Arithmetic = {
    **OPERATORS,
    "sqrt": lambda square: Quotient(square.top, square.bottom, ONE),
    "number": lambda number: Quotient(*map(Polynomial.constant, number.as_integer_ratio())),
}
