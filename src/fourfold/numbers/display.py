"""Numbers for reading. Halves round up, and nothing shows as 0 or 100% unless it is."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from enum import Enum
from fractions import Fraction

from fourfold.numbers.exact import Root, Value, decimal

MINUS = "−"
MAX_DIGITS = 15


class Unit(Enum):
    SHARE = "a share of 1, shown as a percentage"
    PERCENT = "already in percent"
    RATIO = "a plain ratio"
    AMOUNT = "in the user's own unit"


def show(value: Value, unit: Unit, digits: int | None = None, *, trim: bool = False) -> str:
    """A figure in its unit. `trim` drops trailing zeros, as a sentence would."""
    exact = _rational(value)
    if isinstance(exact, str):
        return exact
    if unit is Unit.AMOUNT:
        return amount(exact, digits)
    if unit is Unit.RATIO:
        return _guarded(exact, 4 if digits is None else digits, 1, trim)
    return (
        _guarded(exact * 100 if unit is Unit.SHARE else exact, 2 if digits is None else digits, 100, trim)
        + "%"
    )


def percent(value: Value, digits: int | None = None) -> str:
    """A share as it reads in a sentence: 85%, 81.82%."""
    return show(value, Unit.SHARE, digits, trim=True)


def amount(value: Value, digits: int | None = None) -> str:
    """A count or a reading: in full if it is a short decimal, else to four places or significant digits."""
    exact = _rational(value)
    if isinstance(exact, str):
        return exact
    if exact and not Fraction(1, 10**9) <= abs(exact) < 10**18:
        return _scientific(exact, 4)
    if digits is not None:
        return _guarded(exact, digits, 0, trim=True)
    places = None if isinstance(value, float | Root) else decimal_places(exact, 10)
    if places is None:
        places = max(4, 3 - math.floor(math.log10(abs(exact) or 1)))
    return fixed(exact, places, trim=True)


def p_value(p: float) -> str:
    """A p-value with its relation: "p = 0.052" or "p < 0.0001"."""
    return "p < 0.0001" if p < 0.0001 else f"p = {p:.3g}"


def decimal_places(value: Fraction, most: int) -> int | None:
    """How many places write the value exactly, if `most` are enough."""
    if 10**most % value.denominator:
        return None
    return next(places for places in range(most + 1) if not 10**places % value.denominator)


def rounded(value: Fraction, places: int) -> Fraction:
    """The value to so many decimal places, with halves going away from zero."""
    return Fraction(_units(value, places) * (-1 if value < 0 else 1), 10**places)


def _significant(value: Fraction, digits: int) -> Decimal:
    """The value to so many significant digits. Unlike a float, it may be of any size."""
    context = Context(digits, ROUND_HALF_UP)
    return context.divide(Decimal(value.numerator), Decimal(value.denominator)).normalize(context)


def in_formula(value: Value) -> str:
    """A number inside a formula: in full if it is a short decimal, else to ten significant digits."""
    exact = _rational(value)
    if isinstance(exact, str):
        return exact
    places = None if isinstance(value, float | Root) else decimal_places(exact, 30)
    if places is not None and abs(exact) < 10**70:
        return fixed(exact, places).replace(",", "")
    near = _significant(exact, 10)
    return _spelt(near, "f" if -5 <= near.adjusted() < 10 else "e")


def fixed(value: Fraction, places: int, *, trim: bool = False) -> str:
    units = _units(value, places)
    whole, part = divmod(units, 10**places)
    decimals = f"{part:0{places}}" if places else ""
    if trim:
        decimals = decimals.rstrip("0")
    sign = MINUS if units and value.numerator < 0 else ""
    return f"{sign}{whole:,}.{decimals}" if decimals else f"{sign}{whole:,}"


def _units(value: Fraction, places: int) -> int:
    return int((2 * abs(value.numerator) * 10**places + value.denominator) // (2 * value.denominator))


def _guarded(value: Fraction, places: int, whole: int, trim: bool) -> str:
    """Adds places until a value that is neither 0 nor `whole` shows as neither."""
    if abs(value) >= 10**15:
        return _scientific(value, 4)
    if value and abs(value) != whole:
        while _units(value, places) in (0, whole * 10**places):
            places += 1
            if places > 9 and not _units(value, places):
                return _scientific(value, 2)
    return fixed(value, places, trim=trim)


def _scientific(value: Fraction, digits: int) -> str:
    return _spelt(_significant(value, digits), "e")


def _spelt(number: Decimal, form: str) -> str:
    return format(number, form).replace("e+", "e").replace("-", MINUS)


def _rational(value: Value) -> Fraction | str:
    if isinstance(value, Root):
        size = Fraction(_significant(abs(value.square), 50).sqrt(Context(50)))
        return size if value.square > 0 else -size
    if not isinstance(value, float):
        return Fraction(value)
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else f"{MINUS}∞"
    return decimal(float(value))
