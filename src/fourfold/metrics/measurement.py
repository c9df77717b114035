"""The metrics of one reading, and of a series."""

from dataclasses import replace
from fractions import Fraction
from math import inf

from fourfold.formula.tree import Expr, Number, Symbol, apply
from fourfold.metrics.record import Metric, catalogue
from fourfold.numbers.display import Unit

MEASURED, TRUE = Symbol("measured", "measured"), Symbol("true", "true")

ERROR = Metric(
    "error",
    "error",
    MEASURED - TRUE,
    "How far the reading is over (+) or under (−) the true value.",
    unit=Unit.AMOUNT,
    range=(-inf, inf),
    better=None,
    headline=True,
)
ABSOLUTE_ERROR = replace(
    ERROR,
    name="absolute_error",
    label="absolute error",
    formula=abs(ERROR.formula),
    meaning="How far off the reading is, in either direction.",
    range=(0, inf),
    better="lower",
)
PERCENT_ERROR = replace(
    ABSOLUTE_ERROR,
    name="percent_error",
    label="percent error",
    formula=ABSOLUTE_ERROR.formula / abs(TRUE) * 100,
    meaning="The absolute error as a percentage of the true value.",
    unit=Unit.PERCENT,
)
PERCENT_ACCURACY = Metric(
    "percent_accuracy",
    "percent accuracy",
    100 - PERCENT_ERROR.symbol,
    "What is left of 100% after the percent error.",
    unit=Unit.PERCENT,
    range=(-inf, 100),
    headline=True,
)

ONE_READING = catalogue(ERROR, ABSOLUTE_ERROR, PERCENT_ERROR, PERCENT_ACCURACY)

_N = Symbol("n", "n")


def _mean(metric: Metric, meaning: str) -> Metric:
    total = Symbol(f"sum_{metric.name}", f"Σ {metric.label}")
    return replace(metric, label=f"mean {metric.label}", formula=total / _N, meaning=meaning)


def _limit(name: str, label: str, formula: Expr, side: str) -> Metric:
    meaning = f"About 1 error in 40 lies {side} this, if the errors are bell-shaped."
    return replace(ERROR, name=name, label=label, formula=formula, meaning=meaning)


_BIAS = replace(
    _mean(ERROR, "How far the readings lean over (+) or under (−) on average."), long_name="Bias (mean error)"
)
_MEAN_PERCENT_ERROR = _mean(PERCENT_ERROR, "Each reading's percent error, averaged.")
_SD = replace(
    ABSOLUTE_ERROR,
    name="sd",
    label="SD",
    formula=apply("sqrt", Symbol("sum_deviation", "Σ(error − mean error)²") / (_N - 1)),
    meaning="How much the errors scatter. A small spread means precise, which is not the same as accurate.",
    long_name="Spread (SD of errors)",
)
_MARGIN = Number(Fraction("1.96")) * Symbol("sd", "SD")

SERIES = catalogue(
    _BIAS,
    _SD,
    _mean(ABSOLUTE_ERROR, "How far off a reading is on average, in either direction."),
    replace(
        ABSOLUTE_ERROR,
        name="rmse",
        label="RMSE",
        formula=apply("sqrt", Symbol("sum_squared_error", "Σ error²") / _N),
        meaning="Root mean square error: bias and spread in one figure, which large errors dominate.",
    ),
    _MEAN_PERCENT_ERROR,
    replace(PERCENT_ACCURACY, formula=100 - _MEAN_PERCENT_ERROR.symbol),
    replace(
        ERROR,
        name="percent_bias",
        label="percent bias",
        formula=Symbol("error", "mean error") / abs(TRUE) * 100,
        meaning="The bias as a percentage of the one true value.",
        unit=Unit.PERCENT,
    ),
    _limit("agreement_low", "lower limit of agreement", Symbol("error", "mean error") - _MARGIN, "below"),
    _limit("agreement_high", "upper limit of agreement", Symbol("error", "mean error") + _MARGIN, "above"),
)
