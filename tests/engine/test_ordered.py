"""Ordered classes, a comparator with many classes, IoU and the worst recall."""

import re

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.stats import norm
from sklearn.metrics import cohen_kappa_score, jaccard_score, recall_score, roc_auc_score
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.proportion import proportion_confint

import fourfold as ff

SCALE = ["low", "mid", "high", "top"]
ACTUAL = ["low", "low", "mid", "top", "top", "mid", "low"]
PREDICTED = ["low", "mid", "top", "top", "low", "mid", "low"]
KAPPA = cohen_kappa_score(ACTUAL, PREDICTED, labels=SCALE, weights="quadratic")
RATERS = np.array([[38, 5, 0, 1], [33, 11, 3, 0], [10, 14, 5, 6], [3, 7, 3, 10]])


@pytest.mark.parametrize("seed", range(30))
def test_values_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    classes, size = random.integers(2, 12), random.integers(10, 80)
    actual = random.integers(0, classes, size)
    predicted = np.clip(actual + random.integers(-2, 3, size), 0, classes - 1)
    weight = random.random(size) if seed % 2 else None
    report = ff.evaluate(actual, predicted, weight=weight, classes=range(classes), ordered=True)
    for kind in ("linear", "quadratic"):
        kappa = cohen_kappa_score(
            actual, predicted, labels=range(classes), weights=kind, sample_weight=weight
        )
        assert report.metrics[f"{kind}_kappa"] == pytest.approx(kappa)
    assert report.within_one == pytest.approx(np.average(abs(actual - predicted) <= 1, weights=weight))
    iou = jaccard_score(actual, predicted, average="macro", sample_weight=weight)
    recalls = recall_score(actual, predicted, labels=np.unique(actual), average=None, sample_weight=weight)
    assert (report.macro_iou, report.worst_recall) == pytest.approx((iou, recalls.min()))
    assert ff.evaluate(actual > 0, predicted > 0).iou == pytest.approx(
        jaccard_score(actual > 0, predicted > 0)
    )


@pytest.mark.parametrize("kind", ["linear", "quadratic"])
def test_kappa_has_statsmodels_interval_for_the_padded_table(kind):
    padded = RATERS + norm.ppf(0.975) ** 2 / 8 * (np.eye(4) + np.eye(4)[::-1])
    expected = cohens_kappa(padded, wt=kind)
    estimate = ff.matrix(RATERS, rows="actual", ordered=True).metrics[f"{kind}_kappa"]
    assert (estimate.low, estimate.high) == pytest.approx((expected.kappa_low, expected.kappa_upp))


def test_vast_counts_and_long_scales_stay_exact():
    small, vast = (ff.matrix(RATERS * times, rows="actual", ordered=True) for times in (1, 10**12))
    assert vast.quadratic_kappa.fraction == small.quadratic_kappa.fraction
    steps = np.arange(50_000)
    reverse = ff.evaluate(steps, steps[::-1], ordered=True).quadratic_kappa
    assert (reverse.fraction, reverse.high) == (-1, pytest.approx(-1, abs=0.001))


def in_arrow(labels):
    return pa.DictionaryArray.from_arrays([SCALE.index(each) for each in labels], SCALE, ordered=True)


@pytest.mark.parametrize(
    "make",
    [
        lambda labels: pd.Categorical(labels, SCALE, ordered=True),
        lambda labels: pd.Series(pd.Categorical(labels, SCALE, ordered=True)),
        lambda labels: pl.Series(labels, dtype=pl.Enum(SCALE)),
        in_arrow,
        lambda labels: pa.chunked_array([in_arrow(labels[:2]), in_arrow(labels[2:])]),
        lambda labels: pd.Series(pd.arrays.ArrowExtensionArray(in_arrow(labels))),
    ],
)
def test_an_ordered_categorical_gives_the_order(make):
    assert ff.evaluate(make(ACTUAL), PREDICTED, ordered=True).quadratic_kappa == pytest.approx(KAPPA)
    assert ff.evaluate(ACTUAL, make(PREDICTED), ordered=True).to_dict()["order"] == SCALE


def test_a_frame_gives_the_order():
    frame = pl.DataFrame({"actual": ACTUAL, "predicted": PREDICTED}).cast(pl.Enum(SCALE))
    for data in (frame, frame.lazy()):
        assert ff.evaluate(data=data, ordered=True).quadratic_kappa == pytest.approx(KAPPA)


def test_a_matrix_keeps_the_order_of_its_rows_unless_they_are_numbers():
    for names, order in ((SCALE, SCALE), (["1", "10", "2", "30"], ["1", "2", "10", "30"])):
        table = pd.DataFrame(RATERS, names, names).iloc[:, ::-1]
        assert ff.matrix(table, rows="predicted", ordered=True).to_dict()["order"] == order


