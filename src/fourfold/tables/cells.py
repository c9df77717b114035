"""The two-class table."""

from typing import NamedTuple

from fourfold.numbers.elementwise import Numbers
from fourfold.numbers.exact import Amount


class Cells(NamedTuple):
    """True and false positives and negatives: counts, expected counts or sums of weights.

    Each may be an array, to stand for many tables.
    """

    tp: Amount
    fp: Amount
    fn: Amount
    tn: Amount

    @property
    def total(self) -> Amount:
        return self.tp + self.fp + self.fn + self.tn

    @property
    def positives(self) -> Amount:
        return self.tp + self.fn

    @property
    def negatives(self) -> Amount:
        return self.fp + self.tn

    @property
    def correct(self) -> Amount:
        return self.tp + self.tn

    @property
    def wrong(self) -> Amount:
        return self.fp + self.fn

    @property
    def values(self) -> dict[str, Amount]:
        """The value of each symbol in the formulas."""
        return {"tp": self.tp, "fp": self.fp, "fn": self.fn, "tn": self.tn}

    def floats(self) -> tuple[Numbers, Numbers, Numbers, Numbers]:
        return self.tp * 1.0, self.fp * 1.0, self.fn * 1.0, self.tn * 1.0

    def whole(self) -> tuple[int, int, int, int]:
        return int(self.tp), int(self.fp), int(self.fn), int(self.tn)


class AtPrevalence(NamedTuple):
    """A test's table, and a prevalence at which the test is to be used."""

    cells: Cells
    prevalence: float
