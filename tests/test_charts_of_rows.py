import subprocess
import sys

import numpy as np
import pytest
from markup import words_in
from sklearn import metrics

import fourfold as ff
from fourfold.render.charts import charts_of, svg
from fourfold.render.charts.drawing import sheet


def chart(report, name):
    return {each.name: each for each in charts_of(report)}[name]


def drawn(report, name):
    return sheet([chart(report, name)]).axes[0]


def points(axes, gid):
    return np.concatenate([each.get_xydata() for each in axes.lines if each.get_gid() == gid])


def words(chart):
    return words_in(svg(chart))


def scored(rows, digits=12):
    rng = np.random.default_rng(1)
    actual = rng.random(rows) < 0.2
    return actual, (rng.normal(size=rows) + actual).round(digits)


def test_the_curves_are_those_of_scikit_learn():
    actual, scores = scored(300, digits=1)
    report = ff.evaluate(actual, score=scores)
    fpr, tpr, _ = metrics.roc_curve(actual, scores, drop_intermediate=False)
    assert np.allclose(points(drawn(report, "roc"), "curve")[::-1], np.column_stack([fpr, tpr]))
    precision, recall, _ = metrics.precision_recall_curve(actual, scores)
    curve = points(drawn(report, "precision-recall"), "curve")
    assert np.allclose(curve[:-1], np.column_stack([recall, precision])[:-1])


def test_accuracy_is_drawn_against_the_threshold_with_its_baseline():
    actual, scores = scored(300, digits=1)
    axes = drawn(ff.evaluate(actual, score=scores, threshold=0.5), "thresholds")
    for cut, accuracy in points(axes, "curve"):
        assert accuracy == pytest.approx(np.mean((scores >= cut) == actual))
    assert points(axes, "baseline")[0, 1] == pytest.approx(1 - actual.mean())
    assert points(axes, "chosen")[0] == pytest.approx([0.5, np.mean((scores >= 0.5) == actual)])


def test_a_long_curve_is_thinned_and_keeps_its_area():
    actual, scores = scored(300_000)
    report = ff.evaluate(actual, score=scores)
    x, y = points(drawn(report, "roc"), "curve").T
    assert len(x) < 2500
    assert -np.trapezoid(y, x) == pytest.approx(metrics.roc_auc_score(actual, scores), abs=1e-4)
    x, y = points(drawn(report, "precision-recall"), "curve").T
    area = -np.sum(np.diff(x) * y[:-1])
    assert area == pytest.approx(metrics.average_precision_score(actual, scores), abs=2e-3)


@pytest.mark.parametrize(("layout", "place"), [("predicted-rows", (0, 1)), ("actual-rows", (1, 0))])
def test_the_heat_map_follows_the_layout(layout, place):
    report = ff.evaluate(list("aaaaabc"), list("bbbaabc"), layout=layout)
    cells = {text.get_position(): text.get_text() for text in drawn(report, "matrix").texts}
    assert cells == {(0, 0): "2", (1, 1): "1", (2, 2): "1", place: "3"}


def test_of_many_classes_the_most_confused_are_shown():
    actual = [*range(50_000), *[41_234] * 9]
    report = ff.evaluate(actual, [*range(50_000), *[777] * 9], count=[2] * len(actual))
    labels = [each.get_text() for each in drawn(report, "matrix").get_xticklabels()]
    assert (labels[:2], len(labels)) == (["41234", "777"], 20)
    assert "50,000" in chart(report, "matrix").title


def test_each_group_has_its_own_baseline_and_balanced_accuracy():
    report = ff.evaluate([1, 0, 0, 0, 1, 1, 0, 0], [0, 0, 0, 0, 1, 1, 0, 1], by=list("aaaabbbb"))
    axes = drawn(report, "groups")
    assert points(axes, "baseline_accuracy").tolist() == [[0.75, 0], [0.5, 1]]
    assert points(axes, "balanced_accuracy").tolist() == [[0.5, 0], [0.75, 1]]
    # Wilson's interval for 3 of 4.
    assert points(axes, "accuracy")[:2, 0] == pytest.approx([0.3006, 0.9544], abs=1e-4)


