"""Two models on the same cases."""

import pandas as pd
import pytest
from reports import said

import fourfold as ff


def compare(both, only_a, only_b, neither, **options):
    return ff.compare([1] * 4, [1, 1, 0, 0], [1, 0, 1, 0], count=[both, only_a, only_b, neither], **options)


@pytest.mark.parametrize(
    ("pairs", "verdict", "says"),
    [
        ((794, 150, 86, 570), "a", "A is more accurate"),
        ((0, 0, 10, 0), "b", "B is more accurate"),
        ((59, 6, 16, 80), "borderline", "borderline"),
        ((80, 5, 5, 10), "not_shown", "does not make them equal"),
    ],
)
def test_a_winner_needs_the_test_and_the_interval(pairs, verdict, says):
    report = compare(*pairs)
    assert (report.pairs, report.verdict()) == (pairs, verdict)
    assert says in said(report)


def test_equal_accuracy_can_hide_opposite_mistakes():
    report = ff.compare(
        [1, 1, 0, 0], [1, 1, 1, 0], [1, 0, 0, 0], count=[30, 20, 20, 30], cost_fp=1, cost_fn=5
    )
    assert (report.difference.value, report.sensitivity_difference.value) == (0, 0.4)
    assert (report.a.cost.value, report.b.cost.value, report.cost_difference.value) == (0.2, 1, -0.8)
    assert "opposite mistakes" in str(report)


def test_a_gate_blocks_a_regression():
    assert compare(9945, 25, 15, 15, require="difference.low>-0.01").passed
    assert not compare(59, 6, 16, 80, require="difference.low>-0.01").passed


def test_missing_predictions_need_a_decision():
    rows = ["a", "b", "c", "c"], ["a", None, "c", "c"], ["a", "b", None, "a"]
    with pytest.raises(ff.InputError, match="2 rows lack"):
        ff.compare(*rows)
    dropped = ff.compare(*rows, missing="drop")
    assert (dropped.pairs, dropped.a.total, dropped.b.total) == ((1, 1, 0, 0), 2, 2)
    assert ff.compare(*rows, missing="wrong").pairs == (1, 2, 1, 0)


def test_groups_and_batches():
    rows = [1, 1, 0, 0], [1, 1, 0, 1], ["no", "yes", "no", "no"]
    report = ff.compare(*rows, by=list("xxyy"))
    assert [group.difference.value for group in report.groups.values()] == [0.5, -0.5]
    assert (report + report).pairs == (4, 2, 2, 0)


FIRST = "id,label,pred\n1,yes,yes\n2,no,yes\n3,no,no\n"


@pytest.mark.parametrize(
    "second", ["ID,truth,pred\n3.0,0,1\n 1,1,1\n2,0,0\n", "id,pred\n3,yes\n2,no\n1,yes\n"]
)
def test_rows_are_paired_by_id(second, write):
    paths = [write(FIRST, "a.csv"), write(second, "b.csv")]
    assert ff.compare(data=paths, id="id").pairs == (1, 1, 1, 0)
    assert ff.compare(data=list(map(pd.read_csv, paths)), id="id").pairs == (1, 1, 1, 0)


@pytest.mark.parametrize(
    ("second", "says"),
    [
        (FIRST + "2,no,no\n", 'more than once: "2"'),
        (FIRST + "7,no,no\n", 'only in "b.csv": "7"'),
        (FIRST.replace("3,no,no\n", ""), 'only in "a.csv": "3"'),
        (FIRST + ",no,no\n", "no id"),
        (FIRST.replace("2,no", "2,yes"), 'id "2" is "no" and "yes"'),
    ],
)
def test_files_that_do_not_pair_show_examples(second, says, write):
    with pytest.raises(ff.InputError, match=says):
        ff.compare(data=[write(FIRST, "a.csv"), write(second, "b.csv")], id="id")
