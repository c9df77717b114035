"""The chapters: what each lets the reader vary, and what it asks. Their prose is in the page's templates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from fourfold.api.readings import measure
from fourfold.api.typed import counts, rates
from fourfold.formula.notation import TEXT
from fourfold.lesson import examples as ex
from fourfold.lesson.questions import (
    Choice,
    Essay,
    Option,
    Question,
    calculate,
    cells_only,
    deduction,
    how_many,
)
from fourfold.metrics.record import Metric
from fourfold.metrics.two_class import ACCURACY, ERROR_RATE, PRECISION, SENSITIVITY, SPECIFICITY
from fourfold.numbers.display import amount, percent
from fourfold.render.blocks import Figures
from fourfold.render.stories.two_class import matrix
from fourfold.reports.base import Report
from fourfold.reports.estimate import Estimate
from fourfold.reports.measurement import MeasurementReport
from fourfold.reports.two_class import TwoClassReport


@dataclass(frozen=True)
class Experiment:
    """An example whose `start` values the reader can change. `shown` names the metrics that follow them."""

    call: Callable[..., Report]
    start: Mapping[str, str]
    shown: Sequence[str]
    fixed: Mapping[str, str]

    def options(self, typed: Mapping[str, str]) -> dict[str, str]:
        """The keywords of the call. A prevalence is typed before a % sign, so the reader leaves it off."""
        given = {**typed, **self.fixed}
        if prevalence := given.get("prevalence", "").strip():
            given["prevalence"] = prevalence.removesuffix("%") + "%"
        return given

    def figures(self, report: Report) -> Figures:
        """Without intervals, which would come before the chapter that explains them."""
        estimates = [replace(report.metrics[name], find_interval=None) for name in self.shown]
        return Figures(estimates, report.options.confidence)


@dataclass(frozen=True)
class Chapter:
    slug: str
    title: str
    summary: str
    experiment: Experiment
    checks: Sequence[Choice]
    exam: Sequence[Question]


def _on_counts(report: TwoClassReport, *shown: str) -> Experiment:
    start = {name: amount(value) for name, value in report.values.items()}
    return Experiment(counts, start, shown, {"classes": ",".join(report.names)})


def _said(estimate: Estimate) -> str:
    return estimate.shown(trim=True)


def _formula(metric: Metric) -> str:
    return TEXT.write(metric.formula)


def _which_metric(prompt: str, right: Metric, among: Sequence[Metric]) -> Choice:
    return Choice(
        prompt,
        [Option(each.title, f"{each.meaning} It is {_formula(each)}.", each is right) for each in among],
    )


def _the_matrix() -> Chapter:
    tp, fp, fn, tn = map(amount, ex.STUDENTS.counts)
    return Chapter(
        "matrix",
        "The matrix and the formula",
        "Four boxes hold everything a yes-or-no test can get right or wrong.",
        _on_counts(ex.SPAM, "accuracy", "error_rate"),
        [
            Choice(
                "A smoke alarm goes off, but there is no fire. Which box is that?",
                [
                    Option("True positive", "The alarm said yes, but a true positive needs a real fire."),
                    Option("False positive", "It said yes (positive) and it was wrong (false).", True),
                    Option("False negative", "Negative would mean that the alarm stayed silent."),
                    Option("True negative", "That is a quiet alarm in a house with no fire."),
                ],
            ),
            _which_metric(
                "Which metric counts all the correct predictions, of both kinds?",
                ACCURACY,
                (PRECISION, SENSITIVITY, ACCURACY, ERROR_RATE),
            ),
        ],
        [
            Question(
                "",
                [
                    Essay(
                        "Write down the formula for accuracy, and say what its terms mean.",
                        [
                            f"Accuracy = {_formula(ACCURACY)}: the correct predictions over all predictions.",
                            "TP and TN count the cases rightly called positive and rightly called negative. "
                            "FP and FN count those wrongly called positive and wrongly called negative.",
                        ],
                    )
                ],
            ),
            Question(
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
                groundwork=[matrix(ex.STUDENTS)],
            ),
        ],
    )


def _misleading() -> Chapter:
    ill = ex.DISEASE
    offered = [
        Option(text, "Work it out from the matrix, and believe what you get.")
        for text in ("97%", "90%", "85%", "70%")
    ]
    trust = (
        f"The accuracy is {_said(ill.accuracy)}, which is not among the four figures. Printed options can be "
        "wrong. Check your working once, then trust the formula and show your steps: do not pick the nearest."
    )
    return Chapter(
        "misleading",
        "How accuracy misleads",
        "A model can score nearly full marks without looking at a single case.",
        _on_counts(ex.EVERYONE_PASSES, "accuracy", "baseline_accuracy"),
        [
            Choice(
                f"{_said(ex.NEVER_FRAUD.prevalence)} of payments are fraud. A detector is advertised as "
                f"{_said(ex.NEVER_FRAUD.accuracy)} accurate. How much of the fraud does it catch?",
                [
                    Option("Nearly all of it", "It might. But what would a detector score that never fires?"),
                    Option(
                        "About half", "Nothing here says so. What would a detector score that never fires?"
                    ),
                    Option(
                        "You cannot tell, and it may be none",
                        f"A detector that never fires also scores {_said(ex.NEVER_FRAUD.accuracy)}.",
                        True,
                    ),
                ],
            )
        ],
        [
            Question(
                f"Of {amount(ill.counts.total)} people tested for a rare disease, "
                f"{amount(ill.counts.positives)} have it. The test finds {amount(ill.counts.tp)} of them. "
                f"It also wrongly flags {amount(ill.counts.fp)} people who are well.",
                [
                    Choice(
                        "What is the accuracy of the test?",
                        [*offered, Option("None of these", trust, True)],
                        marks=3,
                        workings=[ill.accuracy.steps],
                    ),
                    Essay(
                        "Give two reasons not to be impressed by that figure.",
                        [
                            "Telling everyone that they are well would score "
                            f"{_said(ill.baseline_accuracy)}.",
                            f"The test misses {_said(ill.fnr)} of the people who are ill.",
                        ],
                    ),
                ],
                groundwork=deduction(ex.DISEASE_FACTS),
            )
        ],
    )


def _trust() -> Chapter:
    costs = ex.NEW_SCANNER.options.costs
    return Chapter(
        "trust",
        "When accuracy can be trusted",
        "It needs classes of similar size, and errors of similar cost.",
        _on_counts(ex.RELAXED, "accuracy", "cost", "baseline_cost"),
        [
            Choice(
                "Where is accuracy a fair summary?",
                [
                    Option(
                        "Screening a whole town for a rare cancer",
                        "The classes are lopsided, and a miss is grave.",
                    ),
                    Option(
                        "Sorting an even mix of cat and dog photos",
                        "The classes are the same size, and neither mistake is worse.",
                        True,
                    ),
                    Option(
                        "Sorting an even mix of safe and poisonous mushrooms",
                        "The classes are even, but one mistake wastes a mushroom and the other can kill.",
                    ),
                ],
            )
        ],
        [
            Question(
                "",
                [
                    Essay(
                        "Is accuracy always a good way to judge a model? Explain, with an example.",
                        [
                            "No. When one class is far larger, always predicting it scores well with no "
                            "skill.",
                            f"For example, if {_said(ex.EVERYONE_PASSES.prevalence)} of students pass, "
                            f"predicting pass for all of them scores {_said(ex.EVERYONE_PASSES.accuracy)} "
                            "and finds none who fail.",
                            "Accuracy also counts a miss and a false alarm alike, though one may cost far "
                            "more.",
                        ],
                    )
                ],
            ),
            Question(
                f"A new scanner checks frames. A false alarm costs {amount(costs['cost_fp'])} and a "
                f"missed crack costs {amount(costs['cost_fn'])}.",
                [calculate(ex.NEW_SCANNER, "error_rate"), calculate(ex.NEW_SCANNER, "cost")],
                given=[cells_only(ex.NEW_SCANNER)],
            ),
        ],
    )


def _other_metrics() -> Chapter:
    among = (ACCURACY, PRECISION, SENSITIVITY, SPECIFICITY)
    tp, fp, fn, tn = map(amount, ex.SAMPLES.counts)
    return Chapter(
        "metrics",
        "What to use instead",
        "Precision, recall and their relatives each answer a sharper question.",
        _on_counts(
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
            _which_metric(
                "A scanner must miss as few cracks as it can. Which metric matters most?", SENSITIVITY, among
            ),
            _which_metric(
                "Your test came back positive. Which metric says how likely it is to be right?",
                PRECISION,
                among,
            ),
        ],
        [
            Question(
                f"A model is tried on {amount(ex.SAMPLES.counts.total)} samples. It gives TP = {tp}, TN = "
                f"{tn}, FP = {fp} and FN = {fn}.",
                [calculate(ex.SAMPLES, name) for name in ("accuracy", "precision", "sensitivity", "f1")],
                groundwork=[matrix(ex.SAMPLES)],
            )
        ],
    )


def _prevalence() -> Chapter:
    test, town = ex.WALK_IN, ex.SCREENING
    fixed = {name: _said(test.metrics[name]) for name in ("sensitivity", "specificity")}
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
            Choice(
                "A test moves from a hospital ward to a town where the illness is much rarer. What happens "
                "to its precision?",
                [
                    Option("It rises", "More well people means more false alarms among the positives."),
                    Option(
                        "It stays the same",
                        "Sensitivity and specificity may. Precision depends on who is tested.",
                    ),
                    Option(
                        "It falls", "There are fewer true cases to find, and more well people to alarm.", True
                    ),
                ],
            )
        ],
        [
            Question(
                f"A test with sensitivity {fixed['sensitivity']} and specificity {fixed['specificity']} is "
                f"used on {amount(town.counts.total)} people, of whom {_said(town.prevalence)} are ill.",
                [
                    calculate(town, "accuracy"),
                    replace(calculate(counts(**town.counts._asdict()), "precision"), marks=3),
                    Essay(
                        "What should happen after a positive result, and why?",
                        ["A second, different test, because most positive results here are false alarms."],
                    ),
                ],
                groundwork=[matrix(town)],
            )
        ],
    )


def _reading(report: MeasurementReport) -> dict[str, str]:
    return {name: amount(report.values[name]) for name in ("measured", "true")}


def _measurement() -> Chapter:
    ruler = _reading(ex.RULER)
    return Chapter(
        "measurement",
        "Accuracy of a measurement",
        "How close is a reading to the truth, and why is that not precision?",
        Experiment(measure, _reading(ex.SCALE), ("percent_accuracy", "percent_error", "absolute_error"), {}),
        [
            Choice(
                "A clock is always exactly five minutes fast. What is it?",
                [
                    Option(
                        "Accurate but not precise",
                        "Accurate means close to the truth, and this clock never is.",
                    ),
                    Option(
                        "Precise but not accurate", "Its error never varies, but it is never right.", True
                    ),
                    Option("Neither", "Its error is the same every time. That is what precise means."),
                ],
            )
        ],
        [
            Question(
                f"A rod is measured as {ruler['measured']} cm. Its true length is {ruler['true']} cm.",
                [
                    replace(calculate(ex.RULER, "absolute_error", "cm"), marks=1),
                    calculate(ex.RULER, "percent_error"),
                    replace(calculate(ex.RULER, "percent_accuracy"), marks=1),
                ],
            )
        ],
    )


def _mistakes() -> Chapter:
    right, swapped = ex.STUDENTS, ex.SWAPPED
    return Chapter(
        "mistakes",
        "Common mistakes",
        "The slips that lose marks, and how to catch each one.",
        _on_counts(right, "accuracy", "precision", "sensitivity"),
        [
            _which_metric(
                "You swap FP and FN by mistake. Which of these still comes out right, whatever the numbers?",
                ACCURACY,
                (PRECISION, ACCURACY, SENSITIVITY, SPECIFICITY),
            )
        ],
        [
            Question(
                f"From this matrix, a student finds a precision of {_said(swapped.precision)}.",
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


CHAPTERS = {
    chapter.slug: chapter
    for chapter in (
        _the_matrix(),
        _misleading(),
        _trust(),
        _other_metrics(),
        _prevalence(),
        _measurement(),
        _mistakes(),
    )
}