@pytest.mark.parametrize(
    ("actual", "options", "message"),
    [
        (ACTUAL, {}, "nothing gives the order"),
        (pd.Categorical(ACTUAL), {}, "nothing gives the order"),
        (ACTUAL, {"classes": "low,mid"}, 'no place for "top"'),
        (ACTUAL, {"classes": "low,mid,low,top"}, "twice"),
        (ACTUAL, {"positive": "top"}, "no effect"),
    ],
)
def test_an_order_is_never_guessed(actual, options, message):
    with pytest.raises(ff.InputError, match=message):
        ff.evaluate(actual, PREDICTED, ordered=True, **options).accuracy  # noqa: B018


def test_a_gap_in_a_scale_of_numbers_is_asked_about():
    actual, predicted = [1, 2, 4, 5], [1, 4, 4, 5]
    report = ff.evaluate(actual, predicted, ordered=True)
    with pytest.raises(ff.InputError, match="no case has") as raised:
        report.within_one  # noqa: B018
    answers = [ff.evaluate(actual, predicted, ordered=True, **each.options) for each in raised.value.choices]
    assert [each.within_one for each in answers] == [3 / 4, 1]
    assert (report + ff.evaluate([3], [3], ordered=True)).within_one == 4 / 5


def test_a_group_keeps_the_steps_that_it_lacks():
    report = ff.evaluate([0, 5], [9, 5], by=["far", "near"], classes=range(10), ordered=True)
    assert report.groups["far"].within_one == 0


def test_no_answer_is_as_far_off_as_any_answer_could_be():
    report = ff.evaluate([1, 2, 3], [1, 2, None], ordered=True, missing="wrong")
    # It costs 2 of 3 cases. By chance, 3 + 2 + (2 + 1 + 2) of 9 pairs.
    assert (report.within_one, report.linear_kappa) == pytest.approx((2 / 3, 1 - (2 / 3) / (10 / 9)))


def test_kappa_is_undefined_when_nothing_varies():
    kappa = ff.evaluate([2, 2], [2, 2], weight=[0.1, 0.7], classes=range(4), ordered=True).quadratic_kappa
    assert kappa.undefined == "only one class is predicted"


def test_ordered_words_may_be_scores():
    sick = [0, 0, 0, 1, 1, 1, 0]
    auc = roc_auc_score(sick, [SCALE.index(each) for each in PREDICTED])
    assert ff.evaluate(sick, score=PREDICTED, ordered=True, classes=SCALE).auc == pytest.approx(auc)
    report = ff.evaluate(sick, score=in_arrow(PREDICTED), ordered=True, threshold=2)
    assert (report.auc, report.sensitivity) == pytest.approx((auc, 2 / 3))
    with pytest.raises(ff.InputError, match="nothing gives the order"):
        ff.evaluate(sick, score=PREDICTED, ordered=True)


@pytest.mark.parametrize("format", ["text", "json", "markdown", "csv", "latex", "html"])
def test_ordered_figures_are_in_every_format(format):
    shown = ff.matrix(RATERS, rows="actual", ordered=True).render(format)
    assert "0.5246" in shown or "0.52457" in shown


def test_a_class_of_one_case_leaves_the_worst_recall_no_floor():
    assert ff.matrix(np.diag([90, 50, 1]), rows="actual").worst_recall.low == 0


def test_nothing_is_added_unasked():
    assert not re.search("IoU|[Ww]orst|Linear|one step", str(ff.matrix(RATERS, rows="actual")))


def test_a_comparator_with_many_classes_speaks_of_agreement_throughout():
    actual = ["a"] * 200 + ["b"] * 30 + ["c"] * 30
    predicted = ["a"] * 200 + ["b"] * 15 + ["z"] * 15 + ["a"] * 30
    report = ff.evaluate(actual, predicted, by=[0] * 215 + [1] * 45, comparator=True)
    assert {"weak_class", "unknown_prediction", "unequal_errors"} <= {each.code for each in report.findings}
    text = " ".join([report.render(explain=True), *(each.message for each in report.findings)])
    assert not re.findall("accura|recall|precision|actual|predict| correct|wrong|missed|error", text.lower())


def test_the_worst_recall_gates_on_the_weakest_class():
    table = [[90, 5, 5], [10, 20, 10], [0, 1, 99]]
    report = ff.matrix(table, rows="actual", require=["worst_recall>=0.5", "worst_recall.low>=0.5"])
    assert [gate.passed for gate in report.gates] == [True, False]
    low, high = proportion_confint(20, 40, method="wilson")
    assert report.worst_recall.low == pytest.approx(low)
    assert report.worst_recall.high > high
    assert "20 / 40" in report.worst_recall.working or "20/40" in report.worst_recall.working
