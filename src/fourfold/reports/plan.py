"""The report that `plan` returns."""

from typing import Any, TypeVar

from fourfold.reports.members import Detail, Figure
from fourfold.reports.report import Report

T = TypeVar("T")


class _Answer(Detail[T]):
    """One key of `plan` in the JSON."""

    def read(self, report: Report) -> Any:
        return report.summary.details()["plan"][self.name]


class Plan(Report):
    """How many cases are enough. What does not apply to the question is None.

    Its metrics are the figures that were expected, with the intervals that they would have.
    """

    positives = _Answer[int | None]()
    """The positive cases that sensitivity needs or, if the total was given, that it yields on average."""
    negatives = _Answer[int | None]()
    """The same for specificity."""
    margin = _Answer[float | None]()
    """Half the width of the interval that these cases give, or of the wider of two."""
    power = _Answer[float | None]()
    """The chance that these cases show the better model to be better."""
    textbook = _Answer[float]()
    """The textbook formula's total or, if the total was given, its margin or power."""
    assured_total = _Answer[int | None]()
    """The total that yields enough of each class 95 times in 100, or from which the power never dips."""

    accuracy = Figure()
    sensitivity = Figure()
    specificity = Figure()
    difference = Figure()

    @property
    def total(self) -> int:
        """The cases that are needed, or that were given."""
        return int(self.summary.total or 0)
