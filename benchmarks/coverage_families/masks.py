"""Masks, whose cells are clustered by image. Images differ in what they show and in how hard they are."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

import fourfold as ff
from coverage_families import Samples, Setting

SIDE = 16
KINDS = 400
"""The population is this many images, which a sample draws with replacement."""
FEW_CLUSTERS = 30

Masks = NDArray[np.int64]


def images(random: np.random.Generator, classes: int, errors: float, evenness: float) -> tuple[Masks, Masks]:
    """The lower the `evenness`, the more one image's classes and errors differ from another's."""
    sizes = np.geomspace(4, 1, classes)
    mixes = random.dirichlet(evenness * sizes / sizes.mean(), KINDS)
    actual = np.array([random.choice(classes, (SIDE, SIDE), p=mix) for mix in mixes])
    rates = random.beta(4 * evenness * errors, 4 * evenness * (1 - errors), (KINDS, classes))
    is_wrong = random.random(actual.shape) < rates[np.arange(KINDS)[:, None, None], actual]
    others = (actual + random.integers(1, classes, actual.shape)) % classes
    return actual, np.where(is_wrong, others, actual)


def samples(random: np.random.Generator, actual: Masks, predicted: Masks, size: int, runs: int) -> Samples:
    for chosen in random.integers(0, KINDS, (runs, size)):
        yield ff.evaluate(actual[chosen], predicted[chosen]).metrics, 1


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    for classes, errors, evenness in product((2, 4, 12), (0.05, 0.3), (0.5, 5)):
        actual, predicted = images(random, classes, errors, evenness)
        true = ff.evaluate(actual, predicted).metrics
        names = ("iou",) if classes == 2 else ("macro_iou", "worst_recall")
        truth = {name: true[name].value for name in names}
        for size in (10, 30, 100):
            label = f"{classes} classes, {errors:.0%} errors, evenness {evenness}, {size} images"
            drawn = samples(random, actual, predicted, size, runs // 2)
            yield Setting(label, truth, drawn, is_small=size < FEW_CLUSTERS)
