"""The questions of “The matrix and the formula”."""

from fourfold.formula.notation import TEXT
from fourfold.lesson import examples as ex
from fourfold.lesson.chapters.chapter import Chapter, on_counts
from fourfold.lesson.questions import (
    Alternative,
    Essay,
    ExamQuestion,
    MultipleChoice,
    calculate,
    how_many,
    whole_matrix,
)
from fourfold.metrics.two_class import ACCURACY
from fourfold.numbers.display import amount


def chapter() -> Chapter:
    tp, fp, fn, tn = map(amount, ex.STUDENTS.counts)
    return Chapter(
        "matrix",
        "The matrix and the formula",
        "Four boxes hold everything a yes-or-no test can get right or wrong.",
        on_counts(ex.SPAM, "accuracy", "error_rate"),
        [
            MultipleChoice(
                "A smoke alarm goes off, but there is no fire. Which box is that?",
                [
                    Alternative(
                        "True positive", "The alarm said yes, but a true positive needs a real fire."
                    ),
                    Alternative("False positive", "It said yes (positive) and it was wrong (false).", True),
                    Alternative("False negative", "Negative would mean that the alarm stayed silent."),
                    Alternative("True negative", "That is a quiet alarm in a house with no fire."),
                ],
            ),
            MultipleChoice(
                "Accuracy is a share of all the predictions. Which boxes make up that share?",
                [
                    Alternative("TP and FP", "Those are all the yes answers, and the false ones are wrong."),
                    Alternative("TP alone", "That leaves out the times it rightly said no."),
                    Alternative("TP and TN", "A correct yes and a correct no both count.", True),
                    Alternative("FP and FN", "Those are the wrong answers. Their share is the error rate."),
                ],
            ),
        ],
        [
            ExamQuestion(
                "",
                [
                    Essay(
                        "Write down the formula for accuracy, and say what its terms mean.",
                        [
                            f"Accuracy = {TEXT.write(ACCURACY.formula)}: the correct predictions "
                            "over all predictions.",
                            "TP and TN count the cases rightly called positive and rightly called negative. "
                            "FP and FN count those wrongly called positive and wrongly called negative.",
                        ],
                    )
                ],
            ),
            ExamQuestion(
                f"A model predicts whether each of {amount(ex.STUDENTS.counts.total)} students will pass. "
                f"Of those it expects to pass, {tp} pass and {fp} fail. Of those it expects to fail, {fn} "
                f"pass and {tn} fail.",
                [
                    Essay(
                        "Draw the confusion matrix, with pass as the positive class.",
                        [
                            "The rows and columns are labelled predicted and actual, pass and fail.",
                            f"The cells are TP = {tp}, FP = {fp}, FN = {fn} and TN = {tn}.",
                        ],
                    ),
                    calculate(ex.STUDENTS, "accuracy"),
                    how_many(ex.STUDENTS, "wrong"),
                ],
                groundwork=[whole_matrix(ex.STUDENTS)],
            ),
        ],
    )
