"""Which rows are scored, and in which groups."""

import polars as pl
import pytest
from reports import said

import fourfold as ff

DATA = {
    "split": ["train", "test", "Test", "test", "dev", "test"],
    "sex": ["F", "F", "F", "M", "M", "F"],
    "site": ["north", "north", "south", "north", "south", "north"],
    "actual": [1, 1, 0, 0, 1, 7],
    "predicted": [1, 0, 0, 0, 1, 1],
}
ROUTES = {"columns": dict, "lazy": pl.LazyFrame}
each_route = pytest.mark.parametrize("route", ROUTES.values(), ids=list(ROUTES))


@each_route
def test_where_and_ignore_account_for_every_row(route):
    report = ff.evaluate(data=route(DATA), where="split=test", ignore=7, labels="loose")
    assert report.counts == (0, 0, 1, 2)
    assert report.to_dict()["left_out"] == {"actual": 0, "predicted": 0, "ignored": 1, "filtered": 2}
    assert "2 rows were filtered out" in said(report)


@pytest.mark.parametrize(
    ("where", "total"),
    [
        (["split=train", "split=dev"], 2),
        (["split=test", "sex=M"], 1),
        ({"split": ["dev", "test"], "sex": "M"}, 2),
    ],
)
def test_values_of_one_column_are_alternatives_and_columns_must_all_hold(where, total):
    assert ff.evaluate(data=DATA, where=where, labels="loose").total == total


def test_a_value_that_no_row_holds_is_named_with_those_that_do():
    with pytest.raises(ff.InputError, match=r'"tset" in "split", which holds .*"train"'):
        ff.evaluate(data=DATA, where="split=tset").to_dict()


@each_route
def test_readings_are_filtered_too(route):
    report = ff.measure("predicted", "actual", data=route(DATA), where="sex=M", by="site")
    assert (report.total, list(report.groups), report.excluded["filtered"]) == (2, ["north", "south"], 4)


@each_route
@pytest.mark.parametrize("call", [ff.evaluate, ff.measure])
def test_groups_are_crossed(route, call):
    report = call("actual", "predicted", data=route(DATA), by=["sex", "site"])
    totals = {name: group.total for name, group in report.groups.items()}
    assert totals == {"F, north": 3, "F, south": 1, "M, north": 1, "M, south": 1}


def test_columns_of_values_are_crossed_and_no_two_groups_share_a_name():
    report = ff.evaluate([1, 0], [1, 0], by=[["a, b", "a"], ["c", "b, c"]])
    assert sorted(report.groups) == ['"a, b", c', 'a, "b, c"']


def test_readings_ask_about_a_group_spelt_two_ways():
    with pytest.raises(ff.InputError, match="labels"):
        ff.measure([9, 11], 10, by=["Lab", "lab"]).to_dict()
    assert len(ff.measure([9, 11], 10, by=["Lab", "lab"], labels="loose").groups) == 1


def test_every_series_has_every_metric():
    groups = ff.measure([9, 11, 10.25], [10, 12, 10], by=list("aab")).groups
    assert set(groups["a"].metrics) == set(groups["b"].metrics)
    assert (groups["b"].rmse, groups["b"].sd.undefined) == (0.25, "one reading has no spread")


@pytest.mark.parametrize(
    "make",
    [
        lambda **more: ff.evaluate([1, 0, None], [1, 0, 1], require="accuracy>0.9", **more),
        lambda **more: ff.compare([1, 0, None], [1, 0, 1], [1, 1, 1], require="difference>0", **more),
        lambda **more: ff.measure([1, 2, 3], [1, 2, None], require="rmse<1", **more),
    ],
)
def test_a_missing_truth_holds_up_a_gate_until_it_is_accepted(make):
    assert (make().passed, make(missing="drop").passed) == (False, True)


def test_a_column_called_0_is_not_taken_for_no_column():
    first, second = {"id": [1, 2], "actual": [1, 0], 1: [1, 0]}, {"id": [2, 1], 1: [0, 1], 0: [1, 0]}
    assert ff.compare("actual", 1, 0, id="id", data=[first, second]).pairs.only_a == 2


def test_uneven_verification_is_corrected_by_each_predictions_share():
    # Every positive result was checked, and a tenth of the negative ones.
    actual, predicted = [1, 0, 1, 0, None], [1, 1, 0, 0, 0]
    report = ff.evaluate(actual, predicted, count=[80, 20, 2, 88, 810])
    message = next(each.message for each in report.findings if each.code == "uneven_verification")
    assert all(text in message for text in ("100%", "10%", "sensitivity is 80%", "specificity is 97.78%"))
    even = ff.evaluate([*actual, None], [*predicted, 1], count=[80, 20, 2, 88, 9, 10])
    assert "uneven_verification" not in [each.code for each in even.findings]
