"""The truth in a file of its own."""

import pandas as pd
import pytest

import fourfold as ff

TRUTH = "id,class,usage\n1,cat,public\n2,dog,public\n3,dog,private\n"


def test_rows_pair_by_id_and_a_files_only_column_needs_no_name(write):
    report = ff.evaluate(data=write("id,guess\n2,dog\n1,cat\n3,cat\n"), truth=write(TRUTH, "t.csv"), id="id")
    assert report.accuracy.value == 2 / 3
    assert [each["file"] for each in report.to_dict()["read"]] == ["rows.csv", "t.csv"]


def test_files_of_one_column_with_no_header_pair_by_order(write):
    report = ff.evaluate(data=write("big cat\ndog\nbig cat\n"), truth=write("dog\ndog\nbig cat\n", "t.txt"))
    assert (report.total, report.accuracy.value) == (3, 2 / 3)


def test_a_shared_column_in_another_order_is_a_question(write):
    files = {"data": write("id,class\n2,dog\n1,cat\n3,cat\n"), "truth": write(TRUTH, "t.csv")}
    with pytest.raises(ff.InputError) as raised:
        ff.evaluate(**files)
    found = [ff.evaluate(**files, **each.options).accuracy.value for each in raised.value.choices]
    assert found == [2 / 3, 0]


def test_files_of_different_lengths_do_not_pair_by_order(write):
    with pytest.raises(ff.InputError, match=r'2 rows in "rows.csv" and 3 in "t.csv"'):
        ff.evaluate(data=write("predicted\ncat\ndog\n"), truth=write(TRUTH, "t.csv"))


def test_gaps_on_different_lines_do_not_pair_by_order(write):
    with pytest.raises(ff.InputError, match="blank"):
        ff.evaluate(data=write("1\n\n0\n1\n"), truth=write("1\n1\n\n1\n", "t.txt"))


def test_a_case_with_no_prediction_is_never_dropped_in_silence(write):
    files = {"data": write("id,class\n2,dog\n1,cat\n"), "truth": write(TRUTH, "t.csv"), "id": "id"}
    with pytest.raises(ff.InputError, match=r'only in "t.csv": "3"') as raised:
        ff.evaluate(**files)
    assert ff.evaluate(**files, **raised.value.choices[0].options).left_out.predicted == 1
    assert ff.evaluate(**files, missing="wrong").accuracy.value == 2 / 3


def test_a_filter_may_be_in_the_truth(write):
    files = {"data": write("id,class\n1,cat\n2,cat\n3,dog\n"), "truth": write(TRUTH, "t.csv")}
    assert ff.evaluate(**files, where="usage=public").accuracy.value == 0.5


def test_two_models_in_files_of_their_own(write):
    files = [
        write("id,class\n3,dog\n2,dog\n1,cat\n", "a.csv"),
        write("id,class\n2,cat\n1,cat\n3,cat\n", "b.csv"),
    ]
    report = ff.compare(data=files, truth=write(TRUTH, "t.csv"), id="id")
    assert (report.a.accuracy.value, report.b.accuracy.value) == (1, 1 / 3)


def test_two_models_in_one_file(write):
    report = ff.compare(data=write("pred_a,pred_b\ncat,dog\ndog,dog\ndog,cat\n"), truth=write(TRUTH, "t.csv"))
    assert (report.a.accuracy.value, report.b.accuracy.value) == (1, 1 / 3)


def test_replicates_share_their_true_value():
    readings = pd.DataFrame({"sample": ["a", "b", "a"], "mass": [10.5, 20.5, 10.5]})
    truth = pd.DataFrame({"sample": ["b", "a"], "mass": [20, 10]})
    assert ff.measure(data=readings, truth=truth, id="sample").error.value == 0.5


def test_scores_beside_the_truth(write):
    report = ff.evaluate(
        data=write("id,p\n1,0.9\n2,0.2\n3,0.1\n"), truth=write(TRUTH, "t.csv"), score="p", positive="cat"
    )
    assert report.auc.value == 1


def test_an_id_with_nothing_to_pair_is_refused(write):
    with pytest.raises(ff.InputError, match="truth"):
        ff.evaluate(data=write("id,actual,predicted\n1,1,1\n"), id="id")


TEN_IDS = "".join(f"{row},{'ab'[row % 2]}\n" for row in range(10))


@pytest.mark.parametrize(
    ("data", "truth", "options"),
    [
        ("id,pred\n-,unit\n" + TEN_IDS, "id,label\n" + TEN_IDS, {"skip": 2, "id": "id", "missing": "drop"}),
        ("id,pred\n" + TEN_IDS, "id,label\n-,unit\n" + TEN_IDS, {"skip": 2}),
        ("id,pred\n-,unit\n" + TEN_IDS, "id,label\n" + TEN_IDS + "-,end\n", {"skip": "2,12"}),
        ("run,seven\nid,pred\n" + TEN_IDS, "id,label\n" + TEN_IDS, {"header": 2}),
        (TEN_IDS, "label\n" + "a\nb\n" * 5, {"header": "none", "predicted": "2"}),
        ("\n".join("abcdefghij"), "\n".join("abcdefghij"), {"header": "none"}),
    ],
)
def test_header_and_skip_go_to_the_file_that_needs_them(data, truth, options, write):
    report = ff.evaluate(data=write(data), truth=write(truth, "truth.csv"), **options)
    assert (report.total, float(report.accuracy)) == (10, 1)


def test_a_label_is_not_split_by_a_wrong_encoding(write):
    rows = "actual,predicted\ncafé,café\ntea,tea\nmilk,tea\n"
    old, new = write(rows.encode("cp1252"), "old.csv"), write(rows, "new.csv")
    assert ff.evaluate(data=[old, old], encoding="cp1251").total == 6
    for given in ({"data": [old, new]}, {"data": old, "truth": new}):
        with pytest.raises(ff.InputError, match="Save every file as UTF-8"):
            ff.evaluate(**given, encoding="cp1252")
