"""Readings in even or uneven clusters, which share part of their error and most of their true value."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

import fourfold as ff
from coverage_families import Samples, Setting, lines, replicates, two_methods
from coverage_families.replicates import NOISES, POPULATION, TRUE, Array

FEW_CLUSTERS = 30
KINDS = ("replicates", "varying values", "two methods")

Ids = NDArray[np.intp]
Draw = Callable[[Ids], tuple[Array, Array]]


def drawn(random: np.random.Generator, kind: str, shape: str, shared: float, ids: Ids) -> tuple[Array, Array]:
    """Readings and their true values. `shared` is the part of the variance that a cluster has in common."""
    clusters, noise = int(ids[-1]) + 1, NOISES[shape]

    def errors() -> Array:
        return math.sqrt(shared) * noise(random, clusters)[ids] + math.sqrt(1 - shared) * noise(
            random, len(ids)
        )

    if kind == "replicates":
        return TRUE + errors(), np.full(len(ids), float(TRUE))
    values = random.uniform(30, 90, clusters)[ids] + random.uniform(-10, 10, len(ids))
    if kind == "varying values":
        return values + 5 * errors(), values
    return values + 5 * errors() + 1, values + 5 * errors()


def truth_of(kind: str, measured: Array, true: Array) -> dict[str, float]:
    if kind == "replicates":
        return replicates.truth_of(measured - true, bias=0)
    if kind == "varying values":
        return lines.truth_of(measured, true)
    return two_methods.truth_of(measured, true)


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def samples(draw: Draw, clusters: int, is_even: bool, comparator: bool) -> Samples:
        for _ in range(runs):
            sizes = 4 if is_even else random.geometric(1 / 8, clusters)
            ids = np.repeat(np.arange(clusters), sizes)
            yield ff.measure(*draw(ids), cluster=ids, comparator=comparator).metrics, 1

    for kind, shape, shared in product(KINDS, lines.SHAPES, (0.2, 0.9)):
        draw = partial(drawn, random, kind, shape, shared)
        truth = truth_of(kind, *draw(np.arange(POPULATION)))
        for clusters, is_even in ((6, True), (12, False), (30, True), (100, False)):
            label = f"{kind}, {clusters} {'even' if is_even else 'uneven'} clusters sharing {shared}, {shape}"
            each = samples(draw, clusters, is_even, comparator=kind == "two methods")
            yield Setting(label, truth, each, is_small=clusters < FEW_CLUSTERS)
