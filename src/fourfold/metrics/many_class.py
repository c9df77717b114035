"""The metrics of a table with any number of classes. Each is a formula in sums over the classes."""

from dataclasses import dataclass, replace
from typing import Literal

from fourfold.formula.tree import Expr, Number, Symbol, apply
from fourfold.metrics.cells import POSITIVES, PREDICTED_POSITIVES, TP
from fourfold.metrics.record import Method, Metric, catalogue
from fourfold.metrics.two_class import (
    ACCURACY,
    BALANCED_ACCURACY,
    BASELINE_ACCURACY,
    ERROR_RATE,
    F1,
    IOU,
    KAPPA,
    MCC,
    PRECISION,
    SENSITIVITY,
    SPECIFICITY,
)

_BY_MEAN_RECALL = Method("jackknife score", "class_means.mean_recall")
_BY_MEAN_F1 = Method("bias-corrected jackknife score", "class_means.mean_f1")
_BY_MEAN_IOU = Method("outer of score and transformed F1 limits", "by_class.mean_iou")
_BY_LOWEST = Method("lowest of the classes' limits", "by_class.worst_recall")
_BY_DELTA = Method("delta method with pseudo-counts", "pseudo_counts.delta_with_pseudo_counts")


@dataclass(frozen=True)
class ClassSum:
    """A `term` of each class against the rest, added up. An undefined term counts 0.

    It runs over the classes that occur at all, those that occur as actual, or every column of the
    table, which takes in "no answer".
    """

    term: Expr
    over: Literal["classes", "actual", "columns"] = "classes"


SUMS: dict[str, ClassSum] = {}
"""How to work out each symbol in the formulas below, apart from those that are about one class."""


def _sum(label: str, term: Expr, over: Literal["classes", "actual", "columns"] = "classes") -> Symbol:
    SUMS[label] = ClassSum(term, over)
    return Symbol(label, label)


LARGEST = Symbol("largest", "largest class")
WEAKEST_FOUND = Symbol("weakest found", "matched in weakest class")
WEAKEST = Symbol("weakest", "weakest class")
TOTAL = _sum("total", POSITIVES)
_CORRECT = _sum("correct", TP)
_CLASSES = _sum("classes", Number(1))
_CHANCE = _sum("Σ(actual × predicted)", POSITIVES * PREDICTED_POSITIVES)
_AGREEMENT = _CORRECT * TOTAL - _CHANCE
_SQUARE = TOTAL * TOTAL


def _averages(metric: Metric, word: str) -> tuple[Metric, Metric]:
    name = word.lower()
    macro = Metric(
        f"macro_{name}",
        f"macro {word}",
        _sum(f"Σ {word}", metric.formula) / _CLASSES,
        f"The mean {word} of the classes, each counting the same.",
        unit=metric.unit,
        interval=_BY_MEAN_F1 if metric is F1 else None,
        headline=metric is F1,
    )
    weighted = Metric(
        f"weighted_{name}",
        f"weighted {word}",
        _sum(f"Σ(actual × {word})", metric.formula * POSITIVES) / TOTAL,
        f"The mean {word} of the classes, each counting by its size.",
        unit=metric.unit,
    )
    return macro, weighted


MANY_CLASS = catalogue(
    replace(ACCURACY, formula=_CORRECT / TOTAL, also=()),
    replace(ERROR_RATE, formula=(TOTAL - _CORRECT) / TOTAL, also=()),
    replace(BASELINE_ACCURACY, formula=LARGEST / TOTAL, also=()),
    replace(
        BALANCED_ACCURACY,
        formula=_sum("Σ recall of actual classes", SENSITIVITY.formula, "actual")
        / _sum("actual classes", Number(1), "actual"),
        meaning="The accuracy if all classes were equally common: the mean of their recalls.",
        interval=_BY_MEAN_RECALL,
    ),
    *_averages(PRECISION, "precision"),
    *_averages(SENSITIVITY, "recall"),
    *_averages(F1, "F1"),
    replace(
        MCC,
        formula=_AGREEMENT
        / apply(
            "sqrt",
            (_SQUARE - _sum("Σ predicted²", PREDICTED_POSITIVES * PREDICTED_POSITIVES, "columns"))
            * (_SQUARE - _sum("Σ actual²", POSITIVES * POSITIVES)),
        ),
        interval=_BY_DELTA,
    ),
    replace(KAPPA, formula=_AGREEMENT / (_SQUARE - _CHANCE), interval=_BY_DELTA, headline=True),
    Metric(
        "macro_iou",
        "macro IoU",
        _sum("Σ IoU", IOU.formula) / _CLASSES,
        "The mean IoU of the classes, each counting the same: mIoU.",
        interval=_BY_MEAN_IOU,
    ),
    Metric(
        "worst_recall",
        "worst recall",
        WEAKEST_FOUND / WEAKEST,
        "The lowest recall of any class that occurs.",
        interval=_BY_LOWEST,
    ),
)

PER_CLASS = catalogue(SENSITIVITY, SPECIFICITY, PRECISION, F1)
"""The figures given for each class against the rest."""
