"""Probabilities, and a score for each class, against scikit-learn and sums done by hand."""

import doctest
import json
import math
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from reports import assert_same, codes, said
from scipy.special import softmax
from sklearn import metrics

import fourfold as ff
from fourfold.data.class_scores import gathering
from fourfold.render.charts import charts_of, svg

PETS = np.array(["cat", "dog", "fox"])
AUCS = ("auc", "average_precision", "macro_auc")


def drawn(seed, size=300, classes=3, sureness=1):
    """Calibrated at a `sureness` of 1, since each label is drawn from its row's probabilities."""
    rng = np.random.default_rng(seed)
    logits = 1.5 * rng.normal(size=(size, classes))
    return (logits + rng.gumbel(size=logits.shape)).argmax(axis=1), softmax(sureness * logits, axis=1)


def gap_over_bins(claims, outcomes, weights):
    bins = pd.cut(claims, np.linspace(0, 1, 16), include_lowest=True)
    return (
        pd.Series((claims - outcomes) * weights).groupby(bins, observed=True).sum().abs().sum()
        / weights.sum()
    )


@pytest.mark.parametrize("seed", range(12))
def test_many_classes_agree_with_scikit_learn(seed):
    classes, rng = 3 + seed % 4, np.random.default_rng(seed)
    y, p = drawn(seed, classes=classes, sureness=1 + seed % 3)
    weight = rng.random(len(y)) if seed % 2 else None
    count = rng.integers(4, size=len(y)) if seed % 3 == 0 else None
    w = np.ones(len(y)) * (1 if weight is None else weight) * (1 if count is None else count)
    shares = np.tile(np.bincount(y, w) / w.sum(), (len(y), 1))
    expected = {
        "accuracy": metrics.accuracy_score(y, p.argmax(axis=1), sample_weight=w),
        "top_accuracy": metrics.top_k_accuracy_score(y, p, k=2, sample_weight=w),
        "macro_auc": metrics.roc_auc_score(y, p, multi_class="ovr", sample_weight=w),
        "brier": metrics.brier_score_loss(y, p, sample_weight=w),
        "log_loss": metrics.log_loss(y, p, sample_weight=w),
        "baseline_brier": metrics.brier_score_loss(y, shares, sample_weight=w),
        "baseline_log_loss": metrics.log_loss(y, shares, sample_weight=w),
        "calibration_error": gap_over_bins(p.max(axis=1), p.argmax(axis=1) == y, w),
    }
    report = ff.evaluate(y, probability=p, top=2, weight=weight, count=count)
    assert {name: report.metrics[name].value for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("form", ["one column", "two columns", "lower", "no positive class"])
def test_two_classes_agree_with_scikit_learn(seed, form):
    y, p = drawn(seed, classes=2, sureness=2)
    w = np.random.default_rng(seed).random(len(y)) if seed % 2 else np.ones(len(y))
    report = ff.evaluate(
        PETS[y] if form == "no positive class" else y,
        probability={"one column": p[:, 1], "lower": p[:, 0]}.get(form, p),
        lower_is_positive=form == "lower",
        weight=w,
    )
    auc = report.macro_auc if form == "no positive class" else report.auc
    assert [report.accuracy, auc, report.brier, report.log_loss, report.calibration_error] == pytest.approx(
        [
            metrics.accuracy_score(y, p[:, 1] >= 0.5, sample_weight=w),
            metrics.roc_auc_score(y, p[:, 1], sample_weight=w),
            metrics.brier_score_loss(y, p[:, 1], sample_weight=w),
            metrics.log_loss(y, p, sample_weight=w),
            gap_over_bins(p[:, 1], y, w),
        ]
    )
    prevalence = np.average(y, weights=w)
    assert report.baseline_brier == pytest.approx(prevalence * (1 - prevalence))


def test_scores_for_each_class_have_no_calibration():
    y, p = drawn(0)
    report = ff.evaluate(y, score=np.log(p), top=2)
    assert report.macro_auc == pytest.approx(metrics.roc_auc_score(y, p, multi_class="ovr"))
    assert "brier" not in report.metrics
    assert_same(report, ff.evaluate(y, p.argmax(axis=1)), ignoring=("macro_auc", "top_accuracy"))


def test_two_columns_of_logits_go_by_their_difference():
    y, p = drawn(0, classes=2)
    logits = np.log(p) + np.random.default_rng(1).normal(size=(len(y), 1))
    assert_same(
        ff.evaluate(y, score=logits), ff.evaluate(y, score=p[:, 1], threshold=0.5), ignoring=["threshold"]
    )


def test_positive_classes_pool_their_probabilities():
    y, p = drawn(0)
    report = ff.evaluate(PETS[y], probability=p, positive=["dog", "fox"])
    assert report.log_loss == pytest.approx(metrics.log_loss(y > 0, 1 - p[:, 0]))
    assert report.counts.tp == ((y > 0) & (p[:, 0] <= 0.5)).sum()


def test_ties_keep_the_prediction_in_the_top_and_otherwise_follow_scikit_learn():
    assert ff.evaluate([0], score=[[1, 1, 1]], top=1).top_accuracy == 1
    y, votes = [0, 1, 2, 3, 1, 2], [[0, 0, 1, 0]] * 4 + [[0.5, 0.5, 0, 0]] * 2
    assert ff.evaluate(y, probability=votes, top=2).top_accuracy == metrics.top_k_accuracy_score(
        y, votes, k=2
    )


def test_log_loss_is_never_clipped():
    assert ff.evaluate([0], probability=[[1e-300, 1.0]]).log_loss == pytest.approx(300 * math.log(10))
    report = ff.evaluate([1, 0, 1], probability=[0, 0.2, 0.9], require="log_loss<5")
    assert (report.log_loss, report.passed) == (math.inf, False)
    assert "probability of 0 in 1 case" in said(report)
    assert ff.evaluate([1, 0], probability=[0, 0.5], weight=[0, 1]).log_loss == pytest.approx(math.log(2))


@pytest.mark.parametrize(
    "form",
    [
        lambda p: p.tolist(),
        list,
        np.asfortranarray,
        lambda p: pd.Series(list(p)),
        pl.Series,
        lambda p: pa.array(p.tolist()),
        pd.DataFrame,
        lambda p: {"fox": p[:, 2], "cat": p[:, 0], "dog": list(p[:, 1])},
        lambda p: pd.DataFrame(p[:, ::-1], columns=["P(Fox)", "P(Dog)", "P(Cat)"]),
        lambda p: pl.DataFrame(p, schema=[f".pred_{name}" for name in PETS]),
        lambda p: pa.table(list(p.T), names=list(PETS)),
    ],
)
def test_every_container_gives_one_report(form):
    y, p = drawn(1)
    assert_same(ff.evaluate(PETS[y], probability=form(p)), ff.evaluate(PETS[y], probability=p))


def test_files_by_name_by_pattern_and_as_saved_arrays(tmp_path):
    y, p = drawn(2)
    frame = pd.DataFrame({"actual": PETS[y], "p_fox": p[:, 2], "p_cat": p[:, 0], "p_dog": p[:, 1]})
    frame.to_csv(tmp_path / "a.csv", index=False)
    np.save(tmp_path / "p.npy", p)
    np.save(tmp_path / "y.npy", PETS[y])
    expected = ff.evaluate(PETS[y], probability=p)
    for data in (tmp_path / "a.csv", frame, pl.from_pandas(frame).lazy()):
        for columns in ("p_*", "*", ["p_cat", "p_dog", "p_fox"]):
            assert_same(ff.evaluate(data=data, probability=columns), expected)
    assert_same(ff.evaluate(data=tmp_path / "p.npy", truth=tmp_path / "y.npy", probability="*"), expected)


@pytest.mark.parametrize(
    ("actual", "scores", "options"),
    [
        (["spam", "not_spam"], {"p_not_spam": [0, 1], "p_spam": [1, 0]}, {}),
        ([1, 11, 2], {"p11": [0, 1, 0], "p2": [0, 0, 1], "p1": [1, 0, 0]}, {}),
        (["New York", "Oslo"], {"oslo": [0, 1], "new_york": [1, 0]}, {}),
        ([2, 10, 30], np.eye(3), {}),
        (["Zebra", "ant", "bee"], np.eye(3), {}),
        ([0, 2], np.eye(3)[[0, 2]], {}),
        ([False, True], np.eye(2), {}),
        ([False, True], {"p_1": [0, 1], "p_0": [1, 0]}, {}),
        (["b", "a"], np.eye(3)[[0, 2]], {"classes": "b,c,a"}),
        (["b", "a"], {"LABEL_0": [1, 0], "LABEL_1": [0, 1]}, {"classes": "b,a"}),
        ([0, 1, 2, -100], [*np.eye(3), [9, 9, 9]], {"ignore": -100}),
        (list("abO"), {"O": [0, 0, 0], "a": [1, 0, 1], "b": [0, 1, 0]}, {"ignore": "O"}),
        (["Cat", "cat", "dog"], np.eye(2)[[0, 0, 1]], {"labels": "loose"}),
        (["lo", "hi"], np.eye(3)[[0, 2]], {"classes": "lo,mid,hi", "ordered": True}),
    ],
)
def test_each_column_finds_its_class(actual, scores, options):
    report = ff.evaluate(actual, probability=scores, **options)
    assert (report.accuracy, report.log_loss, report.brier) == (1, 0, 0)


ROWS = [[0.7, 0.2, 0.1], [0.1, 0.8, 0.1], [0.2, 0.2, 0.6]]


@pytest.mark.parametrize(
    ("actual", "options", "says"),
    [
        ([1, 0], {"probability": [2.5, 0.1]}, "1 row has a value outside 0 to 1, such as 2.5.*score"),
        ([1, 0], {"probability": [math.inf, 0.1]}, "outside 0 to 1"),
        ([0, 1, 2], {"probability": [*ROWS[:2], [0.5, 0.2, 0.1]]}, "1 row has .* sums to 0.8"),
        ([0, 1, 2], {"score": [*ROWS[:2], [0.5, math.nan, 0.1]]}, "NaN value in some columns"),
        (list("abc"), {"probability": {"a": [1] * 3, "b": [0] * 3}}, 'include "c", but the columns'),
        (list("ab"), {"score": {"a": [1, 0], "b": [0, 1], "id": [5, 6]}}, '"id" matches no class'),
        ([1, 0], {"score": {"a": [1, 0], "b": [0, 1]}}, "compare"),
        ([1, 0], {"score": {"old_1": [1, 0], "new_1": [0, 1]}}, "both end with"),
        (list("aab"), {"probability": ROWS}, "3 columns and 2 actual labels"),
        ([0, 1, 2], {"probability": ROWS, "classes": "0,1"}, "names 2 classes"),
        ([0, 1, 2], {"probability": ROWS, "top": 3}, "from 1 to 2"),
        ([0, 1, 2], {"probability": ROWS, "threshold": 0.3}, "positive class"),
        ([0, 1, 2], {"probability": ROWS, "lower_is_positive": True}, "highest is the prediction"),
        ([0, 1], {"probability": ROWS}, "2 rows"),
        ([0, 1], {"score": [1, 2], "top": 1}, "each class"),
        ([0, 1], {"probability": [[1, 0], [1]]}, "differ in length"),
        ([0, 1], {"probability": np.zeros((2, 3, 4))}, "reshape"),
        (list("ab"), {"probability": [0.1, 0.9]}, "positive class"),
        ("y", {"data": {"y": [0, 1], "s": [0, 1]}, "probability": "p_*"}, "no column fits"),
        ([], {"probability": np.zeros((0, 3))}, "no cases"),
    ],
)
def test_bad_input_is_told_its_cause(actual, options, says):
    with pytest.raises(ff.InputError, match=says):
        str(ff.evaluate(actual, **options))


def test_rounded_probabilities_are_taken_as_they_are():
    assert ff.evaluate([0, 1, 2], probability=[[0.33] * 3] * 3).log_loss == pytest.approx(-math.log(0.33))


@pytest.mark.parametrize(
    ("known", "gap", "worst"),
    [(ROWS, [math.nan] * 3, 2), ([0.1, 0.8, 0.4], math.nan, 1)],
    ids=["many", "two"],
)
def test_missing_rows_are_counted_and_hold_up_a_gate(known, gap, worst):
    actual = [0, 1, 2 if worst == 2 else 1]
    clean = ff.evaluate(actual, probability=known)
    gappy = {"actual": [*actual, 1, None], "probability": [*known, gap, known[0]]}
    report = ff.evaluate(**gappy, require="brier<1")
    assert (report.total, report.left_out[:2], report.passed) == (3, (1, 1), False)
    assert report.brier == pytest.approx(clean.brier)
    strict = ff.evaluate(**gappy, missing="wrong")
    assert (strict.total, strict.log_loss) == (4, math.inf)
    assert strict.brier == pytest.approx((3 * clean.brier + worst) / 4)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("most", [10**8, 250])
def test_batches_and_groups_add_up_with_or_without_their_rows(classes, most, monkeypatch):
    y, p = drawn(3, classes=classes)
    labels, site = (y if classes == 2 else np.array(list("abcd"))[y]), np.arange(len(y)) % 2
    weight = np.random.default_rng(0).random(len(y))

    def scored(rows, **more):
        return ff.evaluate(labels[rows], probability=p[rows], weight=weight[rows], **more)

    whole, odd = scored(slice(None), by=site), scored(site == 1)
    monkeypatch.setattr(gathering, "MOST_SCORES", most)
    added = sum(scored(slice(at, at + 3), by=site[at : at + 3]) for at in range(0, len(y), 3))
    lost = AUCS if most < p.size else ()
    assert bool(added.metrics.keys() & AUCS) != bool(lost)
    assert_same(added, whole, ignoring=lost)
    assert_same(added.groups[1], odd, ignoring=lost)
    assert_same(added.groups[0] + added.groups[1], whole, ignoring=(*lost, "groups", "findings"))
    assert pickle.loads(pickle.dumps(added)) == added


def test_batches_with_other_columns_do_not_add():
    first = ff.evaluate(["a", "b"], probability={"a": [1, 0], "b": [0, 1]})
    for other in ({"probability": {"b": [0, 1], "a": [1, 0]}}, {"score": {"a": [1, 0], "b": [0, 1]}}):
        with pytest.raises(ff.InputError, match="different columns"):
            first + ff.evaluate(["a", "b"], **other)


def test_a_report_keeps_its_own_copy():
    y, p = drawn(4)
    report, expected = ff.evaluate(y, probability=p), metrics.roc_auc_score(y, p, multi_class="ovr")
    p[:] = 0
    assert report.macro_auc == pytest.approx(expected)


def test_counts_stand_for_repeated_rows():
    y, p = drawn(5, size=60)
    count = np.random.default_rng(0).integers(5, size=60)
    expected = ff.evaluate(y.repeat(count), probability=p.repeat(count, axis=0), top=2)
    assert_same(ff.evaluate(y, probability=p, count=count, top=2), expected)


def test_a_best_threshold_leaves_the_probabilities_as_they_are():
    y, p = drawn(6, classes=2)
    tuned = ff.evaluate(y, probability=p[:, 1], best="f1", require="brier<baseline_brier")
    assert tuned.threshold == ff.evaluate(y, score=p[:, 1], best="f1").threshold
    assert tuned.passed
    assert tuned.brier == pytest.approx(metrics.brier_score_loss(y, p[:, 1]))


def test_narrow_floats_meet_a_threshold_and_a_bin_edge_as_they_read():
    actual, p = [1, 0, 0, 1], [0.7, 0.2, 0.19, 0.21]
    narrow, wide = (
        ff.evaluate(actual, probability=np.array(p, kind), threshold=0.7) for kind in ("f4", "f8")
    )
    assert narrow.counts == wide.counts
    assert narrow.calibration_error == pytest.approx((0.3 + 0.39 + 0.79) / 4)


@pytest.mark.parametrize(
    ("said", "right", "says"),
    [(0.99, 350, "surer than they should be"), (0.6, 450, "less sure"), (0.7, 350, None), (0.75, 350, None)],
)
def test_the_finding_quotes_what_is_said_and_what_happens(said, right, says):
    report = ff.evaluate(
        [1, 0, 0, 1], probability=[said, said, 1 - said, 1 - said], count=[right, 500 - right] * 2
    )
    found = dict(report.findings).get("miscalibrated")
    assert (found is None) == (says is None)
    if says:
        assert says in found
        assert f"says {said:.0%}" in found
        assert f"right {right / 500:.0%} of the time" in found


@pytest.mark.parametrize("classes", [2, 5])
def test_chance_alone_seldom_looks_miscalibrated(classes):
    def alarms(size, sureness):
        samples = (drawn(seed, size, classes, sureness) for seed in range(60))
        return sum("miscalibrated" in codes(ff.evaluate(y, probability=p)) for y, p in samples)

    assert alarms(60, 1) <= 4
    assert alarms(300, 3) >= 57


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "html", "csv", "json"])
def test_every_format_has_every_figure(format):
    y, p = drawn(7)
    report = ff.evaluate(y, probability=p, top=2, by=y % 2, explain=True)
    written = report.render(format)
    for name in ("top_accuracy", "macro_auc", "brier", "log_loss", "baseline_log_loss", "calibration_error"):
        assert (name if format in ("csv", "json") else report.metrics[name].metric.title) in written
    assert json.loads(report.render("json"))["metrics"]["brier"]["method"] == "gamma"


