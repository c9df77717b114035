"""Numbers as people type them, read exactly."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NamedTuple, SupportsFloat, TypeAlias

from fourfold.errors import InputError, option
from fourfold.words import quoted

Typed: TypeAlias = str | SupportsFloat
Mark: TypeAlias = Literal[".", ","]

MAX_COUNT = 10**15
MAX_LENGTH = 100
MAX_EXPONENT = 300

_NUMBER = re.compile(r"([+-]?)([0-9.,' _]*[0-9][.,]?)(?:[eE]([+-]?[0-9]+))?")
# Thousands in threes, or the Indian way in twos and a last three.
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' _])(?:(?:[0-9]{3}\1)*|(?:[0-9]{2}\1)*)[0-9]{3}")
_EITHER_WAY = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_LOOKALIKES = str.maketrans("−–’⁄", "--'/")


class Figure(NamedTuple):
    """A typed number. `step` is the unit of its last digit, or 0 if it was typed as a fraction."""

    value: Fraction
    step: Fraction
    text: str

    @property
    def is_percent(self) -> bool:
        return self.text.endswith("%")


def count(given: Typed, field: str) -> int:
    """A whole number of cases."""
    if type(given) is int and 0 <= given <= MAX_COUNT:
        return given
    text = _tidy(given, field)
    if isinstance(given, str) and either_way(text) and "." in text:
        raise _refusal(
            field, text, f"is ambiguous. Type {text.replace('.', '')} if the point marks thousands"
        )
    figure = read_decimal(text, field, "." if either_way(text) else None)
    if figure is None or figure.value.denominator != 1:
        raise _refusal(field, text, "is not a whole number. Type a count of cases, such as 45")
    if figure.value < 0:
        raise _refusal(field, text, "is negative. A count is 0 or more")
    if figure.value > MAX_COUNT:
        raise _refusal(field, text, "is too large. A count is at most 10^15")
    return int(figure.value)


def figure(given: Typed, field: str, example: str = "0.9, 90% or 9/10") -> Figure:
    """A decimal, a percentage or a fraction, of any size."""
    text = _tidy(given, field)
    top, slash, bottom = text.removesuffix("%").partition("/")
    found = read_decimal(top.strip(), field, "." if slash and either_way(top.strip()) else None)
    if found and slash:
        under = read_decimal(bottom.strip(), field, "." if either_way(bottom.strip()) else None)
        found = Figure(found.value / under.value, Fraction(0), text) if under and under.value else None
    if found is None:
        raise _refusal(field, text, f"is not a number. Type one such as {example}")
    return Figure(found.value / 100, found.step / 100, text) if text.endswith("%") else found


def ratio(given: Typed, field: str, example: str = "0.9, 90% or 9/10") -> Figure:
    """A figure that may run into thousands, so that 1,234 has two readings."""
    text = _tidy(given, field)
    if either_way(text) and "," in text:
        mend = f"Type {text.replace(',', '')} or {text.replace(',', '.')}"
        raise _refusal(field, text, f"is ambiguous: the comma may mark thousands or decimals. {mend}")
    return figure(text, field, example)


def rate(given: Typed, field: str, low: int = 0) -> Figure:
    """A figure of at most 1."""
    found = figure(given, field)
    if 1 < found.value <= 100 and found.step and not found.is_percent:
        raise _refusal(field, found.text, f"is more than 1. If it is a percentage, type {found.text}%")
    if not low <= found.value <= 1:
        raise _refusal(field, found.text, f"is out of range. Type a figure from {low:.0%} to 100%")
    return found


def refuse_bare_one(rates: Mapping[str, Figure]) -> None:
    """Beside percentages, a bare 1 could mean 1% as well as 100%."""
    if any(found.is_percent for found in rates.values()):
        for field, found in rates.items():
            if found.text == "1":
                raise _refusal(field, "1", "is ambiguous beside percentages. Type 1% or 100%")


def measurement(given: Typed, field: str) -> Fraction:
    """A reading of either sign."""
    text = _tidy(given, field)
    if text.endswith("%"):
        raise _refusal(field, text, "has a unit. Type the number alone, such as 9.6")
    return ratio(text, field, "9.6, without a unit").value


def either_way(text: str) -> bool:
    """Whether the one mark in a number could stand for thousands as well as for decimals."""
    return _EITHER_WAY.fullmatch(text) is not None


def read_decimal(text: str, field: str, mark: Mark | None = None) -> Figure | None:
    """The number that `text` spells, if any. Without `mark`, the last mark is decimal if it stands once."""
    found = _NUMBER.fullmatch(text)
    if not found:
        return None
    sign, digits, exponent = found.groups("0")
    if mark is None:
        last, other = (",", ".") if digits.rfind(",") > digits.rfind(".") else (".", ",")
        whole, _, part = digits.partition(last if digits.count(last) == 1 else other)
    else:
        whole, _, part = digits.partition(mark)
    if grouped := _GROUPED.fullmatch(whole):
        whole = whole.replace(grouped[1], "")
    if not (whole + part).isdigit():
        return None
    if abs(int(exponent)) > MAX_EXPONENT:
        raise _refusal(field, text, f"is out of range. An exponent is at most ±{MAX_EXPONENT}")
    step = Fraction(10) ** (int(exponent) - len(part))
    return Figure(int(sign + whole + part) * step, step, text)


def plain_digits(text: str) -> str:
    """Text with typographic signs, spaces and digits replaced by their ASCII forms."""
    if not text.isascii():
        text = "".join(
            c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text
        )
        text = "".join(str(unicodedata.decimal(c, c)) for c in text).translate(_LOOKALIKES)
    return text.strip()


def _tidy(given: Typed | None, field: str) -> str:
    try:
        text = "" if given is None else str(given)
    except ValueError:  # Python declines to print an integer of thousands of digits.
        text = "9" * (MAX_LENGTH + 1)
    if len(text) > MAX_LENGTH:
        raise InputError(f"{option(field)} is too long. A number has at most {MAX_LENGTH} characters.", field)
    if not text.strip():
        raise InputError(f"{option(field)} is missing. Give it a number.", field)
    return plain_digits(text)


def _refusal(field: str, text: str, complaint: str) -> InputError:
    return InputError(f"{option(field)}: {quoted(text)} {complaint}.", field)
