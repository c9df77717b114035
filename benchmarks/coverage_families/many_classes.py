"""From 3 classes to 1,000: even or long-tailed, drawn at random or with a set number of cases each."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import fourfold as ff
from coverage_families import FEW_CASES, Figures, Samples, Setting, population, true_values

Floats = NDArray[np.float64]

CASES = {3: (50, 200, 1000), 10: (50, 200, 2000), 100: (100, 1000, 10_000), 1000: (1000, 10_000, 50_000)}
TAILS = ("even", "10 to 1", "100 to 1", "Zipf", "one class 95%")
RECALLS = ("50%", "95%", "mixed", "falling with size")
CONFUSIONS = 4
"""How many classes each is mistaken for: its neighbour, and others picked by their size."""


class Model(NamedTuple):
    """The cells of a population. Each class has a row of predictions, with their chances."""

    class_shares: Floats
    predicted: NDArray[np.int64]
    chances: Floats

    @property
    def actual(self) -> NDArray[np.int64]:
        return np.indices(self.predicted.shape)[0]

    @property
    def cell_shares(self) -> Floats:
        return (self.class_shares[:, None] * self.chances).ravel()

    def figures(self, counts: NDArray[np.int64]) -> Figures:
        # Labels of 0 and 1 alone would be read as a two-class table.
        actual, predicted = self.actual.ravel() + 2, self.predicted.ravel() + 2
        return ff.evaluate(actual, predicted, count=counts.ravel(), labels="exact").metrics


def class_shares(classes: int, tail: str) -> Floats:
    sizes = {
        "even": np.ones(classes),
        "10 to 1": np.geomspace(10, 1, classes),
        "100 to 1": np.geomspace(100, 1, classes),
        "Zipf": 1 / np.arange(1, classes + 1),
        "one class 95%": np.append(19 * (classes - 1), np.ones(classes - 1)),
    }[tail]
    return sizes / sizes.sum()


def model_of(random: np.random.Generator, classes: int, tail: str, recall: str) -> Model:
    shares, own = class_shares(classes, tail), np.arange(classes)[:, None]
    recalls = {
        "50%": np.full(classes, 0.5),
        "95%": np.full(classes, 0.95),
        "mixed": random.beta(3, 1, classes),
        "falling with size": np.linspace(0.95, 0.4, classes),
    }[recall]
    neighbour = (own + 1) % classes
    others = random.choice(classes, (classes, CONFUSIONS - 1), p=shares)
    predicted = np.hstack([own, neighbour, np.where(others == own, neighbour, others)])
    return Model(shares, predicted, np.column_stack([recalls, *[(1 - recalls) / CONFUSIONS] * CONFUSIONS]))


def at_random(random: np.random.Generator, model: Model, size: int, runs: int) -> Samples:
    for counts in random.multinomial(size, model.cell_shares, runs):
        yield model.figures(counts), 1


def by_class(random: np.random.Generator, model: Model, each: int, runs: int) -> Samples:
    for _ in range(runs):
        yield model.figures(random.multinomial(each, model.chances)), 1


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    for classes, tail, recall in product(CASES, TAILS, RECALLS):
        model = model_of(random, classes, tail, recall)
        truth = true_values(model.figures(population(model.cell_shares)))
        label = f"{classes} classes, {tail}, recall {recall}"
        for size in CASES[classes]:
            rarest = size * model.class_shares.min()
            # Nothing in a sample shows that it lacks one of a handful of classes.
            if classes > 10 or rarest >= 1:
                samples = at_random(random, model, size, runs // 2)
                yield Setting(f"{label}, {size} cases", truth, samples, is_small=rarest < FEW_CASES)
        if tail == "even" and classes > 3:
            for each in (1, 3, 5):
                samples = by_class(random, model, each, runs // 2)
                yield Setting(f"{label}, {each} of each", truth, samples, is_small=True)