def test_a_thousand_groups_are_ranked_and_the_lowest_named():
    actual, scores = scored(20_000)
    by, predicted = np.arange(20_000) % 1000, scores > 1
    report = ff.evaluate(actual, predicted, by=by)
    accuracies = np.bincount(by, actual == predicted) / 20
    assert points(drawn(report, "all-groups"), "accuracy")[:, 1] == pytest.approx(np.sort(accuracies))
    named = [int(each.get_text()) for each in drawn(report, "groups").get_yticklabels()]
    assert accuracies[named] == pytest.approx(np.sort(accuracies)[:15])


def test_bland_altman_plots_difference_against_mean():
    axes = drawn(ff.measure([11, 22, 33], [10, 20, 30]), "agreement")
    assert points(axes, "readings").tolist() == [[10.5, 1], [21, 2], [31.5, 3]]
    assert not [line for line in axes.lines if line.get_gid() == "agreement_low"]
    report = ff.measure([11] * 5 + [22] + [33] * 5, [10] * 5 + [20] + [30] * 5)
    axes = drawn(report, "agreement")
    levels = [points(axes, name)[0, 1] for name in ("agreement_low", "error", "agreement_high")]
    assert levels == pytest.approx([0.04, 2, 3.96])
    bands = {band.get_gid(): (band.get_y(), band.get_y() + band.get_height()) for band in axes.patches}
    for name in ("agreement_low", "error", "agreement_high"):
        assert bands[f"{name}_interval"] == pytest.approx(report.metrics[name].interval[:2])


def test_a_sample_of_readings_says_so():
    true = np.arange(1.0, 5001)
    report = ff.measure(true + true % 3, true)
    shown = len(points(drawn(report, "agreement"), "readings"))
    assert f"sample: {shown:,} of 5,000" in chart(report, "agreement").title


def test_a_comparison_draws_its_differences():
    actual = [1] * 10 + [0] * 10
    axes = drawn(ff.compare(actual, actual, [0] * 4 + actual[4:]), "differences")
    assert [each.get_text() for each in axes.get_yticklabels()] == ["Accuracy", "Sensitivity", "Specificity"]
    assert [each.get_xdata()[0] for each in axes.lines if each.get_marker() == "o"] == [0.2, 0.4, 0]


@pytest.mark.filterwarnings("error")
def test_labels_stay_text():
    labels = ["$\\no$ <b>", "猫", "_c"]
    report = ff.evaluate(labels, labels, by=labels)
    for name in ("matrix", "groups"):
        assert set(labels) <= set(words(chart(report, name)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "make",
    [
        lambda: ff.evaluate([1, 0, 1, 0], score=[np.inf, -np.inf, 1, 1], threshold="inf"),
        lambda: ff.evaluate([1, 0], score=[np.inf, -np.inf]),
        lambda: ff.evaluate([1, 0], score=[1.7e308, -1.7e308], best="f1"),
        lambda: ff.evaluate([1, 0, 1], score=[2, 2, 2], by=list("aab"), weight=[0.5, 1, 2]),
        lambda: ff.evaluate(list("abc"), ["a", None, "b"], missing="wrong", weight=[0.1, 0.2, 0]),
        lambda: ff.evaluate([1, 0] * 20, [1, 1] * 20, by=range(40), weight=[0.5] * 40),
        lambda: ff.compare(list("abc"), list("abc"), list("abc"), by=list("xxy"), weight=[1, 2, 3]),
        lambda: ff.measure(["1e300", "-1e300"], ["-1e300", "1e300"]),
    ],
    ids=range(8),
)
def test_extreme_rows_draw(make):
    assert all([words(each) for each in charts_of(make())] or [None])


def test_the_charts_of_a_typed_report_are_listed_without_numpy():
    program = """
import sys, fourfold as ff
from fourfold.render.charts import charts_of
assert charts_of(ff.counts(tp=1, fp=2, fn=3, tn=4)) and charts_of(ff.measure([1, 2], [2, 4]))
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
