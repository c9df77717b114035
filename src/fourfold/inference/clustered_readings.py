"""The design effect of a figure of readings that come in clusters."""

import math
from collections.abc import Mapping

import numpy as np

from fourfold.inference.clustering import design_effect
from fourfold.inference.dependence import Dependence
from fourfold.tables.moments import Sums


def dependence(clusters: Sums, influence: Mapping[str, float], variance: float) -> Dependence:
    """`influence` weighs each of a cluster's sums, and `variance` is its mean square over single readings."""
    sizes, is_alone = clusters["n"], clusters["times"] > 1
    pulls = np.zeros(len(sizes))
    for name, weight in influence.items():
        pulls += weight * clusters[name]
    rows, alone = float(sizes.sum()), float(sizes[is_alone].sum())
    times = np.ones(len(sizes))
    if alone:
        # Only the total of the readings with no cluster is known. They are taken to vary as the others do.
        halves = pulls[is_alone].sum() / alone + math.sqrt(variance) * np.array([-1, 1])
        pulls = np.concatenate([pulls[~is_alone], halves])
        sizes = np.concatenate([sizes[~is_alone], [1, 1]])
        times = np.concatenate([times[~is_alone], [alone / 2] * 2])
    return design_effect(sizes, pulls, times, rows, rows * variance, telling=float(times.sum()))
