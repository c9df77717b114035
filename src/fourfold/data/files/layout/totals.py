"""Rows that sum or average the rows above them."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fourfold.data.files.candidates import Line
from fourfold.data.files.layout.cells import is_number, is_text
from fourfold.data.roles import ACTUAL, COUNT, MEASURED, PREDICTED, TRUE, Role
from fourfold.data.spelling import spelt
from fourfold.numbers import typed

_HEADING = re.compile(
    r"(?P<part>.{0,60}\W|sub)??(?:grand )?(?:(?P<sum>totals?|sum)|(?P<mean>mean|average|avg))\W*(?:\(.*\))?",
    re.IGNORECASE,
)
_STATISTIC = re.compile(
    r"(sd|std\W*(dev)?|stdev|standard deviation|median|min(imum)?|max(imum)?|count|n)\W*", re.I
)
_FEWEST_ADDED = 2
_FEWEST_UNHEADED = 3


class Found(NamedTuple):
    """What each line is, among those that are `certain` not to be data, and among those in `doubt`."""

    certain: dict[int, str]
    doubt: dict[int, str]


class _Heading(NamedTuple):
    """It is `plain` if it is just the word, and stands where no label is expected."""

    text: str
    is_mean: bool
    is_plain: bool


@dataclass
class _Sums:
    """Of some rows: the sum of each column's numbers, how many there are, and whether they vary."""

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

    def fits(self, place: int, cell: Any, marks: Mapping[int, typed.Mark | None], is_mean: bool) -> bool:
        """Whether the cell is the column's sum or mean, to the decimals that it shows."""
        if self.sizes[place] < _FEWEST_ADDED:
            return False
        expected = self.totals[place] / (self.sizes[place] if is_mean else 1)
        value = _value(cell, marks.get(place))
        decimals = len(f"{value:.12g}".partition(".")[2])
        return math.isclose(value, expected, rel_tol=1e-9, abs_tol=0.5001 * 10.0**-decimals)


