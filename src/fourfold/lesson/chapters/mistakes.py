"""The questions of “Common mistakes”."""

from fourfold.lesson import examples as ex
from fourfold.lesson.chapters.chapter import Chapter, on_counts
from fourfold.lesson.questions import (
    Alternative,
    Essay,
    ExamQuestion,
    MultipleChoice,
    calculate,
    cells_only,
    said,
)


def _changed_by_the_swap(name: str, change: str) -> Alternative:
    right, swapped = ex.STUDENTS.metrics[name], ex.SWAPPED.metrics[name]
    return Alternative(
        right.metric.title,
        f"The swap puts {change}, which here turns a {right.metric.label} of {said(right)} "
        f"into {said(swapped)}.",
    )


def chapter() -> Chapter:
    right, swapped = ex.STUDENTS, ex.SWAPPED
    return Chapter(
        "mistakes",
        "Common mistakes",
        "The slips that lose marks, and how to catch each one.",
        on_counts(right, "accuracy", "precision", "sensitivity"),
        [
            MultipleChoice(
                "You swap FP and FN by mistake. Which of these still comes out right, whatever the numbers?",
                [
                    _changed_by_the_swap("precision", "FN in place of FP"),
                    Alternative(
                        "Accuracy",
                        f"The swap changes neither TP + TN nor the total, so it stays at "
                        f"{said(right.accuracy)}.",
                        True,
                    ),
                    _changed_by_the_swap("sensitivity", "FP in place of FN"),
                    _changed_by_the_swap("specificity", "FN in place of FP"),
                ],
            )
        ],
        [
            ExamQuestion(
                f"From this matrix, a student finds a precision of {said(swapped.precision)}.",
                [
                    Essay(
                        "What went wrong?",
                        ["They used FN in place of FP, which gives the recall instead of the precision."],
                    ),
                    calculate(right, "precision"),
                ],
                given=[cells_only(right)],
            )
        ],
    )
