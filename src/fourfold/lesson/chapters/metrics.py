"""The questions of “What to use instead”."""

from fourfold.lesson import examples as ex
from fourfold.lesson.chapters.chapter import Chapter, on_counts
from fourfold.lesson.questions import Alternative, ExamQuestion, MultipleChoice, calculate, whole_matrix
from fourfold.numbers.display import amount


def chapter() -> Chapter:
    tp, fp, fn, tn = map(amount, ex.SAMPLES.counts)
    return Chapter(
        "metrics",
        "What to use instead",
        "Precision, recall and their relatives each answer a sharper question.",
        on_counts(
            ex.DISEASE,
            "accuracy",
            "sensitivity",
            "specificity",
            "precision",
            "f1",
            "balanced_accuracy",
            "mcc",
        ),
        [
            MultipleChoice(
                "A scanner must miss as few cracks as it can. Which metric matters most?",
                [
                    Alternative(
                        "Accuracy", "If cracks are rare, it could miss them all and still be accurate."
                    ),
                    Alternative(
                        "Precision (PPV)",
                        "Precision looks only at what was flagged, so it never sees a missed crack.",
                    ),
                    Alternative(
                        "Sensitivity (recall)",
                        "It is the share of the cracks that were found, so every miss lowers it.",
                        True,
                    ),
                    Alternative(
                        "Specificity",
                        "Specificity looks only at sound frames, so a missed crack leaves it unchanged.",
                    ),
                ],
            ),
            MultipleChoice(
                "Your test came back positive. Which metric says how likely it is to be right?",
                [
                    Alternative(
                        "Accuracy", "Accuracy mixes in all the negative results, and yours is positive."
                    ),
                    Alternative(
                        "Precision (PPV)",
                        "It starts from the positive results, and gives the share that are right.",
                        True,
                    ),
                    Alternative(
                        "Sensitivity (recall)",
                        "Sensitivity starts from people known to be ill. You know only your result.",
                    ),
                    Alternative(
                        "Specificity",
                        "Specificity starts from people known to be well. You know only your result.",
                    ),
                ],
            ),
        ],
        [
            ExamQuestion(
                f"A model is tried on {amount(ex.SAMPLES.counts.total)} samples. It gives TP = {tp}, TN = "
                f"{tn}, FP = {fp} and FN = {fn}.",
                [calculate(ex.SAMPLES, name) for name in ("accuracy", "precision", "sensitivity", "f1")],
                groundwork=[whole_matrix(ex.SAMPLES)],
            )
        ],
    )
