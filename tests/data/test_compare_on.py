"""Two models on any metric, and on their scores."""

import pickle
from functools import partial

import numpy as np
import pytest
from scipy.stats import norm
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar

import fourfold as ff

TWO_CLASSES = {
    "f1": metrics.f1_score,
    "precision": metrics.precision_score,
    "mcc": metrics.matthews_corrcoef,
    "iou": metrics.jaccard_score,
}
MANY_CLASSES = {
    "macro_f1": partial(metrics.f1_score, average="macro"),
    "weighted_precision": partial(metrics.precision_score, average="weighted", zero_division=0),
    "kappa": metrics.cohen_kappa_score,
    "quadratic_kappa": partial(metrics.cohen_kappa_score, weights="quadratic"),
    "worst_recall": lambda *rows: metrics.recall_score(*rows, average=None).min(),
}


def labelled(classes, seed, size=45):
    random = np.random.default_rng(seed)
    actual = random.integers(classes, size=size)
    guesses = random.integers(classes, size=(2, size))
    return actual, *np.where(random.random((2, size)) < [[0.7], [0.4]], actual, guesses)


def scored(seed, size=60):
    random = np.random.default_rng(seed)
    actual, shared = random.random(size) < 0.4, random.normal(size=size)
    return actual, *(np.round(gap * actual + shared + random.normal(size=size), 1) for gap in (2, 1))


def by_jackknife(score, actual, a, b):
    """The difference and its p-value, from leaving out each row in turn."""

    def difference(rows):
        return score(actual[rows], a[rows]) - score(actual[rows], b[rows])

    rows = np.arange(len(actual))
    fewer = [difference(rows != row) for row in rows]
    return difference(rows), 2 * norm.sf(abs(difference(rows)) / np.sqrt((len(rows) - 1) * np.var(fewer)))


@pytest.mark.parametrize(
    ("classes", "on", "score"),
    [(2, *each) for each in TWO_CLASSES.items()] + [(4, *each) for each in MANY_CLASSES.items()],
)
def test_any_metric_agrees_with_scikit_learn_left_one_out(classes, on, score):
    rows = labelled(classes, seed=len(on))
    report = ff.compare(*rows, on=on, ordered=classes > 2)
    assert (report.difference.value, report.tests["difference_p"]) == pytest.approx(
        by_jackknife(score, *rows)
    )


def test_a_class_may_vanish_with_the_case_that_is_left_out():
    actual, a, b = labelled(3, seed=1)
    actual[0], a[0], b[1] = 7, 7, 8
    report = ff.compare(actual, a, b, on="macro_f1")
    expected = by_jackknife(MANY_CLASSES["macro_f1"], actual, a, b)
    assert (report.difference.value, report.tests["difference_p"]) == pytest.approx(expected)


def test_average_precision_agrees_with_scikit_learn_left_one_out():
    actual, a, b = scored(1)
    report = ff.compare(actual, score=[a, b], on="average_precision")
    expected = by_jackknife(metrics.average_precision_score, actual, a, b)
    assert (report.difference.value, report.tests["difference_p"]) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_two_aucs_follow_delong(seed):
    actual, a, b = scored(seed)
    wins = [np.heaviside(each[actual][:, None] - each[~actual], 0.5) for each in (a, b)]
    gaps = wins[0] - wins[1]
    variance = sum(gaps.mean(axis).var(ddof=1) / gaps.shape[1 - axis] for axis in (0, 1))
    report = ff.compare(actual, score=[a, b])
    assert report.difference.value == pytest.approx(
        metrics.roc_auc_score(actual, a) - metrics.roc_auc_score(actual, b)
    )
    assert report.tests == pytest.approx({"difference_p": 2 * norm.sf(abs(gaps.mean()) / np.sqrt(variance))})
    assert report.difference.low < gaps.mean() - 1.959 * np.sqrt(variance)
    assert ff.compare(actual, score=[-a, -b], lower_is_positive=True).tests == report.tests


@pytest.mark.parametrize("seed", range(5))
def test_grades_agree_with_statsmodels_and_with_labels(seed):
    actual, a, b = labelled(3, seed)
    report = ff.compare(correct=[a == actual, b == actual])
    p = mcnemar(metrics.confusion_matrix(a == actual, b == actual)).pvalue
    assert report.tests == pytest.approx({"mcnemar_p": p, "difference_p": p})
    assert report.difference.interval == ff.compare(actual, a, b).difference.interval


def test_the_winner_on_an_error_rate_is_the_lower():
    rows = labelled(2, seed=3, size=400)
    right, wrong = ff.compare(*rows), ff.compare(*rows, on="error_rate")
    assert (wrong.difference.low, wrong.difference.high) == pytest.approx(
        (-right.difference.high, -right.difference.low)
    )
    assert right.verdict() == wrong.verdict() == "a" and "A has the lower error rate" in str(wrong)
    assert ff.compare(*rows, on="recall").difference.interval == right.sensitivity_difference.interval


def test_counts_groups_and_batches_of_scores():
    actual, a, b = scored(2)
    by = np.arange(60) % 2
    once = ff.compare(actual, score=[a, b], by=by)
    counted = ff.compare(actual, score=[a, b], by=by, count=[2] * 60)
    assert (once + once).difference.interval[:2] == pytest.approx(counted.difference.interval[:2])
    alone = ff.compare(actual[::2], score=[a[::2], b[::2]])
    assert once.groups["0"].tests == pytest.approx(alone.tests)
    assert pickle.loads(pickle.dumps(once)) == once


def test_a_missing_score_needs_a_decision():
    actual, a, b = scored(3)
    b[0] = np.nan
    with pytest.raises(ff.InputError, match='1 row lacks a score from "B"'):
        ff.compare(actual, score=[a, b])
    dropped = ff.compare(actual, score=[a, b], missing="drop")
    assert dropped.tests == ff.compare(actual[1:], score=[a[1:], b[1:]]).tests


def test_weights_give_the_difference_and_no_verdict():
    actual, a, b = labelled(2, seed=4)
    weights = np.linspace(1, 3, len(actual))
    report = ff.compare(actual, a, b, on="f1", weight=weights)
    scores = [metrics.f1_score(actual, each, sample_weight=weights) for each in (a, b)]
    assert (report.difference.value, report.verdict()) == (pytest.approx(scores[0] - scores[1]), "untested")


@pytest.mark.parametrize("on", ["precision", "lr_positive", "mcc", "f1"])
def test_a_table_too_thin_for_a_verdict_says_why(on):
    report = ff.compare([1, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0], on=on, explain=True)
    assert report.verdict() in ("untested", "not_shown")
    assert report.verdict() == "not_shown" or "since" in str(report)
    report.render("json")


@pytest.mark.parametrize(
    ("on", "says"), [("precison", "Did you mean"), ("prevalence", "same for every model")]
)
def test_a_metric_that_cannot_be_compared(on, says):
    with pytest.raises(ff.InputError, match=says):
        ff.compare(*labelled(2, seed=1), on=on)
