"""Rows that are easy to misread. Expected figures are counted from the rows as written here."""

import enum
import io
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.dummy import DummyClassifier

import fourfold as ff


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Title\nactual,predicted\r\n1,1\r\n0,1\r\n", {}),
        ("Title\r\nactual,predicted\n1,1\n0,1\n", {}),
        ("Target: churn,Predictor: trees,\nid,actual,predicted\n1,1,1\n2,0,1\n", {}),
        (",actual,predicted\n0,1,1\n1,0,1\n", {}),
        ("actual,predicted,n\nyes,yes,1\nno,yes,1\nTotal,Total,2\n", {"count": "n"}),
        ("actual,predicted\n1,1\n0,1\n", {"by": "actual"}),
        ("actual,predicted\n1,1\n0,True\n", {}),
    ],
)
def test_files(text, options, write):
    assert ff.evaluate(data=write(text), **options).counts == (1, 1, 0, 0)


def test_a_row_of_data_is_not_taken_for_the_header(write):
    with pytest.raises(ff.InputError, match='"seen" and "said"'):
        ff.evaluate(data=write("seen,said\nprey,prey\ntarget,predator\ntarget,prey\n"))


def test_a_reading_whose_name_starts_with_total_is_kept(write):
    rows = "Urea,4,4\nHDL,1,1.1\nTotal cholesterol,5,5.2\nLDL,3,3.1\n"
    assert ff.measure(data=write(f"test,measured,true\n{rows}")).total == 4


def test_two_ways_of_saying_yes_in_one_column():
    assert (ff.evaluate([1, 0], [1, 0]) + ff.evaluate([1, 0], [True, False])).counts == (2, 0, 0, 2)
    rows = ["yes", "1", "no"], ["yes", "yes", "no"]
    with pytest.raises(ff.InputError, match="labels="):
        ff.evaluate(*rows).to_dict()
    assert ff.evaluate(*rows, labels="loose").counts == (2, 0, 0, 1)
    assert "counts" not in ff.evaluate(["T", "N"], ["T", "T"]).to_dict()


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame([[45, 10], [5, 40]], columns=["yes", "no"]),
        pd.DataFrame([[45, 10], [5, 40]], index=["yes", "no"]),
        pd.DataFrame([[45, 10], [5, 40]], columns=[1, 0]),
        pl.DataFrame({"yes": [45, 5], "no": [10, 40]}),
        pl.DataFrame({"actual": [1, 0], "1": [45, 5], "0": [10, 40]}),
    ],
)
def test_a_frames_default_index_is_no_label(table):
    assert ff.matrix(table, rows="actual").counts == (45, 5, 10, 40)


@pytest.mark.parametrize(
    "make",
    [
        lambda values: np.array(values, "f4"),
        lambda values: np.array(values, "f2"),
        lambda values: pd.Series(values, dtype="Float32"),
        lambda values: pd.Series(values, dtype="float32[pyarrow]"),
        lambda values: pl.Series(values, dtype=pl.Float32),
        lambda values: pa.array(values, pa.float32()),
    ],
)
def test_narrow_floats_mean_the_decimals_that_they_print_as(make):
    first = ff.evaluate([1, 0], score=make([0.7, 0.1]), threshold=0.7)
    assert (first + ff.evaluate([1], score=[0.7], threshold=0.7)).counts == (2, 0, 0, 1)
    assert ff.measure(make([10.1, 9.9]), [10], tolerance=0.1).within_tolerance == 2
    assert ff.evaluate(make([0.2, 0.7, None]), [0.2, 0.7, 0.2]).accuracy.value == 1


def test_columns_named_by_numbers_or_twice():
    assert ff.measure(0, 1, data=pd.DataFrame([[9.0, 10], [19, 20]])).error.value == -1
    frame = pd.DataFrame([[1, 1, 0, 0], [0, 1, 0, 0]], columns=["y", "p", "x", "x"])
    assert ff.evaluate("y", "p", data=frame).counts == (1, 1, 0, 0)


def test_parquet_columns_that_differ_only_in_case_are_told_apart(tmp_path):
    pl.DataFrame({"y": [1, 0], "Y": [0, 1], "p": [0, 1]}).write_parquet(path := tmp_path / "a.parquet")
    assert ff.evaluate("Y", "p", data=path).counts == (1, 0, 0, 1)


def test_an_enum_of_strings_is_its_strings():
    kind = enum.Enum("Kind", {"A": "cat", "B": "dog"}, type=str)
    assert ff.evaluate([kind.A, kind.B], ["cat", "dog"]).accuracy.value == 1


def test_a_scorer_translates_families():
    model = DummyClassifier(strategy="constant", constant="yes").fit([[0], [0]], ["yes", "no"])
    assert ff.scorer("accuracy")(model, [[0]] * 4, [1, 1, 1, 0]) == 0.75


def test_no_best_threshold_without_scores():
    with pytest.raises(ff.InputError, match="undefined at every threshold"):
        ff.evaluate([1, 0], score=[None, None], best="f1").to_dict()


def test_standard_input_can_be_read_twice(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"mass\n9.6\n9.8\n")))
    assert ff.measure("mass", "10", data="-").error.value == -0.3


def test_each_group_holds_only_its_own_classes():
    labels = np.arange(600)
    report = ff.evaluate(labels, np.where(labels % 3, labels, 0), by=labels // 3, classes=labels)
    assert (list(report.groups[1].classes), report.groups[1].accuracy.value) == (["0", "3", "4", "5"], 2 / 3)
    assert "unequal_groups" in {finding.code for finding in report.findings}


def test_too_many_groups_of_readings_are_refused():
    with pytest.raises(ff.InputError, match="100,000"):
        ff.measure(np.ones(100_001), 1, by=np.arange(100_001))