class Totals:
    """Finds them, given the chosen columns and the decimal marks of those that hold numbers."""

    def __init__(self, places: Mapping[Role, int], marks: Mapping[int, typed.Mark | None]) -> None:
        self.marks = marks
        self.labels = {place for role, place in places.items() if role.name in (ACTUAL.name, PREDICTED.name)}
        self.readings = {place for role, place in places.items() if role in (MEASURED, TRUE)}
        self.has_counts = COUNT in places

    def find(self, sample: Sequence[Line], every_row: Iterable[Line]) -> Found:
        """`every_row` is gone through only if the `sample`, of first and last rows, hints at a total."""
        found = Found({}, {})
        hints = [row for row in self._suspects(sample) if self._heading(row)]
        if len(sample) > _FEWEST_UNHEADED and self._outweighs(sample[-1], sample[:-1]):
            hints.append(sample[-1])
        if hints:
            columns = {place for row in hints for place, cell in enumerate(row.cells) if is_number(cell)}
            self._walk(every_row, columns, {row.number for row in sample[-1:]}, found)
        return found

    def _suspects(self, sample: Sequence[Line]) -> list[Line]:
        texts = {
            cell for row in sample for cell in row.cells if isinstance(cell, str) and not cell[-1:].isdigit()
        }
        headings = set(filter(_HEADING.fullmatch, map(str.strip, texts)))
        return [row for row in sample if headings and headings.intersection(map(spelt, row.cells))]

    def _heading(self, row: Line) -> _Heading | None:
        """A row is headed by its first text. A class may be called Average, but no count's class is Total."""
        texts = ((place, spelt(cell)) for place, cell in enumerate(row.cells) if is_text(cell))
        place, text = next(texts, (None, ""))
        if self.has_counts and not _HEADING.fullmatch(text):
            totalled = (each for each in texts if each[0] in self.labels and _HEADING.fullmatch(each[1]))
            place, text = next(totalled, (None, ""))
        word = _HEADING.fullmatch(text)
        if word is None or (place in self.labels and (word["mean"] or not self.has_counts)):
            return None
        has_labels = any(is_text(row.cells[at]) and spelt(row.cells[at]) != text for at in self.labels)
        return _Heading(text, bool(word["mean"]), not word["part"] and not has_labels)

    def _outweighs(self, last: Line, others: Sequence[Line]) -> bool:
        """Whether the last row's readings are large enough to be sums, whatever it is called."""
        sums = _Sums()
        for row in others:
            sums.add(self._numbers(row, self.readings))
        own = self._numbers(last, self.readings)
        return bool(own) and all(
            abs(value) >= 0.99 * abs(sums.totals.get(at, 0)) > 0 for at, value in own.items()
        )

    def _walk(self, rows: Iterable[Line], columns: set[int], last: set[int], found: Found) -> None:
        every, run = _Sums(), _Sums()
        closing: dict[int, str] = {}
        statistics: list[int] = []
        headed: dict[int, str] = {}
        misfits: set[str] = set()
        for row in rows:
            heading = self._heading(row)
            if heading and self._may_fit(row, heading, every, run):
                headed[row.number] = heading.text
                found.doubt[row.number] = "a mean" if heading.is_mean else "a total"
                if heading.is_plain and self._fits(row, heading.is_mean, every):
                    closing[row.number] = found.doubt[row.number]
                run = _Sums()
            elif _STATISTIC.fullmatch(next(filter(None, map(spelt, row.cells)), "")):
                statistics.append(row.number)
            elif row.number in last and self._is_sum(row, every):
                found.doubt[row.number] = "a total"
            else:
                misfits.add(heading.text if heading else "")
                closing, statistics = {}, []
                numbers = self._numbers(row, columns)
                every.add(numbers)
                run.add(numbers)
        for number, text in headed.items():
            if text in misfits:  # It is a value of its column, which fitted here by chance.
                del found.doubt[number]
            elif number in closing:
                found.certain[number] = found.doubt.pop(number)
        if (
            found.certain
            or closing
            or any(number > min(statistics, default=number) - 2 for number in found.doubt)
        ):
            (found.certain or found.doubt).update(dict.fromkeys(statistics, "a statistic"))

    def _may_fit(self, row: Line, heading: _Heading, every: _Sums, run: _Sums) -> bool:
        if self.has_counts and heading.text in (spelt(row.cells[at]) for at in self.labels):
            return True
        cells = [(place, cell) for place, cell in enumerate(row.cells) if is_number(cell)]
        for sums in (every, run):
            if any(sums.fits(place, cell, self.marks, heading.is_mean) for place, cell in cells):
                return True
        counts_the_rows = any(spelt(cell) == str(every.rows) for _, cell in cells)
        return heading.is_plain and not heading.is_mean and (counts_the_rows or not cells) and every.rows > 1

    def _fits(self, row: Line, is_mean: bool, sums: _Sums) -> bool:
        """Whether every number fits. A mean of one value, or rounded to a whole, may do so by chance."""
        cells = {place: cell for place, cell in enumerate(row.cells) if is_number(cell)}
        if not cells or not all(sums.fits(place, cell, self.marks, is_mean) for place, cell in cells.items()):
            return False
        if not is_mean:
            return True
        values = self._numbers(row, cells)
        is_rounded = (
            value.is_integer() and not math.isclose(value * sums.sizes[place], sums.totals[place])
            for place, value in values.items()
        )
        return bool(sums.varied & cells.keys()) and not any(is_rounded)

    def _is_sum(self, row: Line, sums: _Sums) -> bool:
        numbers = self._numbers(row, self.readings)
        exact = (value and math.isclose(value, sums.totals.get(at, 0)) for at, value in numbers.items())
        return sums.rows >= _FEWEST_UNHEADED and bool(numbers) and all(exact)

    def _numbers(self, row: Line, columns: Iterable[int]) -> dict[int, float]:
        cells = ((place, row.cells[place]) for place in columns)
        values = ((place, _value(cell, self.marks.get(place))) for place, cell in cells if is_number(cell))
        return {place: value for place, value in values if math.isfinite(value)}


def _value(cell: Any, mark: typed.Mark | None) -> float:
    if not isinstance(cell, str):
        return float(cell)
    text = typed.plain_digits(cell).removesuffix("%")
    try:
        return float(text.replace(".", "").replace(",", ".") if mark == "," else text)
    except ValueError:
        figure = (
            typed.read_decimal(text[: typed.MAX_LENGTH], "data", mark) if "e" not in text.lower() else None
        )
        return float(figure.value) if figure else math.nan