def test_only_probabilities_have_a_reliability_chart():
    y, p = drawn(8)
    for report in (ff.evaluate(y, probability=p), ff.evaluate(y == 0, probability=p[:, 0])):
        first = charts_of(report)[0]
        assert (first.name, b'id="bins"' in svg(first)) == ("reliability", True)
    assert "reliability" not in [chart.name for chart in charts_of(ff.evaluate(y, score=p))]


def test_files_past_the_limit_are_folded_as_they_are_read(tmp_path, monkeypatch):
    y, p = drawn(9)
    frame = pd.DataFrame(p, columns=PETS).assign(actual=PETS[y], split=np.resize(["test", "train"], len(y)))
    frame.loc[frame.split == "train", "cat"] = 7
    paths = [tmp_path / f"{place}.csv" for place in range(3)]
    for place, path in enumerate(paths):
        frame[place::3].to_csv(path, index=False)
    monkeypatch.setattr(gathering, "MOST_SCORES", 400)
    report = ff.evaluate(data=paths, probability="*", where="split=test")
    assert report.log_loss == pytest.approx(metrics.log_loss(y[::2], p[::2]))
    assert "AUC is left out" in str(report)


def test_the_manual_shows_what_is_printed():
    page = Path(__file__).parents[2] / "docs" / "probabilities.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)
