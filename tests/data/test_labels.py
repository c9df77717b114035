"""The rules for labels. Expected cells are counted from the rows as written here."""

import math
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import fourfold as ff


def evaluate(actual, predicted, **options):
    actual, predicted = (each.split() if isinstance(each, str) else each for each in (actual, predicted))
    return ff.evaluate(actual, predicted, **options)


FAMILIES = [
    ("1", "0"),
    (1.0, 0.0),
    (True, False),
    ("T", "f"),
    (" YES", "n "),
    ("Pos", "negative"),
    ("+", "−"),
    ("Detected", "Not  Detected"),
    ("present", "ABSENT"),
    ("Reactive", "Non-reactive"),
]


@pytest.mark.parametrize("truth", FAMILIES)
@pytest.mark.parametrize("said", FAMILIES)
@pytest.mark.parametrize("options", [{}, {"positive": "yes"}])
def test_families_know_their_positive_side(truth, said, options):
    actual, predicted = [truth[i] for i in (0, 0, 0, 1, 1)], [said[i] for i in (0, 1, 1, 1, 1)]
    assert ff.evaluate(actual, predicted, **options).counts == (1, 0, 2, 2)


@pytest.mark.parametrize(
    ("actual", "predicted", "options", "cells"),
    [
        ("1 1 -1", "1 -1 -1", {}, (1, 0, 1, 1)),
        ("1 1 -1", "1 1 1", {}, (2, 1, 0, 0)),
        ("1 1 -1", "1 -1 -1", {"positive": -1}, (1, 1, 0, 1)),
        ("yes yes no", "1 0 0", {"positive": "no"}, (1, 1, 0, 1)),
        ("0 0", "0 0", {"positive": 1}, (0, 0, 0, 2)),
        ("2 2 1", "2.0 1.0 1.0", {"positive": "2"}, (1, 0, 1, 1)),
        ("Spam Ham", "spam spam", {"positive": "SPAM"}, (1, 1, 0, 0)),
        ("a b c c", "b a c a", {"positive": ["a", "b"]}, (2, 1, 0, 1)),
        ("sick well", "yes yes", {"positive": "sick", "predicted_positive": "yes"}, (1, 1, 0, 0)),
        ("1 2 2", "0 1 0", {"positive": 2, "predicted_positive": 1}, (1, 0, 1, 1)),
        ("yes no", "ill well", {"predicted_positive": "ill"}, (1, 0, 0, 1)),
        ("1 0 0", "yes no timeout", {"positive": 1}, (1, 0, 0, 1)),
        ("s h h", "s h x", {"positive": "s", "missing": "wrong"}, (1, 1, 0, 1)),
        ("h h", "h x", {"positive": "s", "classes": "s,h"}, (0, 0, 0, 1)),
        ("NA EU", "NA NA", {"positive": "NA"}, (1, 1, 0, 0)),
        ("yes NA no", "yes no NA", {}, (1, 0, 0, 0)),
    ],
)
def test_two_class_readings(actual, predicted, options, cells):
    assert evaluate(actual, predicted, **options).counts == cells


@pytest.mark.parametrize(
    ("actual", "predicted", "options", "accuracy"),
    [
        (["café", "b", "c"], ["cafe\u0301", " b", "b"], {}, "2/3"),
        ("01 02 03", "1 2 2", {}, "2/3"),
        ("Aa aa b", "aa aa b", {"labels": "loose"}, "1"),
        ("1.1 1.10 2", "1.1 1.1 2", {"labels": "exact"}, "2/3"),
        ("T t", "T T", {"labels": "exact"}, "1/2"),
        ("Aa aa", "Aa Aa", {"classes": ["Aa", "aa"]}, "1/2"),
        ("NA EU AS", "NA EU NA", {"labels": "exact"}, "2/3"),
        ("NA EU AS", "NA EU NA", {"labels": "loose"}, "1"),
        ("1 2 3 NA", "1 2 NA 3", {}, "1"),
        ("0 1 2", "1 2 3", {"labels": "exact"}, "0"),
        ("0 1", "0 0", {"classes": [0, 1, 2]}, "1/2"),
        ("1 1.5 2 2.5", "1 1.5 2.5 2.5", {}, "3/4"),
        ("Yes y no", "yes maybe N", {}, "2/3"),
    ],
)
def test_readings_without_a_positive_class(actual, predicted, options, accuracy):
    report = evaluate(actual, predicted, **options)
    assert report.accuracy.fraction == Fraction(accuracy)
    assert "counts" not in report.to_dict()


