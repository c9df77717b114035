"""Values that stay exact through a square root."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias


@dataclass(frozen=True)
class Root:
    """An irrational square root, held as its square. A negative `square` stands for the negative root."""

    square: Fraction

    def __float__(self) -> float:
        top, bottom = self.square.as_integer_ratio()
        # The square may be out of a float's range when the root is not.
        shift = (top.bit_length() - bottom.bit_length()) // 2
        top, bottom = (top, bottom << 2 * shift) if shift > 0 else (top << -2 * shift, bottom)
        return math.copysign(math.ldexp(math.sqrt(abs(top) / bottom), shift), 1 if top > 0 else -1)


Rational: TypeAlias = int | Fraction
Amount: TypeAlias = int | Fraction | float
Value: TypeAlias = int | Fraction | float | Root
"""A float is inexact, infinite, or NaN for undefined."""


def root(value: Value) -> Value:
    """The square root, as a fraction where there is one."""
    if isinstance(value, float | Root):
        return math.sqrt(max(float(value), 0.0))  # Rounding can take a difference of 0 below it.
    top, bottom = math.isqrt(value.numerator), math.isqrt(value.denominator)
    if top * top == value.numerator and bottom * bottom == value.denominator:
        return top if bottom == 1 else Fraction(top, bottom)
    return Root(Fraction(value))


def divide(top: Value, bottom: Value) -> Value:
    """The quotient, where 0/0 is undefined and x/0 is infinite."""
    if not bottom:
        sign = rank(top)  # Not as a float, in which a tiny numerator would be 0.
        return math.inf if sign > 0 else -math.inf if sign < 0 else math.nan
    if type(top) is type(bottom) is int:
        return Fraction(top, bottom)
    if isinstance(top, float | Root) or isinstance(bottom, float):
        near = as_float(bottom)
        return as_float(top) / near if near else as_float(top) * math.copysign(math.inf, near)
    if isinstance(bottom, Root):
        over, under = bottom.square.as_integer_ratio()
        return Root(Fraction(top * (top if top > 0 else -top) * under, over)) if top else 0
    return Fraction(top, bottom)


def as_float(value: Value) -> float:
    try:
        return value.numerator / value.denominator if type(value) is Fraction else float(value)
    except OverflowError:
        return math.inf if rank(value) > 0 else -math.inf


def plain(value: Amount) -> int | float:
    """An integer if the value is whole or too large for a float to hold a part, and otherwise a float."""
    return float(value) if value % 1 and -(2**53) < value < 2**53 else round(value)


def is_undefined(value: Value) -> bool:
    return isinstance(value, float) and math.isnan(value)


def decimal(value: float) -> Fraction:
    """The decimal that a float prints as: 9.6, not 9.5999…"""
    return Fraction(*Decimal(repr(value)).as_integer_ratio())


def rank(value: Value) -> Amount:
    """A stand-in that compares exactly as the value does: its square, with its sign."""
    if isinstance(value, Root):
        return value.square
    if isinstance(value, float) and math.isfinite(value):
        value = decimal(value)
    return value * value if value >= 0 else -(value * value)


def simplest(value: Fraction) -> Rational:
    return value.numerator if value.denominator == 1 else value
