"""Running sums of a table's columns, to set a row that may be their total against."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from fourfold.data.files.candidates import Line
from fourfold.data.files.layout.cells import is_number
from fourfold.numbers import typed

_FEWEST_ADDED = 2


@dataclass
class Running:
    """Of some rows: the sum of each column's numbers, how many there are, and which columns vary."""

    rows: int = 0
    totals: dict[int, float] = field(default_factory=dict)
    sizes: Counter[int] = field(default_factory=Counter)
    varied: set[int] = field(default_factory=set)

    def add(self, numbers: Mapping[int, float]) -> None:
        self.rows += 1
        for place, value in numbers.items():
            total = self.totals.get(place, 0.0)
            if not math.isclose(total, value * self.sizes[place]):
                self.varied.add(place)
            self.totals[place] = total + value
            self.sizes[place] += 1

    def fitting(self, numbers: Mapping[int, float], is_mean: bool) -> list[int]:
        """The places of the numbers that are their column's sum or mean, to the decimals that they show."""
        return [place for place, value in numbers.items() if self._fits(place, value, is_mean)]

    def exact(self, numbers: Mapping[int, float], is_mean: bool) -> list[int]:
        """The same, with no rounding."""
        places = self.fitting(numbers, is_mean)
        return [place for place in places if math.isclose(numbers[place], self._expected(place, is_mean))]

    def _expected(self, place: int, is_mean: bool) -> float:
        return self.totals[place] / (self.sizes[place] if is_mean else 1)

    def _fits(self, place: int, value: float, is_mean: bool) -> bool:
        if self.sizes[place] < _FEWEST_ADDED:
            return False
        decimals = len(f"{value:.12g}".partition(".")[2])
        return math.isclose(value, self._expected(place, is_mean), abs_tol=0.5001 * 10.0**-decimals)


def numbers_in(row: Line, places: Iterable[int], marks: Mapping[int, typed.Mark | None]) -> dict[int, float]:
    """The row's numbers at those places, given any columns' decimal marks."""
    values = {at: _value(row.cells[at], marks.get(at)) for at in places if is_number(row.cells[at])}
    return {place: value for place, value in values.items() if math.isfinite(value)}


def _value(cell: Any, mark: typed.Mark | None) -> float:
    if not isinstance(cell, str):
        return float(cell)
    text = typed.plain_digits(cell).removesuffix("%")
    try:
        return float(text.replace(".", "").replace(",", ".") if mark == "," else text)
    except ValueError:
        if len(text) > typed.MAX_LENGTH or "e" in text.lower():
            return math.nan
        figure = typed.read_decimal(text, "data", mark)
        return float(figure.value) if figure else math.nan
