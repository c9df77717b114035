"""The difference between two models on metrics other than accuracy, with two classes and with five."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

import fourfold as ff
from coverage_families import FEW_CASES, Figures, Samples, Setting, drawn, population

METRICS = {
    2: (
        "error_rate",
        "balanced_accuracy",
        "precision",
        "npv",
        "f1",
        "iou",
        "mcc",
        "kappa",
        "lr_positive",
        "dor",
        "cost",
    ),
    5: (
        "balanced_accuracy",
        "macro_f1",
        "macro_iou",
        "macro_precision",
        "weighted_f1",
        "worst_recall",
        "quadratic_kappa",
        "within_one",
        "mcc",
        "kappa",
    ),
}
CLASS_SHARES = ([0.5, 0.5], [0.85, 0.15], [0.2] * 5, [0.45, 0.25, 0.15, 0.1, 0.05])


def joint_shares(classes: list[float], recalls: tuple[float, float], copied: float) -> NDArray[np.float64]:
    """The share of cases by actual class, A's answer and B's. B gives A's answer to a `copied` share."""
    same = np.eye(len(classes))
    a, b = (same * recall + (1 - same) * (1 - recall) / (len(classes) - 1) for recall in recalls)
    answers = a[:, :, None] * (copied * same + (1 - copied) * b[:, None, :])
    return (np.array(classes)[:, None, None] * answers).ravel()


def figures(classes: int, counts: NDArray[np.int64]) -> Figures:
    labels = np.indices([classes] * 3).reshape(3, -1)
    options = {"cost_fp": 1, "cost_fn": 5} if classes == 2 else {"classes": range(classes), "ordered": True}
    return {
        f"{on}, {classes} classes": ff.compare(*labels, count=counts, on=on, **options).difference
        for on in METRICS[classes]
    }


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def samples(size: int, classes: int, shares: NDArray[np.float64]) -> Samples:
        for counts, times in drawn(random, size, shares, runs):
            yield figures(classes, counts), times

    pairs = ((0.7, 0.7), (0.9, 0.7), (0.97, 0.9))
    for size, classes, recalls, copied in product((40, 200, 1000), CLASS_SHARES, pairs, (0, 0.85)):
        shares = joint_shares(classes, recalls, copied)
        truth = figures(len(classes), population(shares))
        yield Setting(
            f"{size} cases, classes {classes}, recalls {recalls}, {copied} copied",
            {name: each.value for name, each in truth.items()},
            samples(size, len(classes), shares),
            is_small=size * min(classes) < FEW_CASES,
        )
