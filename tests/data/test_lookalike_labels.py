"""Labels that pass for something else: a class for a gap, markup for a class, or padding for an answer."""

from itertools import product

import numpy as np
import pytest

import fourfold as ff


def answered(**given):
    """The report that each choice of the question leads to."""
    with pytest.raises(ff.InputError) as raised:
        ff.evaluate(**given).to_dict()
    return {each.meaning: ff.evaluate(**given, **each.options) for each in raised.value.choices}


@pytest.mark.parametrize("word", ["null", "N/A", "?"])
def test_a_word_for_a_gap_that_is_also_predicted_may_be_a_class(word):
    reports = answered(actual=["cat", "dog", word, word], predicted=["cat", "dog", word, "cat"])
    assert (reports["It is a class"].total, reports["It is a class"].accuracy) == (4, 0.75)
    assert (reports["It means missing"].total, reports["It means missing"].accuracy) == (2, 1)


def test_a_word_for_a_gap_is_plain_in_one_column_or_beside_numbers():
    assert ff.evaluate(["cat", "dog", "null"], ["cat", "dog", "cat"]).total == 2
    assert ff.evaluate(["1", "2", "3", "?"], ["1", "2", "3", "?"]).total == 3


def test_an_open_ended_answer_may_be_a_word_for_a_gap():
    answers = [f"answer {number}" for number in range(39)]
    reports = answered(actual=[*answers, "Na"], predicted=[*answers, "K"])
    assert reports["It is a class"].accuracy == 39 / 40
    assert reports["It means missing"].total == 39


@pytest.mark.parametrize(
    "cat", ["<b>cat</b>", "cat<br>", "cat&nbsp;", "cat</s>", '"cat"', "`cat`", "cat\u200e"]
)
def test_markup_is_spelling(cat):
    assert ff.evaluate(["cat", "dog", "fox"], [cat, "dog", "fox"]).accuracy == 1
    reports = answered(actual=["cat", "cat", "dog", "fox"], predicted=["cat", cat, "dog", "fox"])
    assert reports["They are the same"].accuracy == 1
    assert reports["They differ"].accuracy == 0.75


def test_angle_brackets_and_quotes_may_be_a_labels_own():
    labels = ["List<int>", "List<str>", "List", "<s>", "</s>", "''", "``", "C", "C++"]
    assert len(ff.evaluate(labels, labels).classes) == 9


def test_an_open_ended_answer_keeps_its_html():
    actual = [f"<b>{number}</b>" for number in range(40)]
    assert ff.evaluate(actual, ["<i>0</i>", *actual[1:]]).accuracy == 39 / 40


@pytest.mark.parametrize("run", ["cat\nsince it purrs", "cat\tdog"])
def test_a_class_that_runs_on_is_asked_about(run):
    actual, predicted = ["cat", "cat", "dog", "fox"], ["cat", run, "dog", "fox"]
    assert answered(actual=actual, predicted=predicted)["It is another label"].accuracy == 0.75
    other_case = [label.upper() for label in actual]
    assert answered(actual=other_case, predicted=predicted)["It is another label"].accuracy == 0.75
    assert ff.evaluate(predicted, predicted).accuracy == 1


@pytest.mark.parametrize("padding", [-100, 255])
def test_padding_that_was_copied_into_the_predictions_is_asked_about(padding):
    reports = answered(actual=[0, 1, 2, 2, padding, padding], predicted=[0, 1, 2, 0, padding, padding])
    assert reports["It is padding"].accuracy == 3 / 4
    assert reports["It is a class"].accuracy == 5 / 6


@pytest.mark.parametrize("classes", [[0, 255], [0, 128, 255], [-100, 0, 100]])
def test_greys_and_scales_are_no_padding(classes):
    assert ff.evaluate(classes, classes).total == len(classes)


