"""The rules for labels. Expected cells are counted from the rows as written here."""

import math
import pickle
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pandas as pd
import pytest

import fourfold as ff
from fourfold.data.labels import Rules, reconcile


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
        ("Y N N N", "Y N U X", {"positive": "Y"}, (1, 0, 0, 1)),
        ("cat cat dog dog", "cat fox dog fox", {"positive": "cat", "classes": "cat,dog,fox"}, (1, 0, 1, 2)),
        ("cat cat dog dog", "cat fox dog fox", {"positive": "cat", "missing": "drop"}, (1, 0, 0, 1)),
        ("a b c c", "a b c timeout", {"positive": "a", "classes": "a,b,c"}, (1, 0, 0, 2)),
        ("ill well well", "pos neg unsure", {"positive": "ill", "predicted_positive": "pos"}, (1, 0, 0, 1)),
        ("0 0 1 1 1", "1 2 3 4 5", {"predicted_positive": [4, 5]}, (2, 0, 1, 2)),
        ("Yes 1 No 0", "1 unsure no yes", {"positive": "yes", "labels": "loose"}, (1, 1, 0, 1)),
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
        ("? NA null N/A a", "? a null a a", {"labels": "exact"}, "3/5"),
        (["?", "", None, "a"], "a a a a", {"labels": "exact"}, "1/2"),
        ("yes no maybe NA", "yes no no no", {}, "2/3"),
        ("a b c", "a b NA", {}, "1"),
        ("Yes 1 No 0", "1 yes no unsure", {"labels": "loose"}, "3/4"),
        ("Yes 1 No 0 unsure", "1 yes no yes unsure", {"labels": "loose"}, "4/5"),
        ("yes no unsure no", "1 0 unsure 1", {}, "3/4"),
        ("t y f n a b", "y t n f A B", {"labels": "loose"}, "1/3"),
        ("0 0 1 1 1", "0 1 2 3 4", {"classes": range(5)}, "1/5"),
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
        ("NA EU AS", "EU EU AS", {}, "class or a missing value"),
        ("NA EU AS", "EU EU AS", {"positive": "EU", "missing": "drop"}, "class or a missing value"),
        ("cat dog dog", "cat dog fox", {"positive": "cat"}, 'fox.*classes="cat,dog,fox".*missing="wrong"'),
        ("cat dog dog", "cat dog fox", {"positive": "cat", "predicted_positive": "cat"}, "further class"),
        ("1 0 0", "1 0 2", {"positive": 1}, "further class"),
        ("1 -1 -1", "1 0 2", {"positive": 1, "missing": "drop"}, "coded differently"),
        ("yes 1 no 0", "yes no 1 unsure", {}, "holds both"),
        ("T N", "yes no", {}, "coded differently"),
        ("0 0 1 1 1", "1 2 3 4 5", {}, "score"),
        ("ill well ill well ill", "87 12 60 33 5", {"positive": "ill", "missing": "drop"}, "score"),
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


def unsure_table(yes, no, unsure, unsure_cases):
    """Ninety cases with a firm actual label, 15 of them with an unsure prediction."""
    return {
        "actual": [yes, yes, yes, no, no, no, unsure],
        "predicted": [yes, no, unsure, yes, no, unsure, yes],
        "count": [20, 4, 5, 6, 45, 10, unsure_cases],
    }


@pytest.mark.parametrize(
    "words", [("pos", "neg", "indeterminate"), ("Y", "N", "U"), (1, 0, "void"), (1, -1, "void")]
)
@pytest.mark.parametrize("declared", [False, True])
def test_few_labels_beside_a_known_pair_are_missing_in_either_column(words, declared):
    options = {"positive": words[0], "classes": words[:2] if declared else None}
    report = ff.evaluate(**unsure_table(*words, 9), **options)
    assert report.counts == (20, 6, 4, 45)
    assert report.to_dict()["left_out"] == {"actual": 9, "predicted": 15}
    assert ff.evaluate(**unsure_table(*words, 9), **options, missing="wrong").counts == (20, 16, 9, 45)


@pytest.mark.parametrize(
    ("table", "options", "cells"),
    [
        (("pos", "neg", "unsure", 10), {"positive": "pos"}, (20, 16, 9, 55)),
        ((1, 0, 2, 1), {"positive": 1}, (20, 7, 9, 55)),
        (("cat", "dog", "fox", 1), {"positive": "cat"}, (20, 7, 9, 55)),
        (("pos", "neg", "unsure", 1), {"positive": "pos", "classes": "pos,neg,unsure"}, (20, 7, 9, 55)),
        (("pos", "neg", "unsure", 1), {"positive": "unsure"}, (0, 15, 1, 75)),
        (("pos", "neg", "unsure", 1), {"positive": ["pos", "unsure"]}, (26, 16, 4, 45)),
    ],
)
def test_otherwise_the_positive_stands_against_the_rest(table, options, cells):
    assert ff.evaluate(**unsure_table(*table), **options).counts == cells


