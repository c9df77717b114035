"""Tuned thresholds: which way the scores run, and what held-out cases give."""

from statistics import NormalDist, fmean

import numpy as np
import pytest
from reports import assert_same, codes
from statsmodels.stats.proportion import proportion_confint

import fourfold as ff


def marker(seed, shift, size=100):
    actual = np.arange(size) % 2
    return actual, np.random.default_rng(seed).normal(size=size) + shift * actual


@pytest.mark.parametrize("options", [{}, {"threshold": 0}, {"best": "youden_j"}])
def test_reversed_scores_are_named_whatever_the_threshold(options):
    actual, scores = marker(0, -1.5)
    first = ff.evaluate(actual, score=scores, **options).findings[0]
    assert (first.code, "lower-is-positive" in first.message) == ("worse_than_chance", True)


def test_tuning_gives_a_useless_marker_no_skill():
    reports = [
        ff.evaluate(actual, score=s, best="youden_j") for actual, s in (marker(n, 0) for n in range(60))
    ]
    assert fmean("skill_not_shown" in codes(each) for each in reports) > 0.9
    assert abs(fmean(each.held_out.youden_j for each in reports)) < 0.04
    assert fmean(each.youden_j for each in reports) > 0.1


def test_the_held_out_figure_is_what_the_threshold_gives_on_new_cases():
    errors = []
    for seed in range(100):
        actual, scores = marker(seed, 1)
        report = ff.evaluate(actual, score=scores, best="youden_j")
        true = NormalDist().cdf(report.threshold) - NormalDist(1).cdf(report.threshold)
        errors.append((report.held_out.youden_j - true, report.youden_j - true))
    held_out, tuned = np.mean(errors, axis=0)
    assert abs(held_out) < 0.03 < tuned


@pytest.mark.parametrize("weighted", [False, True])
def test_folds_depend_on_neither_the_order_of_rows_nor_their_counting(weighted):
    actual, scores = marker(1, 1, 60)
    random = np.random.default_rng(2)
    scores, times, weights = scores.round(0), random.integers(1, 4, 60), random.integers(1, 3, 60)
    rows = random.permutation(np.repeat(np.arange(60), times))
    counted = ff.evaluate(actual, score=scores, count=times, weight=weights if weighted else None, best="f1")
    spread = ff.evaluate(
        actual[rows], score=scores[rows], weight=weights[rows] if weighted else None, best="f1"
    )
    assert counted.held_out.counts == pytest.approx(spread.held_out.counts)
    assert counted.held_out.counts.positives == pytest.approx(counted.counts.positives)


def test_vast_counts_are_held_out_at_once():
    report = ff.evaluate([1, 1, 0, 0], score=[2, 1, 2, 1], count=[10**14, 3, 7, 10**14], best="accuracy")
    assert report.held_out.counts == (10**14, 7, 3, 10**14)


def test_one_positive_cannot_be_held_out():
    report = ff.evaluate([1, 0, 0], score=[3, 2, 1], best="youden_j")
    assert report.held_out is None
    assert "too few" in report.findings[-1].message


@pytest.mark.parametrize("options", [{}, {"best": "f1"}, {"best": "f1", "missing": "wrong"}])
def test_lower_is_positive_mirrors_the_scores(options):
    actual, scores = marker(3, 1)
    scores = np.where(np.arange(100) < 3, np.nan, scores.round(1))
    mirrored = ff.evaluate(actual, score=-scores, lower_is_positive=True, **options)
    assert_same(mirrored, ff.evaluate(actual, score=scores, **options), ignoring=["threshold"])


def test_a_score_on_the_threshold_is_positive_either_way():
    report = ff.evaluate([1, 1, 0], score=[1, 2, 3], threshold=2, lower_is_positive=True)
    assert report.counts == (2, 0, 0, 1)
    assert ff.evaluate([1, 1, 0], score=[1, 2, 3], best="f1", lower_is_positive=True).threshold == 2


def test_a_gate_on_the_lower_limit_holds_on_new_cases():
    def holds(seed, gate):
        actual, scores = marker(seed, 2, 400)
        threshold = ff.evaluate(actual, score=scores, best="specificity", require=gate).threshold
        return 1 - NormalDist(2).cdf(threshold) >= 0.95

    assert fmean(holds(seed, "sensitivity.low>=95%") for seed in range(60)) >= 0.9
    assert fmean(holds(seed, "sensitivity>=95%") for seed in range(60)) < 0.6


@pytest.mark.parametrize("seed", range(5))
def test_a_gate_on_a_limit_takes_the_last_threshold_that_wilsons_interval_allows(seed):
    actual, scores = marker(seed, 2, 400)
    positives, negatives = np.sort(scores[actual == 1]), np.sort(scores[actual == 0])
    low, high = proportion_confint(np.arange(200, 0, -1), 200, method="wilson")
    by_low = ff.evaluate(actual, score=scores, best="specificity", require="sensitivity.low>=0.8")
    by_high = ff.evaluate(actual, score=scores, best="sensitivity", require="fpr.high<=0.2")
    assert by_low.counts.fp == (negatives >= positives[low >= 0.8][-1]).sum()
    assert by_high.counts.tp == (positives > negatives[high > 0.2][-1]).sum()