@pytest.mark.parametrize(
    ("actual", "predicted", "options", "says"),
    [
        ("1 -1", "1 0", {}, "coded differently"),
        ("0 1", "1 2", {}, "coded differently"),
        ("0 1", "1 2", {"positive": 1}, "coded differently"),
        ("1 2", "0 1", {"positive": 2}, "coded differently"),
        ("0 1 2", "1 2 3", {}, "coded differently"),
        ("0 1 2", "yes no no", {}, "coded differently"),
        ("sick well", "1 0", {"positive": "sick"}, "predicted_positive"),
        ("cat dog", "cat dog", {"positive": "bird"}, '"bird".*"cat" and "dog"'),
        ("1.1 1.10 2", "1.1 1.1 2", {}, 'labels="exact"'),
        ("NA EU", "NA EU", {}, "class or a missing value"),
        ("a b", "a b", {"cost_fp": 1, "cost_fn": 2}, "positive class"),
        ("NA NA", "1 0", {}, "nothing to score"),
    ],
)
def test_questions_wait_for_the_first_figure(actual, predicted, options, says):
    report = evaluate(actual, predicted, **options)
    with pytest.raises(ff.InputError, match=says):
        report.to_dict()


@pytest.mark.parametrize(
    ("actual", "predicted", "options", "says"),
    [
        ([0, 1], [0.2, 0.9], {}, "score"),
        (np.zeros(300_000), np.random.default_rng(0).random(300_000), {}, "score"),
        (np.arange(100_001), np.arange(100_001), {}, "100,000"),
        ([0, 1], np.eye(2), {}, "argmax"),
        ([0, 1], [[0, 1], [1, 0]], {}, "argmax"),
        ([0, 1], [0], {}, "2 rows"),
        ([], [], {}, "no cases"),
        ("actual", "predicted", {}, "data="),
        (["a", "c"], ["a", "a"], {"classes": "a,b"}, '"c"'),
        ([0, 1], [0, 1], {"weight": [1, -1]}, "negative"),
        ([0, 1], [0, 1], {"weight": [1, math.nan]}, "missing"),
        ([0, 1], [0, 1], {"count": [1, 0.5]}, "whole"),
        (pd.Series([0, 1]), pd.Series([0, 1], index=[1, 0]), {}, "different orders"),
    ],
)
def test_bad_input_is_refused_at_once(actual, predicted, options, says):
    with pytest.raises(ff.InputError, match=says):
        ff.evaluate(actual, predicted, **options)


def test_batches_settle_a_question_that_one_raises():
    first, second = evaluate("cat dog", "cat fox"), evaluate("fox", "dog")
    whole = pickle.loads(pickle.dumps(sum([first, second])))
    assert whole.accuracy.fraction == Fraction(1, 3)
    assert list(whole.classes) == ["cat", "dog", "fox"]


def test_batches_with_different_options_do_not_add():
    with pytest.raises(ff.InputError, match="different options"):
        evaluate("a b", "a b", positive="a") + evaluate("a b", "a b", positive="b")


def test_missing_rows_are_accounted_for():
    report = ff.evaluate(["a", "b", "c", "c", None, "?"], ["a", "b", "a", math.nan, "a", None])
    assert report.to_dict()["left_out"] == {"actual": 2, "predicted": 1}
    assert report.accuracy.fraction == Fraction(2, 3)
    assert "counted wrong, accuracy is 50%" in str(report).replace("\n ", "")


def test_no_answer_is_a_column_but_not_a_class():
    report = ff.evaluate(list("aabc"), ["a", None, "b", "c"], missing="wrong")
    assert list(report.classes) == ["a", "b", "c"]
    assert report.macro_recall.fraction == Fraction(5, 6)
    assert {"actual": "a", "predicted": None, "count": 1} in report.cells


def test_an_unknown_prediction_is_named_unless_declared():
    def codes(**options):
        return {finding.code for finding in evaluate("a b c", "a b d", **options).findings}

    assert "unknown_prediction" in codes()
    assert "unknown_prediction" not in codes(classes="a,b,c,d")


def test_groups_share_the_whole_datas_rules():
    report = evaluate("a b c a", "a c c ?", by=[10, 10, 9, None])
    assert list(report.groups) == ["9", "10", "(missing)"]
    assert [group.total for group in report.groups.values()] == [1, 2, 0]
    assert report.groups[10].accuracy.value == 0.5
    assert "(missing)" in str(report)


def test_unequal_prevalence_is_pointed_out_and_a_gate_must_hold_in_every_group():
    rows = {"count": [45, 5, 5, 45, 5, 5, 5, 85], "by": list("aaaabbbb"), "require": "sensitivity>=0.8"}
    report = ff.evaluate([1, 0, 1, 0] * 2, [1, 1, 0, 0] * 2, **rows)
    assert "unequal_groups" in {finding.code for finding in report.findings}
    assert report.sensitivity.value > 0.8
    assert not report.passed
    assert '"b"' in report.gates[0].detail


def test_weights_give_an_interval_to_proportions_alone():
    report = ff.evaluate([1] * 17 + [0] * 3, [1] * 20, weight=[100] * 20)
    assert (report.total, report.tests, report.f1.low) == (20, {}, None)
    assert report.accuracy.low == pytest.approx(0.6395811, abs=1e-7)  # Wilson, 17 of 20
