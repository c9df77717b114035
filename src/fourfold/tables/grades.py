"""The table of results that are already graded."""

from typing import NamedTuple

from fourfold.formula.tree import Values
from fourfold.numbers.exact import Amount


class Grades(NamedTuple):
    """How many cases are right and how many wrong: counts, or sums of weights."""

    correct: Amount
    wrong: Amount

    @property
    def total(self) -> Amount:
        return self.correct + self.wrong

    @property
    def values(self) -> Values:
        return {**self._asdict(), "total": self.total}
