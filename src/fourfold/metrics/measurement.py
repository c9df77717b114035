"""The metrics of one reading, and of a series."""

from dataclasses import replace
from fractions import Fraction
from math import inf

from fourfold.formula.tree import Expr, Number, Symbol, apply
from fourfold.metrics.record import Method, Metric, catalogue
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

FEW_READINGS = 10
"""Fewer readings than this give a rough spread, and limits of agreement that mean little."""

AGREEMENT_Z = Fraction("1.96")
DEMING = "Student's t about Deming's line"

_STUDENT = "Student's t"
_CHI_SQUARE = "chi-square, widened for heavy tails,"
_LEAST_SQUARES = "Student's t about the least-squares line"

_N = Symbol("n", "n")
_MEAN_ERROR = Symbol("error", "mean error")
_MEAN_MEASURED = Symbol("measured", "mean measured")
_SPREAD = Symbol("sd", "SD")
_SQUARED_ERRORS = Symbol("sum_squared_error", "Σ error²")
_TRUE_SQUARES = Symbol("true_squares", "Σ(true − mean)²")
_PRODUCTS = Symbol("products", "Σ(true − mean)(measured − mean)")


def _mean(metric: Metric, meaning: str, interval: Method) -> Metric:
    total = Symbol(f"sum_{metric.name}", f"Σ {metric.label}")
    label = f"mean {metric.label}"
    return replace(metric, label=label, formula=total / _N, meaning=meaning, interval=interval)


def _limit(name: str, label: str, formula: Expr, side: str) -> Metric:
    meaning = f"About 1 error in 40 lies {side} this, if the errors are bell-shaped."
    interval = Method("Zou's MOVER, widened for skew and heavy tails,", "readings.agreement")
    return replace(ERROR, name=name, label=label, formula=formula, meaning=meaning, interval=interval)


_BIAS = replace(
    _mean(
        ERROR,
        "How far the readings lean over (+) or under (−) on average.",
        Method(_STUDENT, "readings.bias"),
    ),
    long_name="Bias (mean error)",
)
_MEAN_PERCENT_ERROR = _mean(
    PERCENT_ERROR, "Each reading's percent error, averaged.", Method(_CHI_SQUARE, "readings.percent_error")
)
_MARGIN = Number(AGREEMENT_Z) * _SPREAD

OF_ANY_SERIES = catalogue(
    _BIAS,
    replace(
        ABSOLUTE_ERROR,
        name="sd",
        label="SD",
        formula=apply("sqrt", Symbol("sum_deviation", "Σ(error − mean error)²") / (_N - 1)),
        meaning="How much the errors scatter. A small spread means precise, which need not mean accurate.",
        long_name="Spread (SD of errors)",
        interval=Method(_CHI_SQUARE, "readings.sd"),
    ),
    _mean(
        ABSOLUTE_ERROR,
        "How far off a reading is on average, in either direction.",
        Method(_CHI_SQUARE, "readings.absolute_error"),
    ),
    replace(
        ABSOLUTE_ERROR,
        name="rmse",
        label="RMSE",
        formula=apply("sqrt", _SQUARED_ERRORS / _N),
        meaning="Root mean square error: bias and spread in one figure, which large errors dominate.",
        interval=Method(_CHI_SQUARE, "readings.rmse"),
    ),
    _MEAN_PERCENT_ERROR,
    replace(
        PERCENT_ACCURACY,
        formula=100 - _MEAN_PERCENT_ERROR.symbol,
        interval=Method(_CHI_SQUARE, "readings.percent_accuracy"),
    ),
)

OF_REPLICATES = catalogue(
    replace(
        ERROR,
        name="percent_bias",
        label="percent bias",
        formula=_MEAN_ERROR / abs(TRUE) * 100,
        meaning="The bias as a percentage of the one true value.",
        unit=Unit.PERCENT,
        interval=Method(_STUDENT, "readings.percent_bias"),
    ),
    replace(
        ERROR,
        name="recovery",
        label="recovery",
        formula=_MEAN_MEASURED / TRUE * 100,
        meaning="The mean reading as a percentage of the one true value.",
        unit=Unit.PERCENT,
        interval=Method(_STUDENT, "readings.recovery"),
    ),
    replace(
        PERCENT_ERROR,
        name="cv",
        label="CV",
        formula=_SPREAD / abs(_MEAN_MEASURED) * 100,
        meaning="The coefficient of variation: the SD of replicates as a percentage of their mean.",
        interval=Method(_CHI_SQUARE, "readings.cv"),
    ),
)

LIMITS = catalogue(
    _limit("agreement_low", "lower limit of agreement", _MEAN_ERROR - _MARGIN, "below"),
    _limit("agreement_high", "upper limit of agreement", _MEAN_ERROR + _MARGIN, "above"),
)

_SLOPE = replace(
    ERROR,
    name="slope",
    label="slope",
    formula=_PRODUCTS / _TRUE_SQUARES,
    meaning="How much the reading rises for each 1 of true value. Other than 1, it is a proportional bias.",
    unit=Unit.RATIO,
    interval=Method(_LEAST_SQUARES, "lines.slope"),
)
_INTERCEPT = replace(
    ERROR,
    name="intercept",
    label="intercept",
    formula=_MEAN_ERROR - (Symbol("slope", "slope") - 1) * Symbol("true", "mean true"),
    meaning="What the fitted line reads at a true value of 0.",
    interval=Method(_LEAST_SQUARES, "lines.intercept"),
)

AGAINST_THE_MEAN = catalogue(
    Metric(
        "r_squared",
        "R²",
        1 - _SQUARED_ERRORS / _TRUE_SQUARES,
        "The share of the baseline's squared error that is avoided. Below 0, the baseline does better.",
        unit=Unit.RATIO,
        range=(-inf, 1),
        interval=Method("the delta method on the log scale", "lines.r_squared"),
        headline=True,
    ),
    replace(
        ABSOLUTE_ERROR,
        name="baseline_rmse",
        label="baseline RMSE",
        formula=apply("sqrt", _TRUE_SQUARES / _N),
        meaning="The RMSE of always answering the mean of the true values.",
        better=None,
    ),
)

OF_VARYING_TRUTH = {**catalogue(_SLOPE, _INTERCEPT), **AGAINST_THE_MEAN}

OF_TWO_METHODS = catalogue(
    replace(
        _SLOPE,
        formula=(Symbol("square_gap", "D") + Symbol("deming_root", "√(D² + 4P²)"))
        / (2 * Symbol("products", "P")),
        meaning="The slope of Deming's line, which allows both methods the same error.",
        long_name="Slope (Deming)",
        interval=Method(DEMING, "lines.slope"),
    ),
    replace(_INTERCEPT, long_name="Intercept (Deming)", interval=Method(DEMING, "lines.intercept")),
    Metric(
        "ccc",
        "concordance",
        2 * _PRODUCTS / (2 * _PRODUCTS + _SQUARED_ERRORS),
        "Lin's concordance correlation: 1 when the two methods always agree, and 0 when they are unrelated.",
        unit=Unit.RATIO,
        range=(-1, 1),
        interval=Method("Lin's, on Fisher's scale,", "lines.concordance"),
        headline=True,
        long_name="Concordance (Lin)",
    ),
)

SERIES = {**OF_ANY_SERIES, **OF_REPLICATES, **LIMITS, **OF_VARYING_TRUTH}
COMPARED_SERIES = {**SERIES, **OF_TWO_METHODS}