@pytest.mark.parametrize(
    ("columns", "rules", "strays", "actual_strays", "rest"),
    [
        (["pos neg void", "pos neg VOID late"], {"positive": ("pos",)}, ("VOID", "late"), ("void",), ()),
        (["pos neg void", "1 0", "neg void"], {"positive": ("pos",)}, ("void",), ("void",), ()),
        (["pos neg weak void", "pos neg"], {"positive": ("pos", "weak")}, (), ("void",), ()),
        (["no cancer", "no"], {"positive": ("cancer",)}, (), (), ()),
        (["cat dog fox", "cat dog owl"], {"positive": ("cat",)}, (), (), ("dog", "fox", "owl")),
        (["cat dog fox"], {"positive": ("cat",)}, (), (), ("dog", "fox")),
        (["ill well", "1 0"], {"positive": ("ill",), "predicted_positive": ("1",)}, (), (), ()),
    ],
)
def test_the_scheme_names_what_it_left_out_or_pooled(columns, rules, strays, actual_strays, rest):
    labels = [each.split() for each in columns]
    scheme = reconcile(labels, Rules(**rules), [50, 50, 1, 1][: len(labels[0])])
    assert (scheme.strays, scheme.actual_strays, scheme.rest) == (strays, actual_strays, rest)


def test_a_rare_label_opposite_a_lone_no_is_not_dropped():
    report = evaluate("no no cancer", "no yes yes", count=[90, 5, 5], positive="yes")
    with pytest.raises(ff.InputError, match="coded differently"):
        report.to_dict()


def test_an_unsure_actual_label_is_not_a_negative_for_scores():
    rows = {"actual": ["pos", "neg", "unsure"], "score": [0.8, 0.1, 0.9], "count": [10, 10, 1]}
    assert ff.evaluate(**rows, positive="pos").metrics["auc"].value == 1
    assert ff.evaluate(**rows, positive="pos", threshold=0.5).counts == (10, 0, 0, 10)


def test_the_share_of_unsure_labels_is_judged_on_all_batches():
    first = evaluate("pos neg unsure", "pos neg neg", count=[1, 1, 1], positive="pos")
    second = evaluate("pos neg unsure", "pos neg neg", count=[20, 20, 1], positive="pos")
    assert first.counts == (1, 0, 0, 2)
    assert (first + second).counts == (21, 0, 0, 21)


def test_each_of_two_models_keeps_its_own_coding():
    truth = ["ill", "ill", "well"]
    options = {"positive": "ill", "predicted_positive": "high"}
    report = ff.compare(truth, ["high", "low", "low"], truth, **options)
    assert (report.a.counts, report.b.counts) == ((1, 0, 1, 1), (2, 0, 0, 1))
    with pytest.raises(ff.InputError, match="each model's positive"):
        ff.compare(truth, ["high", "low", "low"], ["red", "red", "green"], **options).to_dict()


CODINGS = [
    ["pos", "neg"],
    ["1", "0"],
    ["1", "-1"],
    ["1", "2"],
    ["cat", "dog"],
    ["Cat", "Dog"],
    ["0", "1", "2"],
    ["1", "2", "3"],
    ["EU", "AS", "NA"],
    ["eu", "as", "na"],
    ["yes", "no", "1", "0"],
]
ODD_LABELS = ["timeout", "NA", "?", "2", "CAT", "Yes"]


def random_labels(random, coding):
    return coding + random.sample(ODD_LABELS, random.choice([0, 0, 1, 2]))


def answers(columns, options, asked=()):
    """Every report that the choices lead to, with its options and the number of questions on the way."""
    call = ff.evaluate if len(columns) == 2 else ff.compare
    try:
        report = call(*columns, **options)
        assert report.total
    except ff.InputError as error:
        question = error
    else:
        yield report, options, len(asked)
        return
    assert question.choices, question.message
    assert options not in asked, question.message
    for choice in question.choices:
        yield from answers(columns, {**options, **choice.options}, (*asked, options))


def test_every_choice_of_every_question_leads_to_an_answer():
    """Each actual label meets each prediction, so under any sensible reading some cases are right."""
    random = Random(10)
    followed = 0
    for _ in range(300):
        coding, another = random.sample(CODINGS, 2)
        codings = [random.choice([coding, another]) for _ in range(random.choice([1, 1, 2]))]
        rows = list(product(*(random_labels(random, each) for each in (coding, *codings))))
        columns = [list(each) for each in zip(*rows, strict=True)]
        count = [20 if truth in coding else 1 for truth in columns[0]]
        positive = random.choice([None, None, coding[0], coding[0], "owl"])
        for report, options, questions in answers(columns, {"count": count, "positive": positive}):
            for model in [report] if len(columns) == 2 else [report.a, report.b]:
                assert 0 < model.accuracy.value < 1, (rows, options)
            followed += questions > 0
    assert followed > 300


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
