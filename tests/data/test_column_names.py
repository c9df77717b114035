"""A column is guessed only from a name that leaves no doubt."""

import pandas as pd
import pytest

import fourfold as ff


def columns_read(call, names, **options):
    data = {name: [3, 5, 3, 5] for name in names}
    return call(data=data, **options).read[0].to_dict()["columns"]


@pytest.mark.parametrize(
    ("actual", "predicted", "others"),
    [
        ("y_true", "y_hat", []),
        ("TrueLabel", "pred_class", ["label", "predicted_at"]),
        ("groundtruth", "Prediction", ["label", "CorrectPrediction"]),
        ("Reference", "PREDICTED", ["prediabetes", "target_id"]),
        ("true_species", "predicted_species", ["true_positive"]),
        ("species", "predicted_species", ["id"]),
        ("y", "yhat", ["x"]),
        ("y_test", "y_pred", ["pred_proba"]),
        ("obs", "pred", ["Resample"]),
        ("label", "prediction", ["true_positive", "label_id"]),
        ("truth", ".pred_class", [".pred_yes"]),
        ("Gold standard", "Predicted (model 2)", ["Predicted (probability)"]),
    ],
)
def test_labels_are_found(actual, predicted, others):
    found = columns_read(ff.evaluate, [*others, predicted, actual])
    assert found == {"actual": actual, "predicted": predicted}


@pytest.mark.parametrize(
    ("names", "field"),
    [
        (["actual", "prediabetes"], "predicted"),
        (["actual", "predicted_at"], "predicted"),
        (["actual", "CorrectPrediction"], "predicted"),
        (["target_id", "predicted"], "actual"),
        (["true_positive", "predicted"], "actual"),
        (["label", "target", "predicted"], "actual"),
        (["label", "gold_answer", "predicted"], "actual"),
        (["id", "prediction_id"], "actual"),
    ],
)
def test_a_doubtful_name_is_a_question_with_choices(names, field):
    with pytest.raises(ff.InputError) as raised:
        columns_read(ff.evaluate, names)
    assert raised.value.field == field
    assert raised.value.choices


@pytest.mark.parametrize(
    ("true", "measured", "others"),
    [
        ("True value (g)", "Reading (g)", ["id"]),
        ("Actual Price", "Predicted Price", []),
        ("observed", "predicted", []),
        ("true", "observed", []),
        ("reference", "measured", ["predicted", "value"]),
        ("true_g", "reading_g", []),
    ],
)
def test_readings_are_found(true, measured, others):
    assert columns_read(ff.measure, [*others, true, measured]) == {"true": true, "measured": measured}


def test_a_weak_name_that_numbers_the_rows_is_passed_over():
    frame = pd.DataFrame({"Reading": [1, 2, 3], "True": 10, "Value": [10.5, 10.5, 10.5]})
    assert ff.measure(data=frame).error.value == 0.5


def test_two_models_are_found_by_their_tags():
    found = columns_read(ff.compare, ["label", "pred_old", "pred_new", "pred_score"])
    assert found == {"actual": "label", "predicted": ["pred_old", "pred_new"]}


def test_one_column_never_plays_two_roles():
    with pytest.raises(ff.InputError, match=r"same column.*truth"):
        columns_read(ff.evaluate, ["class"], actual="class", predicted="class")


def test_series_whose_names_are_swapped_are_a_question():
    frame = pd.DataFrame({"y_true": [1, 1, 0], "y_pred": [1, 0, 0]})
    with pytest.raises(ff.InputError, match="other way round"):
        ff.evaluate(frame.y_pred, frame.y_true)
    assert ff.evaluate(frame.y_true, frame.y_pred).counts == (1, 0, 1, 1)
    assert ff.evaluate(frame.y_pred.to_numpy(), frame.y_true.to_numpy()).counts == (1, 1, 0, 1)
