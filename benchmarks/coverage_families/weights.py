"""Weighted proportions, of two classes and of long tails."""

from collections.abc import Iterator
from itertools import product

import numpy as np

import fourfold as ff
from coverage_families import FEW_CASES, Samples, Setting, population
from coverage_families.many_classes import Model, model_of
from coverage_families.two_classes import ACTUAL, PREDICTED, cell_shares, figures

PROPORTIONS = ("accuracy", "sensitivity", "specificity", "precision", "npv", "prevalence")
BY_CELL = {
    "noise alone": (1, 1, 1, 1),
    "negatives 5 times heavier": (1, 5, 1, 5),
    "negatives 50 times heavier": (1, 50, 1, 50),
    "errors twice as heavy": (1, 2, 2, 1),
}
TESTS = ((0.8, 0.9), (0.9, 0.98))


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    yield from of_two_classes(random, runs // 2)
    yield from of_long_tails(random, runs // 2)


def of_two_classes(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def samples(size: int, shares: np.ndarray, spread: float, kind: str) -> Samples:
        for _ in range(runs):
            cells = random.choice(4, size, p=shares)
            weights = random.lognormal(0, spread, size) * np.take(BY_CELL[kind], cells)
            yield ff.evaluate(ACTUAL[cells], PREDICTED[cells], weight=weights).metrics, 1

    for size, prevalence, rates, spread, kind in product(
        (50, 200, 1000), (0.5, 0.2), TESTS, (0.3, 1.5), BY_CELL
    ):
        shares = cell_shares(prevalence, *rates)
        truth = figures(population(shares * BY_CELL[kind]))
        yield Setting(
            f"{size} rows, prevalence {prevalence}, rates {rates}, log spread {spread}, {kind}",
            {name: truth[name].value for name in PROPORTIONS},
            samples(size, shares, spread, kind),
            is_small=size * prevalence < FEW_CASES,
        )


def of_long_tails(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    """Each row weighs the inverse of its class's share, so the true accuracy is the mean recall."""

    def samples(model: Model, size: int) -> Samples:
        actual, predicted = model.actual.ravel(), model.predicted.ravel()
        for _ in range(runs):
            counts = random.multinomial(size, model.cell_shares)
            yield (
                ff.evaluate(actual, predicted, count=counts, weight=1 / model.class_shares[actual]).metrics,
                1,
            )

    for classes, tail, recall in product((100, 1000), ("100 to 1", "Zipf"), ("95%", "falling with size")):
        model = model_of(random, classes, tail, recall)
        for size in (100, 1000, 10_000):
            yield Setting(
                f"{size} rows, {classes} classes, {tail}, recall {recall}",
                {"accuracy on a long tail": model.chances[:, 0].mean()},
                (
                    ({"accuracy on a long tail": found["accuracy"]}, times)
                    for found, times in samples(model, size)
                ),
                is_small=size * model.class_shares.min() < FEW_CASES,
            )
