"""The settings in which `coverage.py` measures intervals.

To add a family, add a module here with a function `settings(random, runs)` that yields each `Setting`.
It draws about `runs` samples for a setting, and gets their figures from fourfold's public calls.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

import fourfold as ff

FEW_CASES = 10

Figures = Mapping[str, ff.Estimate]
Samples = Iterator[tuple[Figures, int]]
"""The figures of each sample, with how many times it was drawn."""


class Setting(NamedTuple):
    """A population's true values, and samples from it.

    It `is_small` if a sample can expect under `FEW_CASES` cases of some class, or has under 30 clusters.
    """

    label: str
    truth: Mapping[str, float]
    samples: Samples
    is_small: bool


def drawn(
    random: np.random.Generator, size: int, shares: ArrayLike, runs: int
) -> Iterator[tuple[NDArray[np.int64], int]]:
    """The distinct tables among `runs` draws. Small tables repeat, and need working out only once."""
    tables, times = np.unique(random.multinomial(size, shares, runs), axis=0, return_counts=True)
    return zip(tables, times.tolist(), strict=True)


def population(shares: ArrayLike) -> NDArray[np.int64]:
    """A table so large that its figures are the true ones."""
    return np.rint(np.multiply(shares, 10**12)).astype(np.int64)


def true_values(figures: Figures) -> dict[str, float]:
    """The values of those figures of a population that have an interval."""
    return {name: estimate.value for name, estimate in figures.items() if estimate.interval}
