"""Each metric as a real attribute, so that editors complete it and type checkers know it.

A test holds these lists to the catalogues.
"""

from __future__ import annotations

from typing import Any, Generic, Self, TypeVar, overload

from fourfold.errors import InputError
from fourfold.metrics.record import canonical
from fourfold.reports.report import Report
from fourfold.summaries.estimate import Estimate

T = TypeVar("T")


class Detail(Generic[T]):
    """An attribute that a report takes from its summary. Data of another kind may lack it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, report: None, owner: type) -> Self: ...
    @overload
    def __get__(self, report: Report, owner: type) -> T: ...
    def __get__(self, report: Report | None, owner: type) -> Any:
        return self if report is None else self.read(report)

    def read(self, report: Report) -> Any:
        return detail_of(report, self.name)


class Figure(Detail[Estimate]):
    """A metric."""

    def read(self, report: Report) -> Estimate:
        estimate = report.metrics.get(self.name)
        if estimate is None:
            raise _lacking(report, self.name)
        return estimate


def detail_of(report: Report, name: str) -> Any:
    if not hasattr(type(report.summary), name) and name not in vars(report.summary):
        raise _lacking(report, name)
    return getattr(report.summary, name)


def _lacking(report: Report, name: str) -> AttributeError:
    advice = report.summary.advice_on(canonical(name)) or f"Its metrics are {', '.join(report.metrics)}."
    return AttributeError(str(InputError(f"This report has no {name!r}. {advice}")))


class TwoClassFigures(Report):
    accuracy = Figure()
    error_rate = Figure()
    baseline_accuracy = Figure()
    balanced_accuracy = Figure()
    sensitivity = Figure()
    specificity = Figure()
    precision = Figure()
    npv = Figure()
    f1 = Figure()
    mcc = Figure()
    kappa = Figure()
    fpr = Figure()
    fnr = Figure()
    fdr = Figure()
    prevalence = Figure()
    youden_j = Figure()
    lr_positive = Figure()
    lr_negative = Figure()
    dor = Figure()
    iou = Figure()
    recall = Figure()
    ppv = Figure()
    cost = Figure()
    baseline_cost = Figure()


class ManyClassFigures(Report):
    macro_iou = Figure()
    worst_recall = Figure()
    linear_kappa = Figure()
    quadratic_kappa = Figure()
    within_one = Figure()
    macro_precision = Figure()
    weighted_precision = Figure()
    macro_recall = Figure()
    weighted_recall = Figure()
    macro_f1 = Figure()
    weighted_f1 = Figure()


class ScoreFigures(Report):
    auc = Figure()
    average_precision = Figure()
    macro_auc = Figure()
    top_accuracy = Figure()
    brier = Figure()
    baseline_brier = Figure()
    log_loss = Figure()
    baseline_log_loss = Figure()
    calibration_error = Figure()


class PairedFigures(Report):
    difference = Figure()
    sensitivity_difference = Figure()
    specificity_difference = Figure()
    cost_difference = Figure()


class ReadingFigures(Report):
    error = Figure()
    sd = Figure()
    absolute_error = Figure()
    rmse = Figure()
    percent_error = Figure()
    percent_accuracy = Figure()
    percent_bias = Figure()
    agreement_low = Figure()
    agreement_high = Figure()
    cv = Figure()
    recovery = Figure()
    slope = Figure()
    intercept = Figure()
    r_squared = Figure()
    baseline_rmse = Figure()
    ccc = Figure()
