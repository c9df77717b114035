"""The expression tree. Ordinary operators build it: `TP / (TP + FN)`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from fourfold.numbers.exact import Value, as_float

Arithmetic: TypeAlias = Mapping[str, Callable[..., Any]]
"""What each operation means for one kind of number. "number" converts a constant."""

Values: TypeAlias = Mapping[str, Any]


class Expr:
    def value(self, values: Values, arithmetic: Arithmetic) -> Any:
        """The result for the symbols' `values`, in whatever kind of number `arithmetic` works on."""
        raise NotImplementedError

    @property
    def leaves(self) -> frozenset[str]:
        """The names of the undefined symbols that it comes down to."""
        return frozenset()

    def follows_from(self, known: Values) -> bool:
        return True

    def __add__(self, other: Expr | int) -> Apply:
        return apply("+", self, other)

    def __sub__(self, other: Expr | int) -> Apply:
        return apply("-", self, other)

    def __rsub__(self, other: int) -> Apply:
        return apply("-", other, self)

    def __mul__(self, other: Expr | int) -> Apply:
        return apply("*", self, other)

    def __rmul__(self, other: int) -> Apply:
        return apply("*", other, self)

    def __truediv__(self, other: Expr | int) -> Apply:
        return apply("/", self, other)

    def __abs__(self) -> Apply:
        return apply("abs", self)


@dataclass(frozen=True)
class Number(Expr):
    """A constant. `text` fixes how it prints; `source` names the symbol that it was put in for."""

    number: Value
    text: str | None = None
    source: str | None = None

    def value(self, values: Values, arithmetic: Arithmetic) -> Any:
        return arithmetic["number"](self.number)


@dataclass(frozen=True)
class Symbol(Expr):
    """A named quantity. One with a `definition` is worked out unless its value is given."""

    name: str
    label: str
    definition: Expr | None = None

    def value(self, values: Values, arithmetic: Arithmetic) -> Any:
        if self.definition is None or self.name in values:
            return values[self.name]
        return self.definition.value(values, arithmetic)

    @property
    def leaves(self) -> frozenset[str]:
        return self.definition.leaves if self.definition else frozenset([self.name])

    def follows_from(self, known: Values) -> bool:
        return self.name in known or (self.definition is not None and self.definition.follows_from(known))


@dataclass(frozen=True)
class Apply(Expr):
    """One of + - * / sqrt abs max min, applied to one operand or two."""

    operation: str
    left: Expr
    right: Expr | None = None

    def value(self, values: Values, arithmetic: Arithmetic) -> Any:
        left = self.left.value(values, arithmetic)
        if self.right is None:
            return arithmetic[self.operation](left)
        right = self.right.value(values, arithmetic)
        try:
            return arithmetic[self.operation](left, right)
        except OverflowError:  # A float met an exact number beyond its range, which then counts as infinite.
            return arithmetic[self.operation](as_float(left), as_float(right))

    @property
    def operands(self) -> tuple[Expr, ...]:
        return (self.left,) if self.right is None else (self.left, self.right)

    @cached_property
    def leaves(self) -> frozenset[str]:
        return frozenset().union(*(operand.leaves for operand in self.operands))

    def follows_from(self, known: Values) -> bool:
        return all(operand.follows_from(known) for operand in self.operands)


def apply(operation: str, *operands: Expr | int) -> Apply:
    return Apply(operation, *(each if isinstance(each, Expr) else Number(each) for each in operands))


def as_quotient(expr: Expr) -> tuple[Expr, Expr] | None:
    """The numerator and denominator, if the expression is a division."""
    if isinstance(expr, Apply) and expr.operation == "/" and expr.right is not None:
        return expr.left, expr.right
    return None


def has_division(expr: Expr, filled: bool = False) -> bool:
    """`filled` looks into the definitions of symbols too."""
    if filled and isinstance(expr, Symbol) and expr.definition is not None:
        return has_division(expr.definition, filled)
    return isinstance(expr, Apply) and (
        expr.operation == "/" or any(has_division(each, filled) for each in expr.operands)
    )
