"""The question of whether accuracy suits a case."""

from fractions import Fraction

from fourfold.lesson.questions import Alternative, MultipleChoice, said
from fourfold.lesson.scenarios import Scenario
from fourfold.numbers.display import amount
from fourfold.reports.two_class import TwoClassReport

_LOPSIDED = Fraction(2, 3)


def suitability(scenario: Scenario, report: TwoClassReport) -> MultipleChoice:
    """The answer follows from the story alone. Tables are drawn so that at most one objection applies."""
    is_lopsided = report.baseline_accuracy >= _LOPSIDED
    is_grave = scenario.grave is not None
    reason = _reason(report, is_lopsided, is_grave)
    return MultipleChoice(
        "Is accuracy alone a fair way to judge it?",
        [
            Alternative(
                "Yes: the classes are similar in size, and the errors in cost",
                reason,
                not (is_lopsided or is_grave),
            ),
            Alternative("No: one class is far larger than the other", reason, is_lopsided),
            Alternative("No: one kind of error costs far more than the other", reason, is_grave),
        ],
    )


def _reason(report: TwoClassReport, is_lopsided: bool, is_grave: bool) -> str:
    sizes = f"The classes hold {amount(report.counts.positives)} and {amount(report.counts.negatives)} cases"
    if is_lopsided:
        return (
            f"{sizes}, so always answering “{report.commonest}” would score "
            f"{said(report.baseline_accuracy)} with no skill at all."
        )
    if is_grave:
        return (
            f"{sizes}, which is even enough. But a miss is far worse, and accuracy counts both errors alike."
        )
    return f"{sizes}, which is even enough, and neither error is much worse than the other."
