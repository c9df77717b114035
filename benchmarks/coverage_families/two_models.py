"""Two models on the same cases."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

import fourfold as ff
from coverage_families import Figures, Setting, drawn


def figures(table: NDArray[np.int64]) -> Figures:
    """From the cases that both get right, only A, only B and neither."""
    return {"difference": ff.compare([1, 0, 1, 0], [1, 0, 0, 1], [1, 1, 1, 1], count=table).difference}


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    splits = [(0.02, 0.02), (0.05, 0.01), (0.1, 0.1), (0.2, 0.05), (0.1, 0)]
    for size, (only_a, only_b), neither in product((20, 50, 200, 1000), splits, (0.02, 0.25)):
        shares = [1 - only_a - only_b - neither, only_a, only_b, neither]
        yield Setting(
            f"{size} cases, only A right {only_a}, only B {only_b}, neither {neither}",
            {"difference": only_a - only_b},
            ((figures(table), times) for table, times in drawn(random, size, shares, runs)),
            is_small=False,
        )
