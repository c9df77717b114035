"""The words and the metrics of a report on any number of classes."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from fourfold.formula.tree import Apply, Expr, Symbol, apply
from fourfold.metrics.many_class import MANY_CLASS, PER_CLASS
from fourfold.metrics.ordered import ORDERED
from fourfold.metrics.record import Catalogue
from fourfold.metrics.two_class import IOU
from fourfold.options import Options
from fourfold.options.masks import MaskOptions
from fourfold.summaries.wording import reworded, with_headline


class ClassWording(NamedTuple):
    """`by_class` and `by_group` head the column of each metric in those tables."""

    by_class: Mapping[str, str]
    by_group: Mapping[str, str]
    worst_classes: str
    confusions: str
    diagonal: str
    shade: str


_AGAINST_TRUTH = ClassWording(
    {"sensitivity": "Recall", "precision": "Precision", "f1": "F1"},
    {"accuracy": "Accuracy", "baseline_accuracy": "Baseline", "balanced_accuracy": "Balanced"},
    "The classes with the most misses",
    "Commonest confusions",
    "Correct predictions lie on the diagonal.",
    "share of the actual class",
)
_AGAINST_COMPARATOR = ClassWording(
    {"sensitivity": "Test agrees", "precision": "Comparator agrees", "f1": "Specific"},
    {**_AGAINST_TRUTH.by_group, "accuracy": "Agreement"},
    "The classes with the most disagreements",
    "Commonest disagreements",
    "The two agree on the diagonal.",
    "share of the comparator's class",
)

_OF_COMPARATOR = "the share of the comparator's cases on which the test agrees"
_OF_TEST = "the share of the test's cases on which the comparator agrees"
_OF_BOTH = "the share of both tests' results that the other matches"
_AGREEMENT = {
    "accuracy": ("overall agreement", "The share of cases on which the two tests agree."),
    "error_rate": ("disagreement", "The share of cases on which the two tests differ."),
    "baseline_accuracy": (
        "baseline agreement",
        "What always giving the comparator's commonest result scores.",
    ),
    "balanced_accuracy": (
        "balanced agreement",
        f"The mean over the comparator's classes of {_OF_COMPARATOR}.",
    ),
    "worst_recall": ("lowest class agreement", f"The lowest over the classes of {_OF_COMPARATOR}."),
    "macro_recall": ("macro agreement with comparator", f"The mean over the classes of {_OF_COMPARATOR}."),
    "weighted_recall": ("weighted agreement with comparator", f"The mean by class size of {_OF_COMPARATOR}."),
    "macro_precision": ("macro agreement with test", f"The mean over the classes of {_OF_TEST}."),
    "weighted_precision": ("weighted agreement with test", f"The mean by class size of {_OF_TEST}."),
    "macro_f1": ("macro specific agreement", f"The mean over the classes of {_OF_BOTH}."),
    "weighted_f1": ("weighted specific agreement", f"The mean by class size of {_OF_BOTH}."),
}
_IN_FORMULAS = {
    "correct": "agreed",
    "actual": "comparator",
    "predicted": "test",
    "recall": "agreement",
    "precision": "agreement with test",
    "F1": "specific agreement",
}


def class_wording(options: Options) -> ClassWording:
    wording = _AGAINST_COMPARATOR if options.comparator else _AGAINST_TRUTH
    if isinstance(options, MaskOptions):
        return wording._replace(by_class={**wording.by_class, IOU.name: IOU.label})
    return wording


def class_catalogue(options: Options) -> Catalogue:
    return _catalogue(options.comparator, options.ordered, isinstance(options, MaskOptions))


def per_class(options: Options) -> Catalogue:
    """The figures given for each class against the rest."""
    return {**PER_CLASS, IOU.name: IOU} if isinstance(options, MaskOptions) else PER_CLASS


@cache
def _catalogue(has_comparator: bool, is_ordered: bool, of_masks: bool) -> Catalogue:
    metrics = {**MANY_CLASS, **ORDERED} if is_ordered else MANY_CLASS
    if has_comparator:
        metrics = {**reworded(metrics, _AGREEMENT), "mcc": replace(metrics["mcc"], headline=False)}
        metrics = {name: replace(each, formula=_of_agreement(each.formula)) for name, each in metrics.items()}
    return with_headline(metrics, "macro_iou") if of_masks else metrics


def _of_agreement(formula: Expr) -> Expr:
    """The same formula, in words that take neither test for the truth."""
    if isinstance(formula, Apply):
        return apply(formula.operation, *map(_of_agreement, formula.operands))
    if not isinstance(formula, Symbol):
        return formula
    label = formula.label
    for word, instead in _IN_FORMULAS.items():
        label = label.replace(word, instead)
    return replace(formula, label=label)
