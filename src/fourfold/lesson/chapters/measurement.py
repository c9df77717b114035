"""The questions of “Accuracy of a measurement”."""

from dataclasses import replace

from fourfold.api.readings import measure
from fourfold.lesson import examples as ex
from fourfold.lesson.chapters.chapter import Chapter, Experiment
from fourfold.lesson.questions import Alternative, ExamQuestion, MultipleChoice, calculate
from fourfold.numbers.display import amount
from fourfold.reports.views import Measurement


def _reading(report: Measurement) -> dict[str, str]:
    return {name: amount(report.error.values[name]) for name in ("measured", "true")}


def chapter() -> Chapter:
    ruler = _reading(ex.RULER)
    return Chapter(
        "measurement",
        "Accuracy of a measurement",
        "How close is a reading to the truth, and why is that not precision?",
        Experiment(measure, _reading(ex.SCALE), ("percent_accuracy", "percent_error", "absolute_error"), {}),
        [
            MultipleChoice(
                "A clock is always exactly five minutes fast. What is it?",
                [
                    Alternative(
                        "Accurate but not precise",
                        "Accurate means close to the truth, and this clock never is.",
                    ),
                    Alternative(
                        "Precise but not accurate", "Its error never varies, but it is never right.", True
                    ),
                    Alternative("Neither", "Its error is the same every time. That is what precise means."),
                ],
            )
        ],
        [
            ExamQuestion(
                f"A rod is measured as {ruler['measured']} cm. Its true length is {ruler['true']} cm.",
                [
                    replace(calculate(ex.RULER, "absolute_error", "cm"), marks=1),
                    calculate(ex.RULER, "percent_error"),
                    replace(calculate(ex.RULER, "percent_accuracy"), marks=1),
                ],
            )
        ],
    )
