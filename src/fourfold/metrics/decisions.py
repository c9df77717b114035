"""The metrics of scores, and of two models on the same cases."""

from dataclasses import replace
from math import inf

from fourfold.formula.tree import Symbol
from fourfold.metrics.cells import NEGATIVES, POSITIVES, TOTAL
from fourfold.metrics.record import Method, Metric, catalogue
from fourfold.numbers.display import Unit

_BY_PAIRED = Method("Newcombe's paired method", "methods.paired")
_BY_DELONG = Method("logit DeLong widened to Wilson limits", "methods.auc")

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

DIFFERENCE = Metric(
    "difference",
    "difference in accuracy",
    (Symbol("only_a", "only A right") - Symbol("only_b", "only B right")) / TOTAL,
    "A's accuracy less B's, on the same cases.",
    range=(-1, 1),
    interval=_BY_PAIRED,
    headline=True,
)

COMPARISON = catalogue(
    DIFFERENCE,
    *(
        replace(
            DIFFERENCE,
            name=f"{rate}_difference",
            label=f"difference in {rate}",
            meaning=f"A's {rate} less B's: the same comparison, on the {side} cases alone.",
        )
        for rate, side in (("sensitivity", "positive"), ("specificity", "negative"))
    ),
)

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
