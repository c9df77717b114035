"""Results that are right or wrong, counted or weighted."""

from collections.abc import Iterator
from itertools import product

import numpy as np

import fourfold as ff
from coverage_families import Samples, Setting, drawn

ACCURACIES = (0.3, 0.65, 0.9, 0.98)


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def counted(size: int, accuracy: float) -> Samples:
        for (right, _), times in drawn(random, size, [accuracy, 1 - accuracy], runs):
            yield ff.counts(correct=int(right), total=size).metrics, times

    def weighted(size: int, accuracy: float) -> Samples:
        for _ in range(runs):
            report = ff.evaluate(correct=random.random(size) < accuracy, weight=random.lognormal(size=size))
            yield {"weighted accuracy": report.accuracy}, 1

    for size, accuracy in product((20, 50, 200, 1000), ACCURACIES):
        label = f"{size} cases, accuracy {accuracy}"
        yield Setting(label, {"accuracy": accuracy}, counted(size, accuracy), is_small=False)
        yield Setting(label, {"weighted accuracy": accuracy}, weighted(size, accuracy), is_small=False)
