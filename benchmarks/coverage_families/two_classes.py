"""Two-class tables, from even to rare."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

import fourfold as ff
from coverage_families import FEW_CASES, Figures, Setting, drawn, population, true_values

SET_PREVALENCE = 0.1
ACTUAL, PREDICTED = np.array([1, 0, 1, 0]), np.array([1, 1, 0, 0])
"""The labels of TP, FP, FN and TN."""


def cell_shares(prevalence: float, sensitivity: float, specificity: float) -> NDArray[np.float64]:
    rates = np.array([sensitivity, 1 - specificity, 1 - sensitivity, specificity])
    return rates * np.where(ACTUAL, prevalence, 1 - prevalence)


def figures(table: NDArray[np.int64]) -> Figures:
    tp, fp, fn, tn = table.tolist()
    report = ff.counts(tp=tp, fp=fp, fn=fn, tn=tn, prevalence=SET_PREVALENCE)
    moved = {f"{name} at a set prevalence": each for name, each in report.at_prevalence.items()}
    return {**report.metrics, **moved}


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    tests = [(0.6, 0.6), (0.8, 0.9), (0.95, 0.7), (0.5, 0.98), (0.95, 0.95)]
    for size, prevalence, rates in product((20, 50, 200, 1000), (0.5, 0.2, 0.05, 0.01), tests):
        shares = cell_shares(prevalence, *rates)
        yield Setting(
            f"{size} cases, prevalence {prevalence}, sensitivity and specificity {rates}",
            true_values(figures(population(shares))),
            ((figures(table), times) for table, times in drawn(random, size, shares, runs)),
            is_small=size * prevalence < FEW_CASES,
        )
