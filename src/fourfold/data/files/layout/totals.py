"""Rows that sum or average the other rows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from fourfold.data.files.candidates import Line
from fourfold.data.files.layout.cells import is_number, is_text
from fourfold.data.files.layout.running import Running, numbers_in
from fourfold.data.roles import ACTUAL, CORRECT, COUNT, MEASURED, PREDICTED, TRUE, Role
from fourfold.numbers.typed import Mark
from fourfold.spelling import spelt

_SUMS, _MEANS = ("total", "totals", "sum"), ("mean", "average", "avg")
HEADING_WORDS = (*_SUMS, *_MEANS)
_HEADING = re.compile(
    r"(?P<part>.{0,60}\W|sub)??(?:grand )?"
    rf"(?:{'|'.join(_SUMS)}|(?P<mean>{'|'.join(_MEANS)}))"
    r"\W{0,3}(?:\(.*\))?",
    re.IGNORECASE,
)
_STATISTIC = re.compile(
    r"%?(sd|sem?|rsd|cv|st(d|andard)?\W{0,2}(dev(iation)?|err(or)?)|std|variance|median|range|min(imum)?"
    r"|max(imum)?|count|n|r?mse|mae|bias)\W{0,4}",
    re.IGNORECASE,
)
_FEWEST_UNHEADED = 3
_LABELLED = (ACTUAL.name, PREDICTED.name, CORRECT.name)


def is_statistic(row: Line) -> bool:
    """Whether it is headed SD, Median or the like."""
    return _STATISTIC.fullmatch(next(filter(None, map(spelt, row.cells)), "")) is not None


class Found(NamedTuple):
    """What each line is, among those that are `certain` not to be data, and among those in `doubt`."""

    certain: dict[int, str]
    doubt: dict[int, str]


class _Heading(NamedTuple):
    """It `is_plain` if it is just the word, in a row that has no labels of its own."""

    text: str
    is_mean: bool
    is_plain: bool

    @property
    def what(self) -> str:
        return "a mean" if self.is_mean else "a total"


class Totals:
    """Finds them, given the chosen columns and the decimal marks of those that hold numbers."""

    def __init__(self, places: Mapping[Role, int], marks: Mapping[int, Mark | None]) -> None:
        self.marks = marks
        self.labels = {place for role, place in places.items() if role.name in _LABELLED}
        self.usual_labels: set[str] = set()
        self.readings = {place for role, place in places.items() if role in (MEASURED, TRUE)}
        self.has_counts = COUNT in places

    def find(self, sample: Sequence[Line], every_row: Iterable[Line]) -> Found:
        """`every_row` is gone through only if the `sample`, of first and last rows, hints at a total."""
        hints = self.headed(sample)
        if len(sample) > _FEWEST_UNHEADED and self._outweighs(sample[-1], sample[:-1]):
            hints.append(sample[-1])
        if not hints:
            return Found({}, {})
        hinted = {row.number for row in hints} - {sample[0].number}
        self.usual_labels = {
            spelt(row.cells[at]) for row in sample if row.number not in hinted for at in self.labels
        }
        columns = {place for row in hints for place in self._numbers(row)}
        return self._walk(every_row, columns, sample[0], sample[-1])

    def headed(self, rows: Sequence[Line]) -> list[Line]:
        """Those that are headed as a total or a mean, whatever their numbers."""
        texts = {cell for row in rows for cell in row.cells if isinstance(cell, str)}
        headings = {text for text in texts if not text[-1:].isdigit() and _HEADING.fullmatch(text.strip())}
        return [row for row in rows if not headings.isdisjoint(row.cells) and self._heading(row)]

    def _walk(self, rows: Iterable[Line], columns: set[int], first: Line, last: Line) -> Found:
        """`every` sums all the rows of data so far, and `run` those since the last total.

        Lines with no row of data between them have as many `rows_above`.
        """
        every, run = Running(), Running()
        headed: dict[int, _Heading] = {}
        closing: set[int] = set()
        statistics: list[int] = []
        rows_above: dict[int, int] = {}
        values: set[str] = set()
        doubt: dict[int, str] = {}
        for row in rows:
            heading, numbers = self._heading(row), numbers_in(row, columns, self.marks)
            if heading and self._may_fit(row, heading, every, run):
                headed[row.number], run = heading, Running()
                if heading.is_plain and self._fits(row, heading, every) and not self._is_usual(row):
                    closing.add(row.number)
            elif is_statistic(row) and not self._has_words_as_labels(row):
                statistics.append(row.number)
                run.add(numbers)
            elif row.number == last.number and self._is_sum(row, every):
                doubt[row.number] = "a total"
            else:
                if heading and row.number != first.number:
                    values.add(heading.text)  # A value of its column, whose other rows fit by chance.
                closing = set()
                every.add(numbers)
                run.add(numbers)
                continue
            rows_above[row.number] = every.rows
        doubt.update({line: each.what for line, each in headed.items() if each.text not in values})
        certain = {line: doubt.pop(line) for line in sorted(closing) if line in doubt}
        for summaries in (certain, doubt):
            blocks = {rows_above[line] for line in summaries}
            summaries.update({line: "a statistic" for line in statistics if rows_above[line] in blocks})
        if self._sums_the_rest(first, every):
            doubt[first.number] = "a total"
        return Found(certain, doubt)

    def _heading(self, row: Line) -> _Heading | None:
        """A row is headed by its first text. That may be a label only beside a number or a count."""
        texts = ((place, spelt(cell)) for place, cell in enumerate(row.cells) if is_text(cell))
        place, text = next(texts, (None, ""))
        if self.has_counts and not _HEADING.fullmatch(text):
            totalled = (each for each in texts if each[0] in self.labels and _HEADING.fullmatch(each[1]))
            place, text = next(totalled, (None, ""))
        word = _HEADING.fullmatch(text)
        if word is None or (place in self.labels and not self._may_head(row, bool(word["mean"]))):
            return None
        has_labels = any(is_text(row.cells[at]) and spelt(row.cells[at]) != text for at in self.labels)
        return _Heading(text, bool(word["mean"]), not word["part"] and not has_labels)

    def _may_head(self, row: Line, is_mean: bool) -> bool:
        """Whether a word in a column of labels could be other than a class."""
        if self.has_counts:
            return not is_mean
        return any(is_number(row.cells[at]) for at in self.labels)

    def _has_words_as_labels(self, row: Line) -> bool:
        """Then it is a case, though it starts with N for no, or with the name Max."""
        return bool(self.labels) and all(is_text(row.cells[at]) for at in self.labels)

    def _outweighs(self, last: Line, others: Sequence[Line]) -> bool:
        """Whether the last row's readings are large enough to be sums, whatever it is called."""
        own, sums = numbers_in(last, self.readings, self.marks), Running()
        for row in others if own else ():
            sums.add(numbers_in(row, own, self.marks))
        return bool(own) and all(abs(own[at]) >= 0.99 * abs(sums.totals.get(at, 0)) > 0 for at in own)

    def _may_fit(self, row: Line, heading: _Heading, every: Running, run: Running) -> bool:
        if self.has_counts and heading.text in (spelt(row.cells[at]) for at in self.labels):
            return True
        if self._is_usual(row):
            return self._fits(row, heading, every)
        numbers = self._numbers(row)
        if self._may_sum_up(numbers, heading, every) or self._may_sum_up(numbers, heading, run):
            return True
        counts_the_rows = every.rows > 1 and every.rows in numbers.values()
        return heading.is_plain and not heading.is_mean and counts_the_rows

    def _may_sum_up(self, numbers: Mapping[int, float], heading: _Heading, rows: Running) -> bool:
        """A sentence may end in the word, so it takes more than a seed or a rounded rating that fits."""
        fitting = rows.fitting(numbers, heading.is_mean)
        scored = numbers.keys() & (self.labels | self.readings)
        if heading.is_plain or (scored and scored.issubset(fitting)):
            return bool(fitting)
        if heading.is_mean:
            return any(at in rows.varied and not numbers[at].is_integer() for at in fitting)
        return any(numbers[at] for at in fitting)

    def _fits(self, row: Line, heading: _Heading, every: Running) -> bool:
        """Whether every number fits. A mean of one value, or rounded to a whole, may do so by chance."""
        numbers = self._numbers(row)
        if not numbers or len(every.fitting(numbers, heading.is_mean)) < len(numbers):
            return False
        wholes = {place: value for place, value in numbers.items() if value.is_integer()}
        is_exact = len(every.exact(wholes, heading.is_mean)) == len(wholes)
        return not heading.is_mean or (is_exact and not every.varied.isdisjoint(numbers))

    def _is_usual(self, row: Line) -> bool:
        """Whether it has the labels of an ordinary case, as one in a group called Average does."""
        labels = {spelt(row.cells[at]) for at in self.labels}
        return bool(labels) and "" not in labels and labels <= self.usual_labels and not self.has_counts

    def _is_sum(self, row: Line, every: Running) -> bool:
        numbers = numbers_in(row, self.readings, self.marks)
        is_exact = len(every.exact(numbers, is_mean=False)) == len(numbers)
        return every.rows >= _FEWEST_UNHEADED and any(numbers.values()) and is_exact

    def _sums_the_rest(self, first: Line, every: Running) -> bool:
        """Whether the first row, which is among `every`, is headed as a total and is half of it."""
        heading = self._heading(first)
        doubled = {place: 2 * value for place, value in self._numbers(first).items() if value}
        is_total = heading is not None and heading.is_plain and not heading.is_mean
        return is_total and bool(every.exact(doubled, is_mean=False))

    def _numbers(self, row: Line) -> dict[int, float]:
        return numbers_in(row, range(len(row.cells)), self.marks)
