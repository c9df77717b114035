"""Readings of one true value, whose errors are bell-shaped, heavy-tailed or skewed."""

import math
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

import fourfold as ff
from coverage_families import FEW_CASES, Samples, Setting

Array = NDArray[np.float64]
Noise = Callable[[np.random.Generator, int], Array]

POPULATION = 2_000_000
TRUE = 20

NOISES: dict[str, Noise] = {
    "normal": lambda random, size: random.normal(size=size),
    "t with 5 degrees": lambda random, size: random.standard_t(5, size) / math.sqrt(5 / 3),
    "Laplace": lambda random, size: random.laplace(size=size) / math.sqrt(2),
    "a tenth three times as wide": lambda random, size: (
        random.normal(size=size) * np.where(random.random(size) < 0.1, 3, 1) / math.sqrt(1.8)
    ),
    "gamma of shape 2": lambda random, size: (random.gamma(2, size=size) - 2) / math.sqrt(2),
    "lognormal": lambda random, size: (
        (random.lognormal(0, 0.5, size) / math.exp(0.125) - 1) / math.sqrt(math.expm1(0.25))
    ),
}
"""Each has a mean of 0 and an SD of 1."""


def truth_of(errors: Array, bias: float) -> dict[str, float]:
    """The true figures, given a whole population of errors whose SD is 1."""
    size = float(np.abs(errors).mean())
    return {
        "error": bias,
        "percent_bias": 100 * bias / TRUE,
        "recovery": 100 + 100 * bias / TRUE,
        "sd": 1,
        "cv": 100 / (TRUE + bias),
        "rmse": math.hypot(1, bias),
        "absolute_error": size,
        "percent_error": 100 * size / TRUE,
        "percent_accuracy": 100 - 100 * size / TRUE,
        "agreement_low": bias - 1.96,
        "agreement_high": bias + 1.96,
    }


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def samples(size: int, noise: Noise, bias: float) -> Samples:
        for _ in range(runs):
            yield ff.measure(TRUE + bias + noise(random, size), TRUE).metrics, 1

    for (name, noise), bias in product(NOISES.items(), (0, 2)):
        truth = truth_of(bias + noise(random, POPULATION), bias)
        for size in (3, 6, 10, 30, 100, 1000):
            label = f"{size} readings, bias {bias}, {name}"
            yield Setting(label, truth, samples(size, noise, bias), is_small=size < FEW_CASES)
