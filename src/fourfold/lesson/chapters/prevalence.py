"""The questions of “One test, two clinics”."""

from dataclasses import replace
from typing import Any

from fourfold.api.counts import counts
from fourfold.api.facts import solve
from fourfold.api.rates import rates
from fourfold.lesson import examples as ex
from fourfold.lesson.chapters.chapter import Chapter, Experiment
from fourfold.lesson.questions import (
    Alternative,
    Essay,
    ExamQuestion,
    MultipleChoice,
    calculate,
    deduction,
    said,
)
from fourfold.numbers.display import amount, percent


def chapter() -> Chapter:
    test, town = ex.WALK_IN, ex.SCREENING
    fixed: dict[str, Any] = {name: said(test.metrics[name]) for name in ("sensitivity", "specificity")}
    facts = solve(total=town.counts.total, prevalence=said(town.prevalence), classes=town.names, **fixed)
    return Chapter(
        "prevalence",
        "One test, two clinics",
        "Accuracy depends on who is tested, as well as on the test.",
        Experiment(
            rates,
            {"prevalence": percent(test.prevalence.exact).removesuffix("%")},
            ("accuracy", "precision", "npv", "sensitivity", "specificity"),
            {**fixed, "classes": ",".join(test.names)},
        ),
        [
            MultipleChoice(
                "A test moves from a hospital ward to a town where the illness is much rarer. What happens "
                "to its precision?",
                [
                    Alternative("It rises", "More well people means more false alarms among the positives."),
                    Alternative(
                        "It stays the same",
                        "Sensitivity and specificity may. Precision depends on who is tested.",
                    ),
                    Alternative(
                        "It falls", "There are fewer true cases to find, and more well people to alarm.", True
                    ),
                ],
            )
        ],
        [
            ExamQuestion(
                f"A test with sensitivity {fixed['sensitivity']} and specificity {fixed['specificity']} is "
                f"used on {amount(town.counts.total)} people, of whom {said(town.prevalence)} are ill.",
                [
                    calculate(town, "accuracy"),
                    replace(calculate(counts(**town.counts._asdict()), "precision"), marks=3),
                    Essay(
                        "What should happen after a positive result, and why?",
                        ["A second, different test, because most positive results here are false alarms."],
                    ),
                ],
                groundwork=deduction(facts),
            )
        ],
    )
