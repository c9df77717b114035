"""The sparse delta method against finite differences on the whole k × k table."""

import numpy as np
import pytest
from scipy.stats import norm

import fourfold as ff


def figures(table):
    right, actual, said, total = np.diag(table), table.sum(1), table.sum(0), table.sum()
    agreement = right.sum() * total - actual @ said
    return {
        "mcc": agreement / np.sqrt((total**2 - said @ said) * (total**2 - actual @ actual)),
        "kappa": agreement / (total**2 - actual @ said),
    }


@pytest.mark.parametrize("seed", range(15))
def test_delta_intervals(seed):
    draw, k = np.random.default_rng(seed), 2 + seed % 5
    table = draw.integers(0, 9, (k, k)) * draw.integers(0, 2, (k, k)) + np.diag(draw.integers(1, 40, k))
    report = ff.matrix(table, rows="actual", classes=list("abcdeg")[:k])
    padded = table + np.where(np.eye(k), 2 / k, 2 / (k * (k - 1)))
    nudges = 1e-5 * np.eye(k * k).reshape(-1, k, k)
    for name, centre in figures(padded).items():
        slopes = np.array([figures(padded + h)[name] - figures(padded - h)[name] for h in nudges]) / 2e-5
        reach, value = norm.ppf(0.975) * np.sqrt(padded.ravel() @ slopes**2), figures(table)[name]
        estimate = report.metrics[name]
        expected = np.clip([min(centre - reach, value), max(centre + reach, value)], *estimate.metric.range)
        assert [estimate.low, estimate.high] == pytest.approx(expected, abs=1e-7), name
