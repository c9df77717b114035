"""The metrics of a two-class table."""

from math import inf

from fourfold.formula.tree import Symbol, apply
from fourfold.metrics.cells import ALL_CASES, CORRECT, FN, FP, POSITIVES, TN, TOTAL, TP, WRONG
from fourfold.metrics.record import PROPORTION, Method, Metric, catalogue
from fourfold.numbers.display import Unit

_BY_MEAN_RATE = Method("MOVER on Wilson limits", "two_class.mean_rate")
_BY_F1 = Method("transformed Wilson", "two_class.f1")
_BY_CELLS = Method("MOVER over the cells", "two_class.over_cells")
_BY_RATE_RATIO = Method("Koopman score", "two_class.rate_ratio")
_BY_ODDS_RATIO = Method("Cornfield score", "two_class.odds_ratio")
_BY_MIXED_RATES = Method("MOVER at the set prevalence", "two_class.accuracy_at_prevalence")
_BY_BAYES = Method("Koopman score through Bayes' rule", "two_class.predictive_value_at_prevalence")

SENSITIVITY = Metric(
    "sensitivity",
    "sensitivity",
    TP / (TP + FN),
    "Of the cases that really are positive, the share that was found.",
    interval=PROPORTION,
    also=(TP / POSITIVES,),
    headline=True,
    long_name="Sensitivity (recall)",
)
SPECIFICITY = Metric(
    "specificity",
    "specificity",
    TN / (TN + FP),
    "Of the cases that really are negative, the share that was cleared.",
    interval=PROPORTION,
    headline=True,
)
PREVALENCE = Metric(
    "prevalence",
    "prevalence",
    (TP + FN) / ALL_CASES,
    "The share of all cases that really are positive.",
    better=None,
    interval=PROPORTION,
    also=(POSITIVES / TOTAL,),
)
_SE, _SP, _PREV = SENSITIVITY.symbol, SPECIFICITY.symbol, PREVALENCE.symbol

CELLS_FROM_RATES = {
    TP: _SE * _PREV,
    FP: (1 - _SP) * (1 - _PREV),
    FN: (1 - _SE) * _PREV,
    TN: _SP * (1 - _PREV),
}
"""Each cell as a share of all cases."""
_TP, _FP, _FN, _TN = CELLS_FROM_RATES.values()

ACCURACY = Metric(
    "accuracy",
    "accuracy",
    (TP + TN) / ALL_CASES,
    "The share of all predictions that are correct.",
    interval=PROPORTION,
    also=(_TP + _TN, CORRECT / TOTAL),
    headline=True,
)
ERROR_RATE = Metric(
    "error_rate",
    "error rate",
    (FP + FN) / ALL_CASES,
    "The share of all predictions that are wrong.",
    better="lower",
    interval=PROPORTION,
    also=(WRONG / TOTAL, _FN + _FP, 1 - ACCURACY.symbol),
    headline=True,
)
BASELINE_ACCURACY = Metric(
    "baseline_accuracy",
    "baseline accuracy",
    apply("max", TP + FN, FP + TN) / ALL_CASES,
    "What always answering the commonest class would score, with no skill at all.",
    better=None,
    also=(apply("max", _PREV, 1 - _PREV),),
    headline=True,
)
BALANCED_ACCURACY = Metric(
    "balanced_accuracy",
    "balanced accuracy",
    (_SE + _SP) / 2,
    "The accuracy if both classes were equally common. Guessing scores 50%.",
    interval=_BY_MEAN_RATE,
    headline=True,
)
PRECISION = Metric(
    "precision",
    "precision",
    TP / (TP + FP),
    "Of the cases predicted positive, the share that really is.",
    interval=PROPORTION,
    also=(_TP / (_TP + _FP),),
    headline=True,
    long_name="Precision (PPV)",
)
NPV = Metric(
    "npv",
    "NPV",
    TN / (TN + FN),
    "Negative predictive value: of the cases predicted negative, the share that really is.",
    interval=PROPORTION,
    also=(_TN / (_TN + _FN),),
    headline=True,
)
F1 = Metric(
    "f1",
    "F1",
    2 * TP / (2 * TP + FP + FN),
    "Precision and recall in one figure, high only when both are. It ignores true negatives.",
    unit=Unit.RATIO,
    interval=_BY_F1,
    also=(2 * PRECISION.symbol * _SE / (PRECISION.symbol + _SE),),
    headline=True,
)
MCC = Metric(
    "mcc",
    "MCC",
    (TP * TN - FP * FN) / apply("sqrt", (TP + FP) * (TP + FN) * (TN + FP) * (TN + FN)),
    "Matthews correlation between prediction and truth: 1 is perfect, 0 is guessing, −1 is always wrong.",
    unit=Unit.RATIO,
    range=(-1, 1),
    interval=_BY_CELLS,
    headline=True,
)
KAPPA = Metric(
    "kappa",
    "kappa",
    2 * (TP * TN - FP * FN) / ((TP + FP) * (FP + TN) + (TP + FN) * (FN + TN)),
    "Agreement beyond what chance would give: 1 is perfect, 0 is none.",
    unit=Unit.RATIO,
    range=(-1, 1),
    interval=_BY_CELLS,
    long_name="Cohen's kappa",
)
IOU = Metric(
    "iou",
    "IoU",
    TP / (TP + FP + FN),
    "Intersection over union: of the cases that are positive or are predicted so, the share that are both.",
    interval=PROPORTION,
)

