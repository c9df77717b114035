"""What a chapter is made of. Its prose is in the page's templates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from fourfold.api.counts import counts
from fourfold.lesson.questions import ExamQuestion, MultipleChoice
from fourfold.numbers.display import amount
from fourfold.render.blocks import Figures
from fourfold.reports.report import Report
from fourfold.reports.views import TwoClassReport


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
        estimates = [report.metrics[name].without_interval() for name in self.shown]
        return Figures(estimates, report.options.confidence)


@dataclass(frozen=True)
class Chapter:
    slug: str
    title: str
    summary: str
    experiment: Experiment
    checks: Sequence[MultipleChoice]
    exam: Sequence[ExamQuestion]


def on_counts(report: TwoClassReport, *shown: str) -> Experiment:
    start = {name: amount(value) for name, value in report.accuracy.values.items()}
    return Experiment(counts, start, shown, {"classes": ",".join(report.names)})
