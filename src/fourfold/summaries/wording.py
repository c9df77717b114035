"""The words that a two-class report uses for its axes, cells and metrics."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from fourfold.metrics.record import Catalogue
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.options import Options
from fourfold.options.masks import MaskOptions


class Wording(NamedTuple):
    actual: str
    predicted: str
    cells: Mapping[str, str]
    right: str
    wrong: str
    catalogue: Catalogue


AGAINST_TRUTH = Wording(
    "Actual",
    "Predicted",
    {"tp": "true positive", "fp": "false positive", "fn": "false negative", "tn": "true negative"},
    "correct",
    "wrong",
    TWO_CLASS,
)

_AGREEMENT = {
    "accuracy": ("overall agreement", "The share of cases on which the two tests agree."),
    "error_rate": ("disagreement", "The share of cases on which the two tests differ."),
    "baseline_accuracy": (
        "baseline agreement",
        "What always giving the comparator's commoner result would score.",
    ),
    "balanced_accuracy": ("balanced agreement", "The mean of positive and negative percent agreement."),
    "sensitivity": (
        "positive percent agreement",
        "Of the comparator's positives, the share that the test calls positive.",
    ),
    "specificity": (
        "negative percent agreement",
        "Of the comparator's negatives, the share that the test calls negative.",
    ),
}


def reworded(metrics: Catalogue, words: Mapping[str, tuple[str, str]]) -> Catalogue:
    """`words` give some of the metrics another label and meaning."""
    changed = {
        name: replace(metrics[name], label=label, meaning=meaning, long_name=None)
        for name, (label, meaning) in words.items()
    }
    return {**metrics, **changed}


def with_headline(metrics: Catalogue, name: str) -> Catalogue:
    return {**metrics, name: replace(metrics[name], headline=True)}


# Without a reference standard, predictive values and their like would overclaim, so they leave the headlines.
AGAINST_COMPARATOR = Wording(
    "Comparator",
    "Test",
    {"tp": "agree", "fp": "differ", "fn": "differ", "tn": "agree"},
    "agree",
    "differ",
    {
        name: metric if name in _AGREEMENT else replace(metric, headline=name == "kappa")
        for name, metric in reworded(TWO_CLASS, _AGREEMENT).items()
    },
)


def wording_for(options: Options) -> Wording:
    wording = AGAINST_COMPARATOR if options.comparator else AGAINST_TRUTH
    if isinstance(options, MaskOptions):
        return wording._replace(catalogue=with_headline(wording.catalogue, "iou"))
    return wording
