"""An account of the cases that were not scored, which the summaries of labelled rows share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fourfold.findings.finding import Finding
from fourfold.numbers.display import percent
from fourfold.numbers.exact import Amount, Value, divide
from fourfold.summaries.estimate import json_number
from fourfold.summaries.summary import Summary
from fourfold.words import counted, joined, listed


class LeftOut(NamedTuple):
    """Cases with no actual label, and cases with an actual label but no prediction.

    With `missing="wrong"` the second kind are scored, and are counted in `scored_wrong` instead.
    """

    actual: int = 0
    predicted: int = 0
    weight: Amount = 0
    """What the cases with no prediction would have counted for."""
    scored_wrong: int = 0
    strays: tuple[str, ...] = ()
    """Predictions that were neither class, and so count as missing."""
    actual_strays: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return self.actual + self.predicted


@dataclass(frozen=True, eq=False)
class Labelled(Summary):
    """Cases with actual labels. `left_out` is None when they were typed as counts."""

    left_out: LeftOut | None = field(default=None, kw_only=True)

    @property
    def right_of(self) -> tuple[Amount, Amount] | None:
        """The correct predictions and all of them, as counts or weights, if there are predictions."""
        return None

    @property
    def has_weight(self) -> bool:
        return not self.right_of or bool(self.right_of[1])

    @property
    def accuracy_with_missing_wrong(self) -> Value | None:
        if not (self.left_out and self.left_out.predicted and self.right_of):
            return None
        right, scored = self.right_of
        return divide(right, scored + self.left_out.weight)

    @property
    def _nouns(self) -> tuple[str, str]:
        """What a row's two labels are called."""
        if self.options.comparator:
            return "comparator result", "test result"
        return "actual label", "prediction"

    def _lacking(self, gaps: LeftOut) -> dict[str, int]:
        counts = zip(self._nouns, (gaps.actual, gaps.predicted), strict=True)
        return {noun: cases for noun, cases in counts if cases}

    @property
    def objection(self) -> str | None:
        gaps = self.left_out
        if not gaps or not gaps.total or self.options.missing:
            return None
        choices = "drop or wrong" if gaps.predicted else "drop"
        rows = counted(gaps.total, "row has", "rows have")
        return f"{rows} no {joined(self._lacking(gaps), 'or')}; set missing to {choices}"

    def missing_labels(self) -> Iterator[Finding]:
        gaps = self.left_out
        if not gaps or not gaps.total:
            return
        actual, predicted = self._nouns
        clauses = (f"{cases:,} with no {noun}" for noun, cases in self._lacking(gaps).items())
        sentences = [f"{counted(gaps.total, 'row was', 'rows were')} left out: {joined(clauses)}."]
        if gaps.actual_strays and gaps.actual:
            sentences.append(_neither_class(actual, gaps.actual_strays))
        if gaps.strays and gaps.predicted:
            sentences.append(_neither_class(predicted, gaps.strays))
        if (strict := self.accuracy_with_missing_wrong) is not None:
            shown = percent(strict, self.options.digits)
            if self.options.comparator:
                sentences.append(
                    f"With a missing test result as a disagreement, overall agreement is {shown}."
                )
            else:
                sentences.append(f"Missing predictions flatter a model: counted wrong, accuracy is {shown}.")
        yield Finding("missing_labels", " ".join(sentences))

    def details(self) -> dict[str, Any]:
        if self.left_out is None:
            return {}
        return {
            "left_out": {"actual": self.left_out.actual, "predicted": self.left_out.predicted},
            "accuracy_with_missing_wrong": json_number(self.accuracy_with_missing_wrong),
        }


def _neither_class(noun: str, labels: tuple[str, ...]) -> str:
    article = "An" if noun.startswith("a") else "A"
    return (
        f"{article} {noun} of {listed(labels, conjunction='or')} is neither class, so it counts as missing."
    )
