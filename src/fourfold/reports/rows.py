"""What reports made from rows of labels share: an account of the rows that were not scored."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fourfold.findings.finding import Finding
from fourfold.numbers.display import percent
from fourfold.numbers.exact import Amount, Value, divide
from fourfold.reports.base import Report
from fourfold.reports.estimate import json_number
from fourfold.words import counted, listed


class LeftOut(NamedTuple):
    """Rows with no actual label, and rows with an actual label but no prediction."""

    actual: int = 0
    predicted: int = 0
    weight: Amount = 0
    """What the rows with no prediction would have counted for."""
    policy: str | None = None
    """The `missing` option. With "wrong", those rows are scored and counted in `scored_wrong`."""
    scored_wrong: int = 0
    strays: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class RowsReport(Report):
    left_out: LeftOut | None = field(default=None, kw_only=True)

    @property
    def right_of(self) -> tuple[Amount, Amount] | None:
        """The correct predictions and all of them, as counts or weights."""
        return None

    @property
    def accuracy_with_missing_wrong(self) -> Value | None:
        if not (self.left_out and self.left_out.predicted and self.right_of):
            return None
        return divide(self.right_of[0], self.right_of[1] + self.left_out.weight)

    @property
    def objection(self) -> str | None:
        if self.left_out and self.left_out.predicted and not self.left_out.policy:
            rows = counted(self.left_out.predicted, "row has", "rows have")
            return f"{rows} no prediction; set missing to drop or wrong"
        return None

    def missing_labels(self) -> Iterator[Finding]:
        gaps = self.left_out
        if not gaps or not gaps.actual + gaps.predicted:
            return
        reasons = [
            f"{rows:,} with no {what}"
            for rows, what in zip(gaps, ("actual label", "prediction"), strict=False)
            if rows
        ]
        message = (
            f"{counted(gaps.actual + gaps.predicted, 'row was', 'rows were')} left out: "
            f"{' and '.join(reasons)}."
        )
        if gaps.strays and gaps.predicted:
            message += f" A prediction of {listed(gaps.strays)} is neither class, so it counts as missing."
        if (strict := self.accuracy_with_missing_wrong) is not None:
            message += (
                " Missing predictions flatter a model: counted wrong, "
                f"accuracy is {percent(strict, self.options.digits)}."
            )
        yield Finding("missing_labels", message)

    def details(self) -> dict[str, Any]:
        if self.left_out is None:
            return {}
        return {
            "left_out": {"actual": self.left_out.actual, "predicted": self.left_out.predicted},
            "accuracy_with_missing_wrong": json_number(self.accuracy_with_missing_wrong),
        }
