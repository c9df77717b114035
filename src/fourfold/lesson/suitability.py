"""The question of whether accuracy suits a case."""

from fractions import Fraction

from fourfold.lesson.questions import Alternative, MultipleChoice, said
from fourfold.lesson.scenarios import Scenario
from fourfold.numbers.display import amount
from fourfold.reports.views import TwoClassReport

_LOPSIDED = Fraction(2, 3)


def suitability(scenario: Scenario, report: TwoClassReport) -> MultipleChoice:
    """The answer follows from the story alone. Tables are drawn so that at most one objection applies."""
    is_lopsided = report.baseline_accuracy >= _LOPSIDED
    is_grave = scenario.grave is not None
    reason = _reason(report, is_lopsided, is_grave) + _beside_the_verdict(report, is_lopsided, is_grave)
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


def _beside_the_verdict(report: TwoClassReport, is_lopsided: bool, is_grave: bool) -> str:
    """The question judges the job and a report judges the result. Where they part, the pupil hears why."""
    if is_lopsided and not report.findings:
        return " The calculator calls this accuracy a fair summary, but only after checking each class."
    if is_grave and not report.findings:
        return " The calculator calls this accuracy a fair summary, as it has not been told the costs."
    if not is_lopsided and any(finding.code == "misleading_accuracy" for finding in report.findings):
        weaker = said(min(report.sensitivity, report.specificity))
        return (
            f" Check each class too: it gets only {weaker} of one class right, so the calculator says that "
            "accuracy flatters this result."
        )
    return ""
