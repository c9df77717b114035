"""A frame's unused columns are judged on every row, as a file's are."""

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import fourfold as ff

TASKS = 10_500


def in_dask(columns):
    return pytest.importorskip("dask.dataframe").from_pandas(pd.DataFrame(columns), npartitions=3)


ROUTES = {
    "lists": dict,
    "records": lambda columns: pd.DataFrame(columns).to_dict("records"),
    "pandas": pd.DataFrame,
    "polars": pl.DataFrame,
    "arrow": pa.table,
    "lazy": pl.LazyFrame,
    "duckdb": lambda columns: duckdb.from_arrow(pa.table(columns)),
    "dask": in_dask,
}
each_route = pytest.mark.parametrize("route", ROUTES.values(), ids=list(ROUTES))


def clusters(route, units):
    data = route({"task_id": units, "correct": [place % 2 for place in range(len(units))]})
    return ff.evaluate(data=data, correct="correct").to_dict().get("clusters", {}).get("count")


@each_route
def test_clusters_may_show_only_far_down(route):
    assert clusters(route, [*range(TASKS)] * 2) == TASKS
    assert clusters(route, [f"t{task}" for task in np.repeat(range(21), 1000)]) == 21


@each_route
def test_values_that_never_repeat_are_no_clusters(route):
    assert clusters(route, [*range(TASKS)]) is None
    assert clusters(route, [*(f"t{task * 7}" for task in range(TASKS)), None, None]) is None


@each_route
def test_a_second_filter_may_show_only_far_down(route):
    log = {
        "doc_id": [*range(TASKS)] * 2,
        "filter": ["strict"] * TASKS + ["loose"] * TASKS,
        "c": [1, 0] * TASKS,
    }
    with pytest.raises(ff.InputError, match="several filters"):
        ff.evaluate(data=route(log), correct="c")


def test_a_column_of_objects_is_passed_over():
    data = pd.DataFrame({"doc": [{"text": task} for task in range(TASKS)], "correct": 1})
    assert ff.evaluate(data=data, correct="correct").total == TASKS
