"""Two models' scores on the same cases, from nearly unrelated to nearly the same."""

import math
from collections.abc import Iterator
from itertools import product
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

import fourfold as ff
from coverage_families import FEW_CASES, Figures, Samples, Setting

SHAPES = {"equal spreads": 1, "four times the spread": 4, "some positives unmarked": 0}
POPULATION = 1_000_000


def scored(
    random: np.random.Generator,
    size: int,
    prevalence: float,
    aucs: tuple[float, float],
    link: float,
    spread: int,
) -> tuple[NDArray[np.bool_], list[NDArray[np.float64]]]:
    """The labels, and scores with these true AUCs whose noise has the correlation `link`."""
    actual, difficulty = random.random(size) < prevalence, random.random(size)
    first, other = random.normal(size=(2, size))
    scores = []
    for auc, noise in zip(aucs, (first, link * first + math.sqrt(1 - link**2) * other), strict=True):
        if spread:
            shift = NormalDist().inv_cdf(auc) * math.hypot(1, spread)
            scores.append(np.where(actual, shift + spread * noise, noise))
        else:
            scores.append(noise + 100 * (actual & (difficulty < 2 * auc - 1)))
    return actual, scores


def figures(actual: NDArray[np.bool_], scores: list[NDArray[np.float64]]) -> Figures:
    return {on: ff.compare(actual, score=scores, on=on).difference for on in ("auc", "average_precision")}


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def samples(size: int, *model: object) -> Samples:
        for _ in range(runs):
            yield figures(*scored(random, size, *model)), 1

    sizes = ((25, 0.25), (40, 0.5), (150, 0.1), (600, 0.2))
    pairs = ((0.7, 0.7), (0.9, 0.75), (0.99, 0.95))
    for (size, prevalence), aucs, link, shape in product(sizes, pairs, (0.3, 0.95), SHAPES):
        model = prevalence, aucs, link, SHAPES[shape]
        actual, scores = scored(random, POPULATION, *model)
        a, b = (ff.evaluate(actual, score=each).average_precision for each in scores)
        yield Setting(
            f"{size} cases, prevalence {prevalence}, AUCs {aucs}, correlation {link}, {shape}",
            {"auc": aucs[0] - aucs[1], "average_precision": a - b},
            samples(size, *model),
            is_small=size * prevalence < FEW_CASES,
        )
