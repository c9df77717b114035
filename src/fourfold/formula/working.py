"""The working as an examiner wants it: formula, numbers, fraction, decimal, percentage."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from fourfold.formula.arithmetic import EXACT
from fourfold.formula.notation import TEXT, number_text
from fourfold.formula.tree import Apply, Expr, Number, Symbol, Values, apply, as_quotient, has_division
from fourfold.numbers.display import MINUS, Unit, decimal_places, show
from fourfold.numbers.exact import Value, is_undefined

_LONGEST_FRACTION = 10**24


class Step(NamedTuple):
    relation: str
    expr: Expr


@dataclass(frozen=True)
class Working:
    """A chain of equal expressions. `note` says why, where the chain alone does not."""

    subject: Expr
    steps: tuple[Step, ...]
    note: str | None = None

    def lines(self) -> list[str]:
        subject = TEXT.write(self.subject)
        return [
            f"{' ' * len(subject) if place else subject} {step.relation} {TEXT.write(step.expr)}"
            for place, step in enumerate(self.steps)
        ]

    def __str__(self) -> str:
        return "\n".join([*self.lines(), self.note] if self.note else self.lines())


def work_out(
    subject: Symbol, formula: Expr, values: Values, unit: Unit, digits: int | None = None
) -> Working:
    """Every step from `formula` to its value, leaving out those that would repeat the one before."""
    result = formula.value(values, EXACT)
    filled = fill_in(formula, values)
    steps = [Step("≈" if _is_rounded(expr) else "=", expr) for expr in (formula, filled, _tidied(filled))]
    if isinstance(result, Fraction) and unit in (Unit.SHARE, Unit.RATIO) and _is_short(result):
        steps.append(Step("=", Number(result) if result.denominator == 1 else _fraction(result)))
    if unit is Unit.SHARE:
        steps.append(answer(result, Unit.RATIO, None if digits is None else digits + 2))
    steps.append(answer(result, unit, digits))
    written = [TEXT.write(step.expr) for step in steps]
    return Working(
        subject, tuple(step for place, step in enumerate(steps) if written[place] not in written[:place])
    )


def answer(result: Value, unit: Unit, digits: int | None = None) -> Step:
    """The last step: the value as displayed, after ≈ if digits were lost."""
    text = show(result, unit, digits, trim=True).replace(",", "")
    if _has_no_digits(result):
        return Step("=", Number(result, text))
    shown = _read(text) / (100 if unit is Unit.SHARE else 1)
    return Step("=" if shown == result else "≈", Number(shown, text))


def fill_in(expr: Expr, values: Values) -> Expr:
    """The formula with a number for each symbol."""
    if isinstance(expr, Apply):
        return apply(expr.operation, *(fill_in(operand, values) for operand in expr.operands))
    if not isinstance(expr, Symbol):
        return expr
    if expr.name in values or expr.definition is None:
        return _written(values[expr.name], expr.name)
    return _tidied(fill_in(expr.definition, values))


def _tidied(expr: Expr) -> Expr:
    """Each side of the main division worked out, so that 85/100 shows before 17/20."""
    if not isinstance(expr, Apply):
        return expr
    if expr.operation == "sqrt" or as_quotient(expr) or not has_division(expr):
        return apply(expr.operation, *map(_collapsed, expr.operands))
    return apply(expr.operation, *map(_tidied, expr.operands))


def _collapsed(expr: Expr) -> Expr:
    if not isinstance(expr, Apply):
        return expr
    if expr.operation == "sqrt":
        return _tidied(expr)
    value = expr.value({}, EXACT)
    if is_undefined(value) or (as_quotient(expr) and not any(isinstance(e, Apply) for e in expr.operands)):
        return expr
    return _fraction(value) if has_division(expr) and _is_short(value) and value % 1 else _written(value)


def _written(value: Value, source: str | None = None) -> Expr:
    if isinstance(value, Fraction) and _is_short(value) and decimal_places(value, 30) is None:
        return _fraction(value)
    return Number(value, source=source)


def _fraction(value: Fraction) -> Expr:
    return Number(value.numerator) / value.denominator


def _is_short(value: Value) -> bool:
    return isinstance(value, Fraction) and value.denominator < _LONGEST_FRACTION


def _is_rounded(expr: Expr) -> bool:
    if isinstance(expr, Apply):
        return any(map(_is_rounded, expr.operands))
    return (
        isinstance(expr, Number)
        and not _has_no_digits(expr.number)
        and _read(number_text(expr)) != expr.number
    )


def _has_no_digits(value: Value) -> bool:
    return isinstance(value, float) and not math.isfinite(value)


def _read(text: str) -> Fraction:
    return Fraction(text.replace(MINUS, "-").removesuffix("%"))
