"""Model results in the shapes that people keep them in, with several features at once."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from reports import said
from scipy.special import softmax
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import fourfold as ff

RANDOM = np.random.default_rng(0)
ACTUAL = RANDOM.integers(0, 4, 120)
LOGITS = RANDOM.normal(size=(120, 4)) + 1.5 * np.eye(4)[ACTUAL]
CHANCES = softmax(LOGITS, axis=1)
STEPS = ["low", "mid", "high", "top"]


def stored(kind, columns, folder):
    if kind in ("pandas", "polars", "arrow", "dict"):
        return {"pandas": pd.DataFrame, "polars": pl.DataFrame, "arrow": pa.table, "dict": dict}[kind](
            columns
        )
    records = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    path = folder / f"rows.{kind}"
    if kind == "records":
        return records
    if kind == "parquet":
        pl.DataFrame(columns).write_parquet(path)
    else:
        path.write_text(json.dumps(records) if kind == "json" else "\n".join(map(json.dumps, records)))
    return path


KINDS = ["pandas", "polars", "arrow", "dict", "records", "json", "jsonl", "parquet"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_list_in_each_row_has_a_probability_for_each_class(kind, tmp_path):
    lists = [None, *CHANCES[1:].tolist()]
    data = stored(kind, {"actual": ACTUAL.tolist(), "probs": lists}, tmp_path)
    report = ff.evaluate(data=data, probability="probs", top=2)
    assert report.log_loss == pytest.approx(metrics.log_loss(ACTUAL[1:], CHANCES[1:]))
    assert report.to_dict()["left_out"]["predicted"] == 1
    top = metrics.top_k_accuracy_score(ACTUAL[1:], CHANCES[1:], k=2)
    assert ff.evaluate(data=data, score="probs", top=2).top_accuracy == pytest.approx(top)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("odd", [[0.5, 0.5], [1.0]])
def test_lists_of_different_lengths_are_refused(kind, odd, tmp_path):
    data = stored(kind, {"actual": ACTUAL.tolist(), "probs": [*CHANCES[1:].tolist(), odd]}, tmp_path)
    with pytest.raises(ff.InputError, match="differ in length"):
        ff.evaluate(data=data, probability="probs")


def test_lists_pair_with_a_file_of_the_truth():
    rows = pd.DataFrame({"id": range(120), "probs": list(CHANCES)})[:1:-1]
    truth = pd.DataFrame({"id": range(120), "actual": ACTUAL})
    report = ff.evaluate(data=rows, truth=truth, id="id", probability="probs", missing="drop")
    assert report.log_loss == pytest.approx(metrics.log_loss(ACTUAL[2:], CHANCES[2:]))


@pytest.mark.parametrize("kind", ["pandas", "jsonl", "parquet"])
@pytest.mark.parametrize("call", [ff.compare, ff.evaluate])
@pytest.mark.parametrize("names", [["a", "b"], ["b", "a"]])
def test_a_list_is_never_taken_for_one_of_several_columns(kind, call, names, tmp_path):
    columns = {"actual": (ACTUAL % 2).tolist(), "a": CHANCES[:, :2].tolist(), "b": CHANCES[:, 0].tolist()}
    with pytest.raises(ff.InputError, match=r"several values|list"):
        call(data=stored(kind, columns, tmp_path), score=names)


def test_probabilities_may_be_percentages():
    report = ff.evaluate([1, 0, 1, 0], probability=["90%", "20%", "60 %", "0.5%"])
    assert report.brier == pytest.approx(metrics.brier_score_loss([1, 0, 1, 0], [0.9, 0.2, 0.6, 0.005]))


def test_an_ordered_scorer_takes_no_order_from_the_alphabet():
    words = np.array(STEPS)[ACTUAL]
    model = LogisticRegression().fit(LOGITS, words)
    expected = metrics.cohen_kappa_score(words, model.predict(LOGITS), labels=STEPS, weights="quadratic")
    assert ff.scorer("quadratic_kappa", classes=STEPS)(model, LOGITS, words) == pytest.approx(expected)
    ranked = pd.Series(pd.Categorical(words, STEPS, ordered=True))
    assert ff.scorer("quadratic_kappa")(model, LOGITS, ranked) == pytest.approx(expected)
    with pytest.raises(ff.InputError, match="order"):
        ff.scorer("quadratic_kappa")(model, LOGITS, words)


def test_an_ordered_scorer_puts_a_class_that_was_not_learnt_in_its_place():
    model = LogisticRegression().fit(LOGITS[ACTUAL != 1], ACTUAL[ACTUAL != 1])
    expected = metrics.cohen_kappa_score(ACTUAL, model.predict(LOGITS), weights="linear")
    assert ff.scorer("linear_kappa")(model, LOGITS, ACTUAL) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("scale", "threshold"),
    [(STEPS, "high"), (STEPS, "High"), (STEPS, 3), (["0", "1", "2", "3"], 2), (["3", "4a", "4b", "5"], "4b")],
)
def test_a_threshold_may_be_a_step_of_the_scale(scale, threshold):
    places, is_ill = LOGITS.argmax(axis=1), ACTUAL > 1
    rated = np.array(scale)[places]
    report = ff.evaluate(is_ill, score=rated, ordered=True, classes=scale, threshold=threshold)
    assert report.sensitivity == pytest.approx(metrics.recall_score(is_ill, places >= 2))


def test_a_threshold_off_the_scale_is_refused():
    with pytest.raises(ff.InputError, match="not on the scale"):
        ff.evaluate([1, 0], score=["top", "low"], ordered=True, classes=STEPS, threshold="hi")
    with pytest.raises(ff.InputError, match="threshold"):
        ff.evaluate([1, 0], score=[0.2, 0.1], threshold="high")


def masks():
    random = np.random.default_rng(1)
    truth = random.integers(0, 3, (12, 6, 6))
    models = [np.where(random.random(truth.shape) < share, truth, 0) for share in (0.9, 0.6, 0.3)]
    truth[:, 0] = 255
    return truth, models


def test_masks_are_compared_with_each_image_as_a_cluster():
    truth, models = masks()
    kept = truth != 255
    a, b, c = (metrics.jaccard_score(truth[kept], each[kept], average="macro") for each in models)
    report = ff.compare(truth, models[0], models[1], ignore=255, on="macro_iou")
    assert (report.difference, report.clusters.count) == (pytest.approx(a - b), 12)
    flat = [each.ravel() for each in (truth, *models[:2])]
    by_hand = ff.compare(*flat, ignore=255, on="macro_iou", cluster=np.repeat(range(12), 36))
    assert report.difference.low == pytest.approx(by_hand.difference.low)
    halves = [
        ff.compare(truth[half], predicted=[each[half] for each in models], ignore=255, on="macro_iou")
        for half in (slice(6), slice(6, 12))
    ]
    assert [each.estimate for each in sum(halves).ranking] == pytest.approx([a, b, c])
    assert sum(halves).clusters.count == 12


def test_a_batch_of_one_token_rows_adds_to_longer_ones():
    longer = ff.evaluate([[1, 2, 0], [2, 2, -100]], [[1, 2, 2], [2, 0, 0]], ignore=-100)
    whole = longer + ff.evaluate([[1], [2]], [[1], [0]], ignore=-100)
    assert (whole.accuracy, whole.clusters.count) == (pytest.approx(4 / 7), 4)


def test_models_may_be_a_frames_columns_or_fit_a_pattern():
    runs = pd.DataFrame({f"run_{at}": RANDOM.random(120) < 0.3 * at for at in (1, 2, 3)})
    expected = list(runs.mean().sort_values(ascending=False).items())
    for report in (ff.compare(correct=runs), ff.compare(data=runs.assign(note="x"), correct="run_*")):
        assert [(each.name, pytest.approx(each.estimate)) for each in report.ranking] == expected
    with pytest.raises(ff.InputError, match=r"pass \.T"):
        ff.compare(correct=runs.to_numpy())


def test_a_pattern_for_models_passes_over_the_truth():
    rows = {"y_true": [0, 1, 1, 0], "y_old": [0, 0, 0, 0], "y_new": [0, 1, 1, 0]}
    assert ff.compare(data=rows, predicted="y_*").difference == -0.5


def test_weights_are_not_called_cases():
    report = ff.compare(correct=[[1, 1, 0], [1, 0, 0]], weight=[2, 3, 0.5])
    assert "Of 3 cases, with a weight of 5.5 in all, both got 2 right" in said(report)


def test_the_receipt_keeps_the_truth_apart_from_the_models():
    report = ff.compare(data={"actual": [0, 1], "x": [0, 1], "y": [1, 1]}, predicted=["x", "y"])
    assert '"actual"; "x" and "y" as predicted.' in said(report)


def test_the_receipt_names_a_few_of_many_columns():
    rows = pd.DataFrame(np.eye(200)).add_prefix("p_").assign(actual=range(200))
    assert said(ff.evaluate(data=rows, probability="p_*")).count('"p_') < 10


def test_a_comparators_gaps_are_not_called_actual():
    report = ff.evaluate([1, 2, None, 1, 3], [1, 2, 2, None, 3], comparator=True, require="accuracy>0")
    assert "1 with no comparator result and 1 with no test result" in said(report)
    assert "actual" not in said(report)


def test_a_column_may_be_named_for_a_grade_that_it_holds(tmp_path):
    path = tmp_path / "graded.csv"
    path.write_text("task,pass\na,pass\nb,fail\nc,pass\nd,pass\n")
    assert ff.evaluate(data=path, correct="pass").accuracy == 3 / 4


@pytest.mark.parametrize(
    ("attempt", "advice"),
    [
        (lambda: ff.evaluate(data={"task": [1, 2], "reward": [0, 1]}), "already graded"),
        (lambda: ff.compare(ACTUAL, ACTUAL[::-1], ACTUAL, on="linear_kappa"), "It needs `ordered`"),
        (lambda: ff.evaluate(ACTUAL, score=LOGITS, require="brier<1"), "It needs `probability`"),
        (lambda: ff.evaluate(ACTUAL, score=LOGITS, require="top_accuracy>0"), "It needs top="),
    ],
)
def test_a_refusal_names_the_option_that_helps(attempt, advice):
    with pytest.raises(ff.InputError, match=advice):
        attempt()


def test_saved_masks_are_scored_cell_by_cell(tmp_path):
    truth, [model, *_] = masks()
    np.save(tmp_path / "truth.npy", truth)
    np.save(tmp_path / "model.npy", model)
    report = ff.evaluate(data=tmp_path / "model.npy", truth=tmp_path / "truth.npy", ignore=255)
    kept = truth != 255
    assert report.macro_iou == pytest.approx(metrics.jaccard_score(truth[kept], model[kept], average="macro"))
    assert "360 cells from 12 clusters" in said(report)
    assert "72 cells were ignored" in said(report)


@pytest.mark.parametrize("kind", ["jsonl", "pandas"])
def test_a_harness_logs_filters_are_not_pooled_unasked(kind, tmp_path):
    size = 1100
    columns = {
        "doc_id": [*range(size)] * 2,
        "filter": ["strict"] * size + ["flexible"] * size,
        "exact_match": [0.0] * size + [1.0] * size,
    }
    data = stored(kind, columns, tmp_path)
    with pytest.raises(ff.InputError, match="several filters") as raised:
        ff.evaluate(data=data, correct="exact_match")
    answers = [ff.evaluate(data=data, correct="exact_match", **each.options) for each in raised.value.choices]
    assert [each.accuracy for each in answers] == [0, 1, 0.5]


def test_a_pattern_for_models_passes_over_ids():
    rows = {"instance_id": ["a", "b"], "task": [0, 1], "old": [0, 1], "new": [1, 1]}
    assert ff.compare(data=rows, correct="*").difference == -0.5


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("[0.2, 0.8]", "a list written as text"), ([{"p": 0.2}, {"p": 0.8}], "lists or objects")],
)
def test_lists_that_are_not_of_numbers_are_named_as_such(cell, cause):
    with pytest.raises(ff.InputError, match=cause):
        ff.evaluate(data=[{"actual": label, "p": cell} for label in (0, 1)], probability="p")


def test_saved_tables_of_ids_and_labels_are_not_taken_for_tokens(tmp_path):
    for name, labels in (("truth", ACTUAL), ("model", LOGITS.argmax(axis=1))):
        np.save(tmp_path / name, np.column_stack([range(120), labels]))
    report = ff.evaluate(data=tmp_path / "model.npy", truth=tmp_path / "truth.npy")
    assert report.accuracy == pytest.approx(metrics.accuracy_score(ACTUAL, LOGITS.argmax(axis=1)))


def test_the_masks_of_many_models_are_ranked():
    truth, [model, *_] = masks()
    models = {f"shift {by}": np.roll(model, by) for by in range(45)}
    report = ff.compare(truth, predicted=models, ignore=255)
    expected = {name: (each == truth)[truth != 255].mean() for name, each in models.items()}
    assert {each.name: each.estimate for each in report.ranking} == pytest.approx(expected)
    assert report.clusters.count == 12
