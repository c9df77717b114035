"""What the findings need to know of each class, and the clauses that tell it."""

from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from fourfold.numbers.display import amount, percent
from fourfold.numbers.exact import Amount, decimal
from fourfold.words import class_name


class ClassCount(NamedTuple):
    """One class: its actual `cases`, the `answers` that name it, and those `found` by both."""

    name: str
    found: Amount
    cases: Amount
    answers: Amount
    squares: Amount | None = None
    """The sum of its cases' squared weights, if they have weights."""

    @property
    def recall(self) -> Fraction:
        return share(self.found, self.cases)

    @property
    def precision(self) -> Fraction:
        return share(self.found, self.answers)

    @property
    def trials(self) -> tuple[int, int]:
        """Cases found and missed, for a test. Weighted cases count as Kish's effective number."""
        if not self.squares:
            return int(self.found), int(self.cases - self.found)
        size = round(self.cases / self.squares * self.cases)
        found = round(size * self.found / self.cases)
        return found, size - found


class Amounts(Enum):
    """What a table holds."""

    COUNTS = auto()
    WEIGHTS = auto()
    EXPECTED = auto()


class Voice(NamedTuple):
    """How a report speaks of its classes. `binary` names the positive class and then the negative, if any."""

    amounts: Amounts = Amounts.COUNTS
    binary: tuple[str, str] | None = None
    comparator: bool = False
    digits: int | None = None

    @property
    def measure(self) -> str:
        return "agreement" if self.comparator else "accuracy"

    @property
    def recall(self) -> str:
        return "agreement" if self.comparator else "recall"

    def percent(self, value: Amount) -> str:
        return percent(value, self.digits)

    def case_noun(self, name: str) -> str:
        return f"{'comparator' if self.comparator else 'actual'} {class_name(name)} case"

    def is_negative(self, name: str) -> bool:
        return self.binary is not None and name == self.binary[1]

    def recall_label(self, name: str) -> str:
        if self.binary is None:
            return f"{'agreement on' if self.comparator else 'recall of'} {class_name(name)}"
        if self.comparator:
            return f"{self._side(name)} percent agreement"
        return "specificity" if self.is_negative(name) else "sensitivity"

    def missed(self, each: ClassCount) -> str:
        """Such as "10 of 50 actual yes cases were missed"."""
        missed = each.cases - each.found
        subject, is_one = self._portion(missed, each.cases, self.case_noun(each.name))
        is_expected = self.amounts is Amounts.EXPECTED
        if self.comparator:
            fate = (
                f"{'would get' if is_expected else 'got'} {'the other' if self.binary else 'another'} result"
            )
        elif self.is_negative(each.name):
            fate = "would raise a false alarm" if is_expected else "raised a false alarm"
        elif is_expected:
            fate = "would be missed"
        else:
            fate = "was missed" if is_one else "were missed"
        return f"{subject} {fate}"

    def wrong_answers(self, each: ClassCount) -> str:
        """Such as "95 of 253 positive answers are wrong (precision 62.45%)"."""
        kind = self._side(each.name) if self.binary else class_name(each.name)
        subject, is_one = self._portion(each.answers - each.found, each.answers, f"{kind} answer")
        verb = "is" if is_one else "are"
        if self.amounts is Amounts.EXPECTED:
            verb = "would be"
        if self.comparator:
            return f"{subject} {verb} at odds with the comparator"
        label = "NPV" if self.is_negative(each.name) else "precision"
        return f"{subject} {verb} wrong ({label} {self.percent(each.precision)})"

    def _side(self, name: str) -> str:
        return "negative" if self.is_negative(name) else "positive"

    def _portion(self, part: Amount, whole: Amount, noun: str) -> tuple[str, bool]:
        """So many of a noun, and whether its verb is singular."""
        if self.amounts is not Amounts.COUNTS:
            aside = " by weight" if self.amounts is Amounts.WEIGHTS else ""
            return f"{self.percent(share(part, whole))} of {noun}s{aside}", False
        if part != whole:
            return f"{amount(part)} of {amount(whole)} {noun}s", part == 1
        if whole == 1:
            return f"the only {noun}", True
        return f"both {noun}s" if whole == 2 else f"all {amount(whole)} {noun}s", False


def share(part: Amount, whole: Amount) -> Fraction:
    """The quotient, without the trace of rounding that sums of weights leave."""
    if isinstance(part, float) or isinstance(whole, float):
        return decimal(float(f"{part / whole:.13g}"))
    return Fraction(part, whole)


def accuracy_of(classes: Sequence[ClassCount]) -> Fraction:
    return share(sum(each.found for each in classes), sum(each.cases for each in classes))


def baseline_of(classes: Sequence[ClassCount]) -> Fraction:
    return share(max(each.cases for each in classes), sum(each.cases for each in classes))
