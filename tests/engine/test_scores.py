import numpy as np
import pytest
from engine.oracle import counts
from scipy import special, stats
from sklearn.metrics import average_precision_score, roc_auc_score

import fourfold as ff
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.numbers.exact import rank


def sample(seed, kind="tied"):
    draw = np.random.default_rng(seed)
    actual = np.append(draw.integers(0, 2, 40), [0, 0, 1, 1])
    scores = draw.normal(actual - 0.5)
    if kind == "infinite":
        scores[:8] = draw.choice([-np.inf, np.inf], 8)
    scores = scores if kind == "distinct" else scores.round(1)
    weights = draw.exponential(size=len(actual)) if kind == "weighted" else None
    return actual, scores.astype(np.float32 if kind == "float32" else float), weights


@pytest.mark.parametrize("kind", ["distinct", "tied", "infinite", "weighted", "float32"])
def test_auc_and_average_precision_equal_scikit_learns(kind):
    for seed in range(8):
        actual, scores, weights = sample(seed, kind)
        report, finite = ff.evaluate(actual, score=scores, weight=weights), scores.clip(-99, 99)
        for name, reference in (("auc", roc_auc_score), ("average_precision", average_precision_score)):
            expected = reference(actual, finite, sample_weight=weights)
            assert report.metrics[name].value == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("seed", range(8))
def test_auc_barely_widens_delong_computed_over_all_pairs(seed):
    actual, scores, _ = sample(seed)
    wins = (np.sign(scores[actual == 1, None] - scores[actual == 0]) + 1) / 2
    auc, variance = (
        wins.mean(),
        sum(np.var(wins.mean(axis), ddof=1) / wins.shape[1 - axis] for axis in (0, 1)),
    )
    reach = stats.norm.ppf([0.025, 0.975]) * np.sqrt(variance) / (auc * (1 - auc))
    found = ff.evaluate(actual, score=scores).auc
    low, high = special.expit(special.logit(auc) + reach)
    assert low - 0.01 < found.low <= low + 1e-12
    assert high - 1e-12 <= found.high < high + 0.01


def test_perfect_separation_does_not_claim_certainty():
    assert ff.evaluate([0, 0, 0, 1, 1, 1], score=[1, 2, 3, 4, 5, 6]).auc.low < 0.5


@pytest.mark.parametrize(
    "gate", [None, "sensitivity>=0.8", "specificity.low>0.5", "fnr.low<0.1", "npv>precision"]
)
@pytest.mark.parametrize("kind", ["infinite", "float32"])
def test_the_best_threshold_is_as_good_as_any(gate, kind):
    actual, scores, _ = sample(1, kind)
    options = {"require": gate, "cost_fp": 1, "cost_fn": 3}
    every = [
        counts(np.bincount(2 * (scores < cut) + 1 - actual, minlength=4), **options)
        for cut in {*scores, np.inf}
    ]
    for name in [*(name for name, metric in TWO_CLASS.items() if metric.better), "cost"]:
        allowed = [each.metrics[name] for each in every if each.passed and not each.metrics[name].undefined]
        report = ff.evaluate(actual, score=scores, best=name, **options)
        choose = max if report.metrics[name].metric.better == "higher" else min
        assert report.passed
        assert rank(report.metrics[name].exact) == choose(rank(each.exact) for each in allowed), name
