"""Readings of true values that vary. The errors may grow with the value, and the values may be skewed."""

from collections.abc import Iterator
from itertools import product

import numpy as np

import fourfold as ff
from coverage_families import FEW_CASES, Samples, Setting
from coverage_families.replicates import NOISES, POPULATION, Array

SIZES = (5, 10, 30, 100, 1000)
RANGES = ("even errors", "errors that grow", "errors that grow, on skewed values")
SHAPES = ("normal", "t with 5 degrees", "gamma of shape 2")


def values_and_spreads(random: np.random.Generator, size: int, kind: str) -> tuple[Array, Array]:
    values = random.lognormal(4, 0.5, size) if "skewed" in kind else random.uniform(20, 100, size)
    return values, 0.08 * values if "grow" in kind else np.full(size, 5.0)


def truth_of(measured: Array, true: Array) -> dict[str, float]:
    """The figures of a whole population, whose line has a slope of 1 and an intercept of 0."""
    errors = measured - true
    return {
        "slope": 1,
        "intercept": 0,
        "r_squared": float(1 - np.mean(errors**2) / true.var()),
        "percent_error": float(100 * np.abs(errors / true).mean()),
    }


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def draw(size: int, kind: str, shape: str) -> tuple[Array, Array]:
        true, spreads = values_and_spreads(random, size, kind)
        return true + spreads * NOISES[shape](random, size), true

    def samples(size: int, kind: str, shape: str) -> Samples:
        for _ in range(runs):
            yield ff.measure(*draw(size, kind, shape)).metrics, 1

    for kind, shape in product(RANGES, SHAPES):
        truth = truth_of(*draw(POPULATION, kind, shape))
        for size in SIZES:
            label = f"{size} readings, {kind}, {shape}"
            yield Setting(label, truth, samples(size, kind, shape), is_small=size < FEW_CASES)
