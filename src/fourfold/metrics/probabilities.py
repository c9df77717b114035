"""The metrics of probabilities, and of a score for each class."""

from math import inf

from fourfold.formula.tree import Symbol
from fourfold.metrics.record import PROPORTION, Method, Metric, catalogue
from fourfold.numbers.display import Unit

BINS = 15
"""Calibration is judged in this many bins of equal width."""

_TOTAL = Symbol("total", "total")
_BY_GAMMA = Method("gamma limits with room for an unseen error", "losses.mean_loss")
_BY_DELONG = Method("DeLong's variance in Wilson and logit limits", "macro_auc.macro_auc")

MACRO_AUC = Metric(
    "macro_auc",
    "macro AUC",
    Symbol("auc_sum", "Σ AUC of each class against the rest") / Symbol("classes", "actual classes"),
    "The mean AUC of the classes, each against the rest. Guessing scores 0.5.",
    unit=Unit.RATIO,
    interval=_BY_DELONG,
    headline=True,
)

TOP_ACCURACY = Metric(
    "top_accuracy",
    "top accuracy",
    Symbol("in_top", "cases with the actual class in the top") / _TOTAL,
    "How often the actual class is among the K with the highest scores.",
    interval=PROPORTION,
    headline=True,
)

BRIER = Metric(
    "brier",
    "Brier score",
    Symbol("squared_errors", "Σ (probability − outcome)²") / _TOTAL,
    "The mean squared error of the probabilities: of one class's with two classes, and of all with more.",
    unit=Unit.RATIO,
    range=(0, 2),
    better="lower",
    interval=_BY_GAMMA,
    headline=True,
)

LOG_LOSS = Metric(
    "log_loss",
    "log loss",
    Symbol("losses", "Σ −ln(probability of the actual class)") / _TOTAL,
    "The mean surprise at the actual class. It is infinite if one was given a probability of 0.",
    unit=Unit.RATIO,
    range=(0, inf),
    better="lower",
    interval=_BY_GAMMA,
    headline=True,
)

CALIBRATION_ERROR = Metric(
    "calibration_error",
    "calibration error",
    Symbol("gaps", "Σ over bins |Σ probability − Σ outcome|") / _TOTAL,
    f"The mean gap between how sure it is and how often it is right, over {BINS} equal bins.",
    better="lower",
    headline=True,
)

PROBABILITIES = catalogue(
    BRIER,
    Metric(
        "baseline_brier",
        "baseline Brier score",
        Symbol("baseline_squared_errors", "Σ (class share − outcome)²") / _TOTAL,
        "The Brier score of always giving each class's share of the cases as its probability.",
        unit=Unit.RATIO,
        better=None,
        headline=True,
    ),
    LOG_LOSS,
    Metric(
        "baseline_log_loss",
        "baseline log loss",
        Symbol("baseline_losses", "Σ −ln(share of the actual class)") / _TOTAL,
        "The log loss of always giving each class's share of the cases as its probability.",
        unit=Unit.RATIO,
        range=(0, inf),
        better=None,
        headline=True,
    ),
    CALIBRATION_ERROR,
)

CLASS_SCORES = catalogue(TOP_ACCURACY, MACRO_AUC)
