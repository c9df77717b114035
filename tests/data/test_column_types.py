"""Every type of column that the libraries offer gives the figures of the same values in a list."""

import uuid
from decimal import Decimal

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pytest

import fourfold as ff
from fourfold.data.precision import from_bfloat16

ACTUAL = [1, 1, 0, 0, 1]
SAID = [1, None, 1, 0, 0]
SCORES = [0.9, None, 0.7, 0.1, 0.3]
CELLS = (1, 1, 1, 1)


def null_in_dictionary(values):
    return pa.DictionaryArray.from_arrays(pa.array(range(len(values))), values)


def in_chunks(make):
    return lambda values: pa.chunked_array([make(values[:1]), make(values[1:2]), make(values[2:])])


def in_pandas(values):
    return pd.Series(pd.arrays.ArrowExtensionArray(values))


STORAGE = {
    "arrow": lambda values: values,
    "null chunk": in_chunks(lambda values: values),
    "dictionary": pc.dictionary_encode,
    "dictionary chunks": in_chunks(pc.dictionary_encode),
    "null in the dictionary": null_in_dictionary,
    "null in the dictionary of a chunk": in_chunks(null_in_dictionary),
    "run ends": pc.run_end_encode,
    "pandas arrow": in_pandas,
    "pandas arrow dictionary": lambda values: in_pandas(in_chunks(null_in_dictionary)(values)),
    "pandas": lambda values: values.to_pandas(),
    "sparse": lambda values: pd.Series(pd.arrays.SparseArray(values.to_pandas())),
    "polars": pl.Series,
}


@pytest.mark.parametrize("storage", STORAGE)
@pytest.mark.parametrize("kind", ["int8", "uint64", "halffloat", "float", "double", "string", "bool"])
def test_labels_with_a_gap(storage, kind):
    report = ff.evaluate(ACTUAL, STORAGE[storage](pa.array(SAID).cast(kind)))
    assert (report.counts, report.left_out.predicted) == (CELLS, 1)


@pytest.mark.parametrize("storage", STORAGE)
@pytest.mark.parametrize("kind", ["halffloat", "float", "double", "string"])
def test_a_score_meets_its_threshold_and_a_reading_its_tolerance(storage, kind):
    values = STORAGE[storage](pa.array(SCORES).cast(kind))
    assert ff.evaluate(ACTUAL, score=values, threshold=0.7).counts == CELLS
    assert ff.evaluate(ACTUAL, score=values, threshold=0.9).counts == (1, 0, 1, 2)
    report = ff.measure(values, 0.5, tolerance=0.4)
    assert report.to_dict() == ff.measure(SCORES, 0.5, tolerance=0.4).to_dict()


@pytest.mark.parametrize(
    "said",
    [
        pa.array(SAID, pa.int8()).cast(pa.bool8()),
        pa.chunked_array([pa.array(SAID, pa.int8()).cast(pa.bool8())]),
        pl.Series(pa.array(SAID, pa.int8()).cast(pa.bool8())),
        pl.Series(SAID, dtype=pl.Int128),
        pa.array([each if each is None else Decimal(each) for each in SAID]),
        pd.Series(SAID, dtype="Int8"),
        pd.Series(SAID, dtype="boolean"),
        pd.Series(SAID, dtype="Float32"),
        pd.Series(SAID, dtype="category"),
    ],
)
def test_other_types_as_labels_and_as_scores(said):
    assert ff.evaluate(ACTUAL, said).counts == CELLS
    assert ff.evaluate(ACTUAL, score=said, threshold=1).counts == CELLS


@pytest.mark.parametrize(
    "said", [pl.Series([1, 0, 0, 0, 1], dtype=pl.Int128), pd.Series([1, 0, 0, 0, 1], dtype="Sparse[int]")]
)
def test_other_types_with_no_gap(said):
    assert (
        ff.evaluate(ACTUAL, said).counts
        == ff.evaluate(ACTUAL, score=said, threshold=1).counts
        == (2, 0, 1, 2)
    )


@pytest.mark.parametrize("make", [lambda values: values, in_pandas, pl.Series])
def test_uuids_are_labels(make):
    ids = [uuid.UUID(int=number).bytes for number in (1, 2, 3)]
    actual, predicted = (make(pa.array(each, pa.uuid())) for each in (ids, [ids[0], ids[2], ids[2]]))
    assert ff.evaluate(actual, predicted).accuracy.value == 2 / 3


@pytest.mark.parametrize(
    "empty", [pa.nulls(2), pa.chunked_array([pa.nulls(1), pa.nulls(1)]), pl.Series([None] * 2)]
)
def test_a_column_of_nulls_alone(empty):
    assert list(ff.evaluate([1, 0], [1, 0], by=empty).groups) == ["(missing)"]


FRAMES = [
    pd.DataFrame,
    pl.DataFrame,
    pl.LazyFrame,
    pa.table,
    lambda table: duckdb.from_arrow(pa.table(table)),
]


@pytest.mark.parametrize("make", FRAMES)
@pytest.mark.parametrize("name", ["*", "^.*$", "a.b", 'a"b', "predicted_0", "Other"])
def test_a_columns_name_is_only_a_name(name, make):
    frame = make({"more": [0] * 5, name: ACTUAL, "said": SAID})
    assert ff.evaluate(name, "said", data=frame).counts == CELLS


@pytest.mark.parametrize("make", FRAMES)
def test_whole_numbers_past_2_to_the_53(make):
    big = 2**53
    frame = make({"a": [big, big + 1, big + 1], "b": [big, big, big + 1], "y": [0, 1, 1]})
    assert ff.evaluate("a", "b", data=frame, positive=big).counts == (1, 1, 0, 1)
    with pytest.raises(ff.InputError, match=r"past 2\^53"):
        ff.measure("a", "b", data=frame)
    with pytest.raises(ff.InputError, match=r"past 2\^53"):
        ff.evaluate("y", score="a", data=frame)


@pytest.mark.parametrize("make", [pa.array, pl.Series, pd.array, list, lambda values: list(map(str, values))])
def test_beside_a_gap_they_are_not_rounded_either(make):
    with pytest.raises(ff.InputError, match=r"past 2\^53"):
        ff.evaluate([1, 0, 0], score=make([2**53 + 1, 2**53, None]))


def test_a_large_number_that_loses_nothing_is_read():
    assert ff.evaluate([1, 0], score=[10**18, 10**17]).auc.value == 1


def test_bfloat16_is_the_decimal_that_it_stands_for():
    stored = np.array([0.69921875, 0.10009765625, -3.140625, 1024, np.inf], np.float32)
    assert from_bfloat16(stored).tolist() == [0.7, 0.1, -3.14, 1024, np.inf]


def test_128_bit_labels_in_duckdb_stay_apart():
    relation = duckdb.sql("SELECT (1::HUGEINT << 70) + range AS a, 1::HUGEINT << 70 AS b FROM range(4)")
    assert ff.evaluate("a", "b", data=relation).accuracy.value == 0.25


@pytest.mark.parametrize("make", FRAMES)
def test_a_long_series_of_32_bit_readings_meets_its_tolerance(make):
    readings = [0.0, 0.1, 0.7, 0.9, 1.0] * 3000
    report = ff.measure("m", 0.5, data=make({"m": np.array(readings, "float32")}), tolerance=0.4)
    assert "9,000 of 15,000" in str(report)
