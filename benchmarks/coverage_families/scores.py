"""AUC, where the positives' scores spread as widely as the negatives', or far more, or far less."""

import math
from collections.abc import Iterator
from itertools import product
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

import fourfold as ff
from coverage_families import FEW_CASES, Samples, Setting

SPREADS = {
    "a third of the spread": 1 / 3,
    "equal spreads": 1,
    "twice the spread": 2,
    "four times the spread": 4,
}
SHAPES = (*SPREADS, "some positives unmarked", "two scores")


def scored(
    random: np.random.Generator, actual: NDArray[np.bool_], auc: float, shape: str
) -> NDArray[np.float64]:
    """Scores whose true AUC is `auc`."""
    size = len(actual)
    if shape == "two scores":
        return (actual == (random.random(size) < auc)).astype(float)
    noise = random.normal(size=size)
    if shape == "some positives unmarked":
        return noise + 100 * (actual & (random.random(size) < 2 * auc - 1))
    shift = NormalDist().inv_cdf(auc) * math.hypot(1, SPREADS[shape])
    return np.where(actual, shift + SPREADS[shape] * noise, noise)


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def samples(size: int, prevalence: float, auc: float, shape: str) -> Samples:
        for _ in range(runs):
            actual = random.random(size) < prevalence
            yield ff.evaluate(actual, score=scored(random, actual, auc, shape)).metrics, 1

    for size, prevalence, auc, shape in product(
        (20, 50, 200, 1000), (0.5, 0.2, 0.05), (0.6, 0.8, 0.95, 0.99), SHAPES
    ):
        yield Setting(
            f"{size} cases, prevalence {prevalence}, AUC {auc}, {shape}",
            {"auc": auc},
            samples(size, prevalence, auc, shape),
            is_small=size * prevalence < FEW_CASES,
        )
