"""Ordered classes: two raters who see one hidden quantity with noise, and sometimes slip by a long way."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.stats import norm

import fourfold as ff
from coverage_families import FEW_CASES, Figures, Setting, drawn, population

METRICS = ("linear_kappa", "quadratic_kappa", "within_one")
NOISES = (0.15, 0.5, 3)
SLIPS = (0, 0.03)
"""The share of predictions that are any class at all."""


def cell_shares(classes: int, is_skewed: bool, noise: float, slips: float) -> NDArray[np.float64]:
    sizes = np.geomspace(20 if is_skewed else 1, 1, classes)
    cuts = norm.ppf(np.cumsum(sizes)[:-1] / sizes.sum())
    hidden = norm.ppf(np.linspace(0, 1, 2002)[1:-1])
    below = norm.cdf((np.r_[-np.inf, cuts, np.inf] * np.hypot(1, noise) - hidden[:, None]) / noise)
    rated = np.diff(below)
    second = (1 - slips) * rated + slips / classes
    return (rated.T @ second / len(hidden)).ravel()


def figures(counts: NDArray[np.int64], classes: int) -> Figures:
    actual, predicted = np.divmod(np.arange(classes**2), classes)
    return ff.evaluate(actual, predicted, count=counts, classes=range(classes), ordered=True).metrics


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    for classes, is_skewed, noise, slips in product((3, 5, 10), (False, True), NOISES, SLIPS):
        shares = cell_shares(classes, is_skewed, noise, slips)
        true = figures(population(shares), classes)
        truth = {name: true[name].value for name in METRICS}
        rarest = shares.reshape(classes, classes).sum(axis=1).min()
        for size in (30, 100, 500, 3000):
            tables = drawn(random, size, shares, runs // 2)
            samples = ((figures(table, classes), times) for table, times in tables)
            label = f"{classes} classes, skewed {is_skewed}, noise {noise}, slips {slips}, {size} cases"
            yield Setting(label, truth, samples, is_small=size * rarest < FEW_CASES)
