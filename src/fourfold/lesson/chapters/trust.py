"""The questions of “When accuracy can be trusted”."""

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
from fourfold.numbers.display import amount


def chapter() -> Chapter:
    costs = ex.NEW_SCANNER.options.costs
    return Chapter(
        "trust",
        "When accuracy can be trusted",
        "It needs classes of similar size, and errors of similar cost.",
        on_counts(ex.RELAXED, "accuracy", "cost", "baseline_cost"),
        [
            MultipleChoice(
                "Which job does accuracy suit?",
                [
                    Alternative(
                        "Screening a whole town for a rare cancer",
                        "The classes are lopsided, and a miss is grave.",
                    ),
                    Alternative(
                        "Sorting an even mix of cat and dog photos",
                        "The classes are the same size, and neither mistake is worse.",
                        True,
                    ),
                    Alternative(
                        "Sorting an even mix of safe and poisonous mushrooms",
                        "The classes are even, but one mistake wastes a mushroom and the other can kill.",
                    ),
                ],
            )
        ],
        [
            ExamQuestion(
                "",
                [
                    Essay(
                        "Is accuracy always a good way to judge a model? Explain, with an example.",
                        [
                            "No. When one class is far larger, always predicting it scores well with no "
                            "skill.",
                            f"For example, if {said(ex.EVERYONE_PASSES.prevalence)} of students pass, "
                            f"predicting pass for all of them scores {said(ex.EVERYONE_PASSES.accuracy)} "
                            "and finds none who fail.",
                            "Accuracy also counts a miss and a false alarm alike, though one may cost far "
                            "more.",
                        ],
                    )
                ],
            ),
            ExamQuestion(
                f"A new scanner checks frames. A false alarm costs {amount(costs['cost_fp'])} and a "
                f"missed crack costs {amount(costs['cost_fn'])}.",
                [calculate(ex.NEW_SCANNER, "error_rate"), calculate(ex.NEW_SCANNER, "cost")],
                given=[cells_only(ex.NEW_SCANNER)],
            ),
        ],
    )
