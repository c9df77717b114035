"""What a question is made of. Its answers and working come from a report, never from its author."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple, TypeAlias

from fourfold.formula.working import Working
from fourfold.metrics.cells import QUANTITIES
from fourfold.metrics.record import Metric
from fourfold.numbers.display import Unit
from fourfold.render.blocks import Answer, Block, Matrix, Paragraph, Workings
from fourfold.render.stories.two_class import matrix
from fourfold.reports.report import Report
from fourfold.reports.views import Solution, TwoClassReport
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.wording import AGAINST_TRUTH
from fourfold.words import capitalised

_WITH_COLONS = AGAINST_TRUTH._replace(actual="Actual:", predicted="Predicted:")
_COUNTS = {
    "tp": "true positives (TP)",
    "fp": "false positives (FP)",
    "fn": "false negatives (FN)",
    "tn": "true negatives (TN)",
    "wrong": "wrong predictions",
}


@dataclass(frozen=True)
class Calculation:
    """A part whose answer is a number. `unit` is that of a reading, such as "g"."""

    prompt: str
    estimate: Estimate
    marks: int = 2
    unit: str = ""

    @property
    def is_count(self) -> bool:
        return self.estimate.metric.name in QUANTITIES

    @property
    def answer(self) -> str:
        return f"{said(self.estimate)} {self.unit}".strip()

    @property
    def working(self) -> list[Block]:
        # A single cell is read off the matrix, which the question's own working draws.
        is_cell = self.is_count and len(self.estimate.formula.leaves) == 1
        return [] if is_cell else [Workings([self.estimate.steps])]


class Alternative(NamedTuple):
    """`reply` is what someone who picks it should hear."""

    text: str
    reply: str
    right: bool = False


@dataclass(frozen=True)
class MultipleChoice:
    """A part with alternatives, exactly one of them right."""

    prompt: str
    alternatives: Sequence[Alternative]
    marks: int = 1
    workings: Sequence[Working] = ()

    @property
    def lettered(self) -> dict[str, Alternative]:
        return dict(zip(ascii_uppercase, self.alternatives, strict=False))

    @property
    def answer(self) -> str:
        return next(f"{letter}. {each.text}" for letter, each in self.lettered.items() if each.right)

    @property
    def working(self) -> list[Block]:
        reason = Paragraph(next(each.reply for each in self.alternatives if each.right))
        return [Workings(self.workings), reason] if self.workings else [reason]


@dataclass(frozen=True)
class Essay:
    """A part answered in words, which learners mark themselves: one mark for each of the `points`."""

    prompt: str
    points: Sequence[str]

    @property
    def answer(self) -> str:
        return "One mark for each point" if self.marks > 1 else "For the mark"

    @property
    def marks(self) -> int:
        return len(self.points)

    @property
    def working(self) -> list[Block]:
        return [Paragraph(point) for point in self.points]


QuestionPart: TypeAlias = Calculation | MultipleChoice | Essay


@dataclass(frozen=True)
class ExamQuestion:
    """`given` is shown with the story. `groundwork` is the working that all the parts rest on."""

    story: str
    parts: Sequence[QuestionPart]
    given: Sequence[Block] = ()
    groundwork: Sequence[Block] = ()

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def lettered(self) -> dict[str, QuestionPart]:
        return dict(zip(ascii_lowercase, self.parts, strict=False))

    def label(self, letter: str) -> str:
        """What goes before a part: "(a) ", or nothing if it is the only one."""
        return f"({letter}) " if len(self.parts) > 1 else ""

    @property
    def model_answer(self) -> list[Block]:
        blocks = list(self.groundwork)
        for letter, part in self.lettered.items():
            name = f"{part.estimate.metric.title}: " if isinstance(part, Calculation) else ""
            blocks += [Answer(self.label(letter) + name + part.answer), *part.working]
        return blocks


def said(estimate: Estimate) -> str:
    """A figure as it stands in a sentence."""
    return estimate.shown(trim=True)


def calculate(report: Report, name: str, unit: str = "") -> Calculation:
    estimate = report.metrics[name]
    return Calculation(f"Work out the {estimate.metric.label}.", estimate, unit=unit)


def how_many(report: TwoClassReport, name: str) -> Calculation:
    symbol = QUANTITIES[name]
    metric = Metric(
        name, symbol.label, symbol.definition or symbol, "", Unit.AMOUNT, long_name=capitalised(_COUNTS[name])
    )
    return Calculation(f"How many {_COUNTS[name]} are there?", report.summary.estimate(metric), marks=1)


def whole_matrix(report: TwoClassReport) -> Matrix:
    """Headed "Actual: a can" and "Predicted: no owl", since a class may be any phrase."""
    return matrix(report.counts, report.names, report.options)._replace(wording=_WITH_COLONS)


def cells_only(report: TwoClassReport) -> Matrix:
    """The matrix without its totals, since adding up is part of the exercise."""
    return whole_matrix(report)._replace(known=report.counts._asdict())


def deduction(solution: Solution) -> list[Block]:
    """The way from the facts given to the whole matrix."""
    assert solution.table is not None, "A question must give enough facts to fix its table."
    return [Workings(solution.steps, inline=True), whole_matrix(solution.table)]
