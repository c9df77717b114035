"""A figure in the digits that its data can bear."""

import math
from functools import lru_cache
from typing import Protocol

from fourfold.numbers.display import amount, fixed, percent, rounded
from fourfold.numbers.exact import Value, decimal

_WITHOUT_INTERVAL = 4
"""Significant digits."""


class Uncertain(Protocol):
    @property
    def exact(self) -> Value: ...
    @property
    def value(self) -> float: ...
    @property
    def low(self) -> float | None: ...
    @property
    def high(self) -> float | None: ...
    @property
    def digits(self) -> int | None: ...


def borne(figure: Uncertain) -> str:
    """The value, to the place of the second digit of its margin. Digits that were asked for overrule that."""
    places = _places(figure)
    return amount(figure.exact, figure.digits) if places is None else _written(figure.value, places)


def brief(figure: Uncertain) -> str:
    """The value by the usual rule, but with no decimals once it has five whole digits."""
    is_long = figure.digits is None and abs(figure.value) >= 10**_WITHOUT_INTERVAL
    return amount(figure.exact, 0 if is_long else figure.digits)


def borne_interval(figure: Uncertain) -> str:
    """Such as "−18 to 22", or nothing."""
    if figure.low is None or figure.high is None:
        return ""
    places = _places(figure)
    ends = (figure.low, figure.high)
    return " to ".join(
        amount(end, figure.digits) if places is None else _written(end, places) for end in ends
    )


def with_interval(figure: Uncertain, confidence: float) -> str:
    interval = borne_interval(figure) if figure.low != figure.high else ""
    return f"{borne(figure)} ({_level(confidence)} interval {interval})" if interval else borne(figure)


@lru_cache
def _level(confidence: float) -> str:
    return percent(confidence, 7)


def is_whole_enough(figure: Uncertain) -> bool:
    """Whether it is so large, and so unsure, that decimals would only be noise."""
    places = _places(figure)
    return places is not None and places < 0


def _places(figure: Uncertain) -> int | None:
    """Decimal places, which are negative to round to tens or more. None leaves it to the usual rule."""
    size = abs(figure.value)
    if figure.digits is not None or not (size == 0 or 1e-9 <= size < 1e18):
        return None
    if figure.low is None or figure.high is None:
        return _place_of(size, _WITHOUT_INTERVAL) if size >= 10**_WITHOUT_INTERVAL else None
    margin = min(figure.value - figure.low, figure.high - figure.value)
    return _place_of(margin, 2) if max(size * 1e-7, 1e-12) < margin < 1e18 else None


def _place_of(size: float, digit: int) -> int:
    return digit - 1 - math.floor(math.log10(size))


def _written(value: float, places: int) -> str:
    """What is not 0 keeps at least two digits, so that it never shows as 0."""
    if value:
        places = max(places, min(_place_of(abs(value), 2), places + 3))
    exact = decimal(value)
    if places < 0:
        return fixed(rounded(exact / 10**-places, 0) * 10**-places, 0)
    return fixed(exact, places, trim=True)