TWO_CLASS = catalogue(
    ACCURACY,
    ERROR_RATE,
    BASELINE_ACCURACY,
    BALANCED_ACCURACY,
    SENSITIVITY,
    SPECIFICITY,
    PRECISION,
    NPV,
    F1,
    MCC,
    KAPPA,
    Metric(
        "fpr",
        "false positive rate",
        FP / (FP + TN),
        "Of the cases that really are negative, the share that raised a false alarm.",
        better="lower",
        interval=PROPORTION,
        also=(1 - _SP,),
    ),
    Metric(
        "fnr",
        "false negative rate",
        FN / (FN + TP),
        "Of the cases that really are positive, the share that was missed.",
        better="lower",
        interval=PROPORTION,
        also=(1 - _SE,),
    ),
    Metric(
        "fdr",
        "false discovery rate",
        FP / (TP + FP),
        "Of the cases predicted positive, the share that is a false alarm.",
        better="lower",
        interval=PROPORTION,
        also=(1 - PRECISION.symbol,),
    ),
    PREVALENCE,
    Metric(
        "youden_j",
        "Youden's J",
        _SE + _SP - 1,
        "How much more often a positive case is flagged than a negative one. Guessing scores 0.",
        unit=Unit.RATIO,
        range=(-1, 1),
        interval=_BY_MEAN_RATE,
    ),
    Metric(
        "lr_positive",
        "LR+",
        _SE / (1 - _SP),
        "Positive likelihood ratio: a positive result multiplies the odds of being positive by this.",
        unit=Unit.RATIO,
        range=(0, inf),
        interval=_BY_RATE_RATIO,
        long_name="Likelihood ratio +",
    ),
    Metric(
        "lr_negative",
        "LR−",
        (1 - _SE) / _SP,
        "Negative likelihood ratio: a negative result multiplies the odds of being positive by this.",
        unit=Unit.RATIO,
        range=(0, inf),
        better="lower",
        interval=_BY_RATE_RATIO,
        long_name="Likelihood ratio −",
    ),
    Metric(
        "dor",
        "DOR",
        TP * TN / (FP * FN),
        "The odds of a positive result in positive cases, over those odds in negative cases.",
        unit=Unit.RATIO,
        range=(0, inf),
        interval=_BY_ODDS_RATIO,
        also=(_SE * _SP / ((1 - _SE) * (1 - _SP)),),
        long_name="Diagnostic odds ratio",
    ),
    IOU,
)

AT_PREVALENCE = {ACCURACY.name: _BY_MIXED_RATES, PRECISION.name: _BY_BAYES, NPV.name: _BY_BAYES}
"""The metrics that move with prevalence, and the method of each one's interval at another."""

_COST_FP, _COST_FN = Symbol("cost_fp", "cost of FP"), Symbol("cost_fn", "cost of FN")

COSTS = catalogue(
    Metric(
        "cost",
        "cost per case",
        (_COST_FP * FP + _COST_FN * FN) / ALL_CASES,
        "The cost of all false alarms and misses, spread over all cases.",
        unit=Unit.AMOUNT,
        range=(0, inf),
        better="lower",
        also=((_COST_FP * FP + _COST_FN * FN) / TOTAL,),
        headline=True,
    ),
    Metric(
        "baseline_cost",
        "baseline cost",
        apply("min", _COST_FP * (FP + TN), _COST_FN * (TP + FN)) / ALL_CASES,
        "The cost per case of always giving the cheaper answer.",
        unit=Unit.AMOUNT,
        range=(0, inf),
        better=None,
        also=(apply("min", _COST_FP * (1 - _PREV), _COST_FN * _PREV),),
        headline=True,
    ),
)
"""The metrics that join when each kind of error has a price."""
