"""Two methods that measure the same things with equal errors, one reading 1 higher than the other."""

from collections.abc import Iterator
from itertools import product

import numpy as np

import fourfold as ff
from coverage_families import FEW_CASES, Samples, Setting
from coverage_families.lines import RANGES, SHAPES, SIZES, values_and_spreads
from coverage_families.replicates import NOISES, POPULATION, Array


def truth_of(first: Array, second: Array) -> dict[str, float]:
    covariance = np.cov(first, second)[0, 1]
    ccc = 2 * covariance / (first.var() + second.var() + (first.mean() - second.mean()) ** 2)
    return {"slope": 1, "intercept": 1, "ccc": float(ccc)}


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def draw(size: int, kind: str, shape: str) -> tuple[Array, Array]:
        values, spreads = values_and_spreads(random, size, kind)
        first, second = (values + spreads * NOISES[shape](random, size) for _ in range(2))
        return first + 1, second

    def samples(size: int, kind: str, shape: str) -> Samples:
        for _ in range(runs):
            yield ff.measure(*draw(size, kind, shape), comparator=True).metrics, 1

    for kind, shape in product(RANGES, SHAPES):
        truth = truth_of(*draw(POPULATION, kind, shape))
        for size in SIZES:
            label = f"{size} readings, {kind}, {shape}"
            yield Setting(label, truth, samples(size, kind, shape), is_small=size < FEW_CASES)