def test_columns_may_be_counted_from_one():
    actual, sure = [1, 2, 1, 2], np.eye(3)[[0, 1, 0, 1]]
    with pytest.raises(ff.InputError, match="Name each column's class"):
        ff.evaluate(actual, probability=sure).to_dict()
    with pytest.raises(ff.InputError, match="Name each column's class"):
        ff.evaluate(actual, probability=sure, positive=1).to_dict()
    assert ff.evaluate(actual, probability=np.eye(3)[[1, 2, 1, 0]]).accuracy == 0.75
    assert ff.evaluate(actual, probability=sure, classes=[1, 2, 3]).accuracy == 1
    assert ff.evaluate(actual, probability=sure, ignore=0).accuracy == 0


def test_a_dash_is_a_grade_only_beside_a_plus():
    assert ff.evaluate(correct=["+", "+", "+", "-"]).accuracy == 0.75
    with pytest.raises(ff.InputError, match='"-" is neither right nor wrong'):
        ff.evaluate(correct=["1", "0", "-"]).to_dict()


def test_a_filter_that_fits_two_spellings_is_asked_about():
    data = {"actual": [1, 0, 1, 0], "predicted": [1, 0, 0, 1], "version": ["1.1", "1.1", "1.10", "1.10"]}
    reports = answered(data=data, where="version=1.1")
    assert reports["They differ"].accuracy == 1
    assert reports["They are the same"].accuracy == 0.5
    assert ff.evaluate(data=data, where=["version=1.1", "version=1.10"]).total == 4


def test_an_ignored_label_that_fits_two_spellings_is_asked_about():
    reports = answered(actual=["O", "o", "x", "y"], predicted=["x", "o", "x", "y"], ignore="O")
    assert (reports["They differ"].total, reports["They are the same"].total) == (3, 2)


def test_counts_are_noticed_beside_several_groupings():
    cells = product("ab", "mf", (0, 1), (0, 1))
    rows = [
        {"site": site, "sex": sex, "actual": actual, "predicted": said, "n": 9 if actual == said else 3}
        for site, sex, actual, said in cells
    ]
    report = answered(data=rows)['"n" counts the cases in each row']
    assert (report.total, report.accuracy) == (96, 0.75)


@pytest.mark.parametrize("name", ["Patient No", "subject_number", "problem_id", "instance_id"])
def test_a_unit_may_be_named_in_other_ways(name):
    data = {name: np.repeat(range(25), 4), "correct": np.repeat([1, 0, 1, 1, 1] * 5, 4)}
    assert ff.evaluate(data=data, correct="correct").to_dict()["clusters"] == {"column": name, "count": 25}


@pytest.mark.parametrize("mark", [".", "---", "—"])
def test_a_dash_or_dot_that_is_never_predicted_is_asked_about(mark):
    reports = answered(actual=["1", "0", "1", mark], predicted=["1", "0", "1", "1"])
    assert (reports["It is padding"].accuracy, reports["It is a class"].accuracy) == (1, 0.75)
    assert ff.evaluate(["+", "++", mark], ["+", "++", "+"]).total == 3


@pytest.mark.parametrize("axis", [1, 3])
def test_one_hot_masks_are_not_scored_by_their_zeros(axis):
    masks = np.random.default_rng(0).integers(0, 3, (2, 6, 8, 8))
    actual, predicted = (np.moveaxis(np.eye(3)[each], -1, axis) for each in masks)
    with pytest.raises(ff.InputError, match=rf"argmax\(axis={axis}\)"):
        ff.evaluate(actual, predicted)
    cells = ff.evaluate(actual.reshape(6, -1, 1), predicted.reshape(6, -1, 1))
    assert cells.accuracy == pytest.approx(np.mean(actual == predicted))


def test_columns_may_follow_numbers_as_text():
    actual = [str(number) for number in range(12)] * 2
    as_text = np.unique(actual).tolist()
    sure = np.eye(12)[[as_text.index(label) for label in actual]]
    with pytest.raises(ff.InputError, match="order of the labels as text"):
        ff.evaluate(actual, probability=sure).to_dict()
    assert ff.evaluate(actual, probability=sure, classes=as_text).accuracy == 1
    assert ff.evaluate(actual, probability=np.eye(12)[list(map(int, actual))]).accuracy == 1
