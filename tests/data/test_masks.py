"""Masks, tokens and their padding."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.metrics import jaccard_score

import fourfold as ff
from fourfold.data.roles import CLUSTER

TAGS = [["O", "PER", "O"], [], ["LOC"], ["O", "O"]]
SAID = [["O", "LOC", "O"], [], ["LOC"], ["O", "PER"]]


def noisy(shape, classes, seed=0):
    random = np.random.default_rng(seed)
    actual = random.integers(0, classes, shape)
    return actual, np.where(random.random(shape) < 0.7, actual, random.integers(0, classes, shape))


def cases_by_cluster(report):
    tally = report._evidence.tally
    return np.bincount(tally.keys[CLUSTER].codes, tally.cases).tolist()


@pytest.mark.parametrize("shape", [(6, 40), (5, 9, 7), (3, 1, 4, 5), (3, 300, 300), (900, 400)])
def test_arrays_are_scored_cell_by_cell_and_the_first_axis_is_the_cluster(shape):
    actual, predicted = noisy(shape, 4)
    report = ff.evaluate(actual, np.asfortranarray(predicted))
    assert (report.total, report.accuracy) == (actual.size, pytest.approx((actual == predicted).mean()))
    assert report.macro_iou == pytest.approx(jaccard_score(actual.flat, predicted.flat, average="macro"))
    assert cases_by_cluster(report) == [actual[0].size] * len(actual)


def test_each_batch_has_its_own_clusters():
    actual, predicted = noisy((8, 5, 5), 3)
    report = ff.evaluate(actual[:4], predicted[:4]) + ff.evaluate(actual[4:], predicted[4:])
    assert cases_by_cluster(report) == [25] * 8
    assert report.macro_iou.interval[:2] == pytest.approx(
        ff.evaluate(actual, predicted).macro_iou.interval[:2]
    )
    assert "Macro IoU" in str(pickle.loads(pickle.dumps(report)))


@pytest.mark.parametrize(
    "wrap", [list, pd.Series, pl.Series, pa.array, lambda rows: [np.array(row) for row in rows]]
)
def test_ragged_lists_of_tokens(wrap):
    report = ff.evaluate(wrap(TAGS), wrap(SAID))
    assert (report.total, report.accuracy.value, cases_by_cluster(report)) == (6, 4 / 6, [3, 1, 2])


def test_masks_of_different_sizes():
    masks = [np.ones((2, 3), bool), np.zeros((4, 4), bool)]
    report = ff.evaluate(masks, [np.ones_like(each) for each in masks])
    assert report.iou == 6 / 22


def test_iou_leads_only_for_masks():
    for classes in (2, 3):
        actual, predicted = noisy((4, 6, 6), classes)
        assert "IoU" in str(ff.evaluate(actual, predicted))
        assert "IoU" not in str(ff.evaluate(actual.ravel(), predicted.ravel()))
    assert "IoU" not in str(ff.evaluate(TAGS, SAID))


def test_other_columns_go_by_item_or_by_cell():
    actual, predicted = noisy((4, 3, 3), 3)
    weight, is_right = np.arange(36).reshape(4, 3, 3), actual == predicted
    report = ff.evaluate(actual, predicted, by=["a", "b", "a", "b"], weight=weight)
    assert report.groups["b"].accuracy == pytest.approx(np.average(is_right[1::2], weights=weight[1::2]))
    by_item = ff.evaluate(actual, predicted, weight=[1, 0, 0, 0])
    assert by_item.accuracy == pytest.approx(is_right[0].mean())
    with pytest.raises(ff.InputError, match="3 values for 4 items"):
        ff.evaluate(actual, predicted, by=["a", "b", "a"])


@pytest.mark.parametrize(
    ("actual", "predicted", "message"),
    [
        (np.zeros((2, 3, 4)), np.zeros((2, 4, 3)), r"Item 0 has shape \(3, 4\)"),
        (np.zeros((2, 3, 4)), np.zeros((3, 3, 4)), "has 2 items"),
        ([["a", "b"], ["c"]], [["a"], ["b", "c"]], "Item 0"),
        ([["a", "b"], "c"], [["a", "b"], "c"], "both lists and single values"),
        (np.zeros((2, 3, 4)), np.zeros(24), "one shape"),
    ],
)
def test_shapes_must_match(actual, predicted, message):
    with pytest.raises(ff.InputError, match=message):
        ff.evaluate(actual, predicted)


def test_rows_of_0s_and_1s_are_asked_about_and_each_answer_works():
    actual, predicted = np.eye(3)[[0, 1, 2, 2]], np.eye(3)[[0, 1, 2, 0]]
    with pytest.raises(ff.InputError, match=r"one-hot.*argmax.*multi-label.*\[\.\.\., None\].*\[None\]"):
        ff.evaluate(actual, predicted)
    assert ff.evaluate(actual.argmax(axis=1), predicted.argmax(axis=1)).accuracy == 3 / 4
    assert ff.evaluate(actual[..., None], predicted[..., None]).accuracy == 10 / 12
    assert ff.evaluate(actual[None], predicted[None]).iou == 3 / 5
    assert ff.evaluate(actual, predicted, ignore=-100).accuracy == 10 / 12


@pytest.mark.parametrize("padding", [-100, 255])
def test_padding_is_asked_about(padding):
    actual, predicted = np.array([[0, 1, padding], [2, padding, padding]]), np.array([[0, 1, 0], [2, 1, 1]])
    with pytest.raises(ff.InputError, match="padding") as raised:
        ff.evaluate(actual, predicted).accuracy  # noqa: B018
    answers = [ff.evaluate(actual, predicted, **each.options).accuracy for each in raised.value.choices]
    assert answers == [1, 0.5]


def test_a_later_batch_can_show_that_255_is_a_class():
    first = ff.evaluate([3, 4, 255], [3, 4, 4])
    assert (first + ff.evaluate([255], [255])).accuracy == 3 / 4
    assert (first + ff.evaluate([254], [254])).accuracy == 3 / 4


def test_padding_is_asked_about_among_varied_tokens_but_one_answer_of_minus_100_is_not():
    tokens = list(range(1000, 1040))
    with pytest.raises(ff.InputError, match="padding"):
        ff.evaluate([*tokens, -100, -100], [*tokens, 1000, 1000]).accuracy  # noqa: B018
    assert ff.evaluate([*tokens, -100], [*tokens, 1000]).accuracy == 40 / 41
