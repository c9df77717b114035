"""The intervals of class means, AUC and weighted proportions, and what a withheld one looks like."""

import numpy as np
import pytest
from reports import ends
from scipy.stats import binomtest, norm

import fourfold as ff


def wilson(hits, trials):
    return tuple(binomtest(hits, trials).proportion_ci(method="wilson"))


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


def classified(draw, actual, recalls):
    """Each class is mistaken for the next."""
    is_right = draw.random(len(actual)) < recalls[actual]
    return ff.evaluate(actual, np.where(is_right, actual, (actual + 1) % len(recalls)))


def one_case_a_class(**options):
    actual = np.arange(200)
    return ff.evaluate(actual, actual + (actual < 60), **options)


@pytest.mark.parametrize("size", [3, 10, 1000])
def test_no_errors_in_even_classes_give_wilsons_interval(size):
    report = ff.matrix(size * np.eye(4, dtype=int), rows="actual", classes=list("abcd"))
    assert ends(report.balanced_accuracy) == pytest.approx(wilson(4 * size, 4 * size))
    assert report.macro_f1.low < report.macro_f1.high == 1


@pytest.mark.parametrize("scale", [10**5, 10**12])
def test_large_classes_give_the_normal_interval(scale):
    table = scale * np.array([[50, 3, 7], [2, 9, 4], [1, 0, 30]], float)
    report = ff.matrix(table.astype(np.int64), rows="actual", classes=list("abc"))
    means = {
        "balanced_accuracy": lambda cells: np.mean(np.diag(cells) / cells.sum(1)),
        "macro_f1": lambda cells: np.mean(2 * np.diag(cells) / (cells.sum(0) + cells.sum(1))),
    }
    step = scale * 1e-4
    for name, mean in means.items():
        slopes = np.array([mean(table + h) - mean(table - h) for h in step * np.eye(9).reshape(9, 3, 3)])
        reach = norm.ppf(0.975) * np.sqrt(table.ravel() @ (slopes / 2 / step) ** 2)
        found = report.metrics[name]
        assert [found.value - found.low, found.high - found.value] == pytest.approx([reach, reach], rel=0.01)


def test_the_order_of_classes_and_rows_does_not_matter():
    draw = np.random.default_rng(0)
    actual, guesses, names = draw.integers(0, 12, 90), draw.integers(0, 13, 90), draw.permutation(13)
    predicted = np.where(draw.random(90) < 0.7, actual, guesses)
    first, second = ff.evaluate(actual, predicted), ff.evaluate(names[actual][::-1], names[predicted][::-1])
    for name in ("balanced_accuracy", "macro_f1"):
        assert first.metrics[name].interval
        assert ends(first.metrics[name]) == pytest.approx(ends(second.metrics[name]))


@pytest.mark.parametrize(
    ("name", "size", "widest"),
    [("balanced_accuracy", 1000, 1.4), ("balanced_accuracy", 10_000, 1.2), ("macro_f1", 10_000, 2)],
)
def test_a_thousand_even_classes_are_covered_and_not_by_mere_width(name, size, widest):
    draw, recalls = np.random.default_rng(1), np.full(1000, 0.7)
    found = [classified(draw, draw.integers(0, 1000, size), recalls).metrics[name] for _ in range(60)]
    assert sum(holds(each, 0.7) for each in found) >= 53
    low, high = wilson(7 * size // 10, size)
    assert np.mean([each.high - each.low for each in found]) < widest * (high - low)


def test_one_small_weak_class_among_large_strong_ones_is_covered():
    draw, recalls = np.random.default_rng(2), np.append(np.full(9, 0.99), 0.6)
    actual = np.repeat(np.arange(10), [500] * 9 + [10])
    found = [classified(draw, actual, recalls).balanced_accuracy for _ in range(100)]
    assert sum(holds(each, recalls.mean()) for each in found) >= 88


def test_fifty_thousand_classes():
    report = classified(np.random.default_rng(3), np.repeat(np.arange(50_000), 5), np.full(50_000, 0.7))
    for estimate in (report.balanced_accuracy, report.macro_f1, report.mcc, report.kappa):
        assert holds(estimate, 0.7)
        assert estimate.high - estimate.low < 0.04


def test_one_case_a_class_gives_balanced_accuracy_about_wilsons_interval():
    assert ends(one_case_a_class().balanced_accuracy) == pytest.approx(wilson(140, 200), abs=0.015)


def test_a_long_tail_that_the_sample_cuts_short_is_withheld():
    draw, shares = np.random.default_rng(4), np.geomspace(100, 1, 1000)
    report = classified(
        draw, draw.choice(1000, 10_000, p=shares / shares.sum()), np.linspace(0.95, 0.4, 1000)
    )
    assert report.balanced_accuracy.withheld == report.macro_f1.withheld == "rare classes may be missing"
    assert report.kappa.interval


def test_a_withheld_interval_gives_its_reason_in_every_format():
    report, reason = one_case_a_class(classes=range(200)), "classes have too few cases"
    figures = report.to_dict()["metrics"]
    assert (report.macro_f1.interval, report.macro_f1.withheld) == (None, reason)
    assert (figures["macro_f1"]["low"], figures["macro_f1"]["withheld"]) == (None, reason)
    assert "withheld" not in figures["balanced_accuracy"]
    [line] = [line for line in str(report).splitlines() if line.startswith("Macro F1")]
    assert line.endswith(reason)
    assert len(line) <= 80
    for text in (str(report.macro_f1), report.render("html"), report.render("csv")):
        assert reason in text


def test_a_gate_on_a_withheld_end_fails_with_the_reason():
    [gate] = one_case_a_class(require="macro_f1.low>0").to_dict()["gates"]
    assert not gate["passed"]
    assert gate["detail"] == "macro_f1 has no interval, since classes have too few cases"


@pytest.mark.parametrize(("positives", "spread", "auc"), [(10, 2, 0.95), (15, 4, 0.9), (25, 4, 0.95)])
def test_auc_covers_with_few_positives_that_spread_widely(positives, spread, auc):
    draw, actual = np.random.default_rng(5), np.arange(500) < positives
    shift, held = norm.ppf(auc) * np.hypot(1, spread), 0
    for noise in draw.normal(size=(300, 500)):
        held += holds(ff.evaluate(actual, score=np.where(actual, shift + spread * noise, noise)).auc, auc)
    assert held >= 270


def test_reversed_scores_mirror_the_interval_of_auc():
    actual = np.arange(60) < 8
    scores = np.random.default_rng(6).normal(2 * actual).round(1)
    forwards, backwards = (ff.evaluate(actual, score=sign * scores).auc for sign in (1, -1))
    assert ends(forwards) == pytest.approx((1 - backwards.high, 1 - backwards.low))


def test_weighted_precision_allows_for_a_heavy_false_positive_that_was_not_seen():
    labels = [1] * 40 + [0] * 40
    report = ff.evaluate(labels, labels, weight=[1] * 40 + [50] * 40)
    assert report.precision.low < 40 / (40 + 50)
    assert ends(report.sensitivity) == pytest.approx(wilson(40, 40))


def test_equal_weights_give_wilsons_intervals():
    report = ff.evaluate([1, 0, 1, 0], [1, 1, 0, 0], count=[30, 4, 6, 60], weight=[2.5] * 4)
    assert ends(report.precision) == pytest.approx(wilson(30, 34))
    assert ends(report.npv) == pytest.approx(wilson(60, 66))
    assert ends(report.prevalence) == pytest.approx(wilson(36, 100))
