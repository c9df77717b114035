"""The metrics of scores, and of two models on the same cases."""

from dataclasses import replace
from math import inf

from fourfold.formula.tree import Symbol
from fourfold.metrics.cells import NEGATIVES, POSITIVES, TOTAL
from fourfold.metrics.record import Method, Metric, catalogue
from fourfold.metrics.two_class import ACCURACY, SENSITIVITY, SPECIFICITY
from fourfold.numbers.display import Unit

_BY_PAIRED = Method("Newcombe's paired method", "methods.paired")
_OF_RANKINGS = {
    "auc": Method("paired DeLong with a pseudo-count", "differences.of_rankings"),
    "average_precision": Method("paired jackknife with a pseudo-count", "differences.of_rankings"),
}
_BY_PAIRED_JACKKNIFE = Method("MOVER with a jackknife correlation", "differences.square_and_add")
_BY_DELONG = Method("logit DeLong widened to Wilson limits", "auc.auc_interval")

AUC = Metric(
    "auc",
    "AUC",
    (Symbol("ordered", "pairs in order") + Symbol("tied", "tied pairs") / 2) / (POSITIVES * NEGATIVES),
    "The chance that a positive case scores higher than a negative one. Guessing scores 0.5.",
    unit=Unit.RATIO,
    interval=_BY_DELONG,
    headline=True,
)

SCORES = catalogue(
    AUC,
    Metric(
        "average_precision",
        "average precision",
        Symbol("precision_sum", "Σ precision at each positive") / POSITIVES,
        "Precision at each positive case's score, averaged. Guessing scores the prevalence.",
        unit=Unit.RATIO,
        headline=True,
    ),
)

AMONG = {
    "accuracy": "all",
    "error_rate": "all",
    "sensitivity": "positive",
    "fnr": "positive",
    "specificity": "negative",
    "fpr": "negative",
}
"""The metrics that count what is right, or wrong, among the same cases for every model."""

_ONLY_A, _ONLY_B = Symbol("only_a", "only A right"), Symbol("only_b", "only B right")


def difference_in(metric: Metric) -> Metric:
    """The metric that is A's figure less B's."""
    if metric.name not in AMONG:
        formula = Symbol("a", f"{metric.label} of A") - Symbol("b", f"{metric.label} of B")
        method = _OF_RANKINGS.get(metric.name, _BY_PAIRED_JACKKNIFE)
    elif metric.better == "higher":
        formula, method = (_ONLY_A - _ONLY_B) / TOTAL, _BY_PAIRED
    else:
        formula, method = (
            (_ONLY_B - _ONLY_A) / TOTAL,
            _BY_PAIRED._replace(function="differences.paired_errors"),
        )
    least, most = metric.range
    return Metric(
        "difference",
        f"difference in {metric.label}",
        formula,
        f"A's {metric.label} less B's, on the same cases.",
        unit=metric.unit,
        range=(least - most, most - least),
        better=metric.better,
        interval=method,
        headline=True,
    )


DIFFERENCE = difference_in(ACCURACY)

BY_SIDE = {
    rate.name: replace(
        difference_in(rate),
        name=f"{rate.name}_difference",
        meaning=f"A's {rate.label} less B's: the same comparison, on the {AMONG[rate.name]} cases alone.",
    )
    for rate in (SENSITIVITY, SPECIFICITY)
}
"""The differences that every comparison with two classes has, by their metric."""

COMPARISON = catalogue(DIFFERENCE, *BY_SIDE.values())

COST_DIFFERENCE = Metric(
    "cost_difference",
    "difference in cost",
    Symbol("cost_a", "cost of A") - Symbol("cost_b", "cost of B"),
    "A's cost per case less B's. Below 0, A is the cheaper.",
    unit=Unit.AMOUNT,
    range=(-inf, inf),
    better="lower",
    headline=True,
)
