"""The questions of “How accuracy misleads”."""

from fourfold.lesson import examples as ex
from fourfold.lesson.chapters.chapter import Chapter, on_counts
from fourfold.lesson.questions import Alternative, Essay, ExamQuestion, MultipleChoice, deduction, said
from fourfold.numbers.display import amount


def chapter() -> Chapter:
    ill = ex.DISEASE
    offered = [
        Alternative(text, "Work it out from the matrix, and believe what you get.")
        for text in ("97%", "90%", "85%", "70%")
    ]
    trust = (
        f"The accuracy is {said(ill.accuracy)}, which is not among the four figures. Printed options can be "
        "wrong. Check your working once, then trust the formula and show your steps: do not pick the nearest."
    )
    return Chapter(
        "misleading",
        "How accuracy misleads",
        "A model can score nearly full marks without looking at a single case.",
        on_counts(ex.EVERYONE_PASSES, "accuracy", "baseline_accuracy"),
        [
            MultipleChoice(
                f"{said(ex.NEVER_FRAUD.prevalence)} of payments are fraud. A detector is advertised as "
                f"{said(ex.NEVER_FRAUD.accuracy)} accurate. How much of the fraud does it catch?",
                [
                    Alternative(
                        "Nearly all of it", "It might. But what would a detector score that never fires?"
                    ),
                    Alternative(
                        "About half", "Nothing here says so. What would a detector score that never fires?"
                    ),
                    Alternative(
                        "You cannot tell, and it may be none",
                        f"A detector that never fires also scores {said(ex.NEVER_FRAUD.accuracy)}.",
                        True,
                    ),
                ],
            )
        ],
        [
            ExamQuestion(
                f"Of {amount(ill.counts.total)} people tested for a rare disease, "
                f"{amount(ill.counts.positives)} have it. The test finds {amount(ill.counts.tp)} of them. "
                f"It also wrongly flags {amount(ill.counts.fp)} people who are well.",
                [
                    MultipleChoice(
                        "What is the accuracy of the test?",
                        [*offered, Alternative("None of these", trust, True)],
                        marks=3,
                        workings=[ill.accuracy.steps],
                    ),
                    Essay(
                        "Give two reasons not to be impressed by that figure.",
                        [
                            f"Telling everyone that they are well would score {said(ill.baseline_accuracy)}.",
                            f"The test misses {said(ill.fnr)} of the people who are ill.",
                        ],
                    ),
                ],
                groundwork=deduction(ex.DISEASE_FACTS),
            )
        ],
    )
