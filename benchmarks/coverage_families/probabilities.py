"""The Brier score, log loss, macro AUC and top-2 accuracy, of calibrated, timid and too sure models."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

import fourfold as ff
from coverage_families import FEW_CASES, Samples, Setting

SHARES = {
    "2 even classes": np.array([0.5, 0.5]),
    "2 classes, one of 5%": np.array([0.95, 0.05]),
    "3 uneven classes": np.array([0.7, 0.2, 0.1]),
    "10 even classes": np.full(10, 0.1),
}
SURENESS = {"timid": 0.5, "calibrated": 1, "too sure": 3}
FIGURES = ("brier", "log_loss", "macro_auc", "top_accuracy")
POPULATION = 10**6


class Model(NamedTuple):
    """A class raises its own signal by `skill`. A `sureness` of 1 gives the true probabilities."""

    shares: NDArray[np.float64]
    skill: float
    sureness: float

    def report(self, random: np.random.Generator, size: int) -> ff.Evaluation:
        classes = len(self.shares)
        actual = random.choice(classes, size, p=self.shares)
        signals = random.normal(size=(size, classes)) + self.skill * np.eye(classes)[actual]
        probabilities = softmax(self.sureness * (self.skill * signals + np.log(self.shares)), axis=1)
        names = np.array([f"class {place}" for place in range(classes)])
        return ff.evaluate(
            names[actual], probability=probabilities, classes=names.tolist(), top=2 if classes > 2 else None
        )


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def samples(model: Model, size: int) -> Samples:
        for _ in range(runs):
            yield model.report(random, size).metrics, 1

    for shares, skill, sureness in product(SHARES, (0.7, 2, 3.5), SURENESS):
        model = Model(SHARES[shares], skill, SURENESS[sureness])
        figures = model.report(random, POPULATION).metrics
        truth = {name: figures[name].value for name in FIGURES if name in figures}
        for size in (20, 100, 1000):
            yield Setting(
                f"{size} cases, {shares}, skill {skill}, {sureness}",
                truth,
                samples(model, size),
                is_small=size * model.shares.min() < FEW_CASES,
            )
