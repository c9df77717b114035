"""The first of several models against the best of the others, which is picked on the same cases."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

import fourfold as ff
from coverage_families import Samples, Setting


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def samples(size: int, accuracies: NDArray[np.float64]) -> Samples:
        for _ in range(runs):
            # Half of each model's luck is the case's difficulty, which all share.
            own, is_shared = random.random((2, len(accuracies), size))
            luck = np.where(is_shared < 0.5, random.random(size), own)
            yield ff.compare(correct=list(luck < accuracies[:, None])).metrics, 1

    for size, models, lead, step in product((50, 500), (3, 20), (-0.05, 0, 0.1), (0, 0.02)):
        accuracies = np.array([0.8 + lead, *(0.8 - step * np.arange(models - 1))])
        yield Setting(
            f"{size} cases, {models} models, a lead of {lead}, the others {step} apart",
            {"difference": lead},
            samples(size, accuracies),
            is_small=False,
        )
