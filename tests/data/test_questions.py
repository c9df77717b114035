"""Where a file can be read in two ways there is a question, and each of its answers leads to that reading."""

import csv
import re

import pandas as pd
import pytest
from reports import said

import fourfold as ff

TEN = "yes,yes\n" * 4 + "no,yes\n" * 2 + "no,no\n" * 3 + "yes,no\n"
LONG = TEN * 300
NUMBERED = {"actual": "1", "predicted": "2"}
SUBTOTALS = (
    "who,true,measured\nA,10,11\nA,10,11\nA Total,20,22\nB,10,11\nB,10,11\nB Total,20,22\nTotal,40,44\n"
)
DITTOS = 'A,yes,yes\n",yes,no\n",no,yes\n'


def totals_by_answer(call, path, **options):
    with pytest.raises(ff.InputError) as raised:
        call(data=path, **options)
    question = raised.value
    for choice in question.choices:
        for name, value in choice.options.items():
            assert f"`--{name} {value}`" in question.message
    return [call(data=path, **{**options, **choice.options}).total for choice in question.choices]


@pytest.mark.parametrize(
    ("text", "options", "totals"),
    [
        ("Actual,Predicted\nResult,Result\n" + TEN, {}, [10, 11]),
        ("Actual,Predicted\nResult,Result\n" + LONG, {}, [3000, 3001]),
        ("actual,predicted\n" + LONG + "Summe,Gesamt\n", {}, [3000, 3001]),
        ("actual,predicted\n" + TEN + "a,b\nc,d\ne,f\ng,h\n", {}, [10, 14]),
        ("actual,predicted\n(a/b),(a/b)\na,a\na,b\nb,b\n", {}, [3, 4]),
        ("actual,predicted\nx,x\n" + TEN + "Sum,Sum\n", {"skip": 2}, [10, 11]),
        ("1,2\n2,2\n1,1\n2,1\n", NUMBERED, [4, 3]),
        ("site,actual,predicted\n" + DITTOS, {}, [3, 2]),
        (
            "site,actual,predicted\n" + "A,no,no\nB,yes,no\n" * 900 + DITTOS + "B,no,no\n" * 500,
            {},
            [2303, 2302],
        ),
        ("label,prediction,count\n1,1,215\n0,1,1\n0,0,231\n", {}, [447, 3]),
        ("fold,actual,predicted,Freq\na,1,1,5\na,0,0,6\nb,1,1,7\nb,0,0,8\n", {}, [26, 4]),
        ("actual,predicted,n\na,a,4\nb,a,1\nSum,a,5\nSum,Sum,5\n", {"count": "n"}, [5, 15]),
    ],
)
def test_each_answer_about_labels_gives_its_reading(text, options, totals, write):
    assert totals_by_answer(ff.evaluate, write(text), **options) == totals


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("kind,true,measured\nSystolic,120,120\nDiastolic,80,80\nMean,93,100\n", [2, 3]),
        (SUBTOTALS, [4, 6]),
        ("id,true,measured\nTotal,30,32\na,10,11\nb,20,21\n", [2, 3]),
        ("id,true,measured\na,1,2\nb,2,3\nc,4,4\nSumme,7,9\n", [3, 4]),
        ("true,measured\n" + "1,2\n" * 3000 + "3000,6000\n", [3000, 3001]),
    ],
)
def test_each_answer_about_readings_gives_its_reading(text, totals, write):
    found = totals_by_answer(ff.measure, write(text))
    assert found[0] == totals[0]
    assert found[1] >= totals[1]


@pytest.mark.parametrize(
    "text",
    [
        "true;measured\n1.000;1.004\n2.000;2.004\n",
        "true,measured\n1.000,1.004\n950,954\n",
        "true,measured\n" + "1.000,1.004\n" * 2000 + "950,954\n" + "1.000,1.004\n" * 2000,
        "true,measured\n" + "950,954\n" * 2000 + "1.000,1.004\n" + "950,954\n" * 2000,
    ],
    ids=["semicolons", "a large whole number", "one far down", "a point far down"],
)
def test_a_point_that_may_stand_for_thousands_is_a_question(text, write):
    with pytest.raises(ff.InputError) as raised:
        ff.measure(data=write(text))
    comma, point = (ff.measure(data=write(text), **each.options).error.value for each in raised.value.choices)
    assert comma == 4
    assert point < 4


def test_a_value_far_down_settles_the_decimal_mark(write):
    rows = "1,000;1,500\n" * 2000
    assert ff.measure(data=write(f"true;measured\n{rows}1,5;2,0\n{rows}")).error.value == 0.5


def test_row_names_beside_an_empty_last_field_are_a_question(write):
    path = write("actual\tpredicted\tnote\n1\t0\t0\t\n2\t1\t1\t\n3\t0\t0\t\n")
    with pytest.raises(ff.InputError, match="row names") as raised:
        ff.evaluate(data=path)
    assert ff.evaluate(data=path, **raised.value.choices[0].options).accuracy.value == 1


def test_a_table_under_another_is_offered(write):
    assert totals_by_answer(
        ff.evaluate, write("first,second\nyes,no\nno,no\n\nactual,predicted\n" + TEN)
    ) == [10]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("id,actual,predicted\n1,1,1\n2,1,0\n3,0,1\nTotal,2,2\n", 3),
        ("quality,actual,predicted\nGood,1,1\nAverage,1,0\nGood,1,1\nAverage,1,1\n", 4),
        ("|actual|predicted|\n|:--|--:|\n|yes|yes|\n|no|yes|\n", 2),
        ("```\n+---+---+\n|label|pred|\n+---+---+\n|1|1|\n|0|1|\n+---+---+\n```\n", 2),
        ('"actual" "predicted"\n"7" "not a" "a"\n"9" "a" "a"\n', 2),
        ("Some results:\n\n   Actual  Predicted\n0       1          0\n1       1          1\n", 2),
        ("# y_true y_pred\n1.0 0.0\n1.0 1.0\n", 2),
        ("# y_true,y_pred\n1,0\n1,1\n", 2),
        ("# actual, predicted labels\nactual,predicted\n" + TEN, 10),
        ("id,actual,predicted\n1,1,1,\n2,0,1,\n", 2),
        ("prompt,actual,predicted\n## One,a,a\n## Two,a,b\n## Three,b,b\n", 3),
        ("true,predicted\ntrue,true\nfalse,true\n", 2),
        ("actual,predicted\n" + TEN + "cat,yes\n", 11),
        ("id,text,actual,predicted\n" + '1,"a, b, c\nd, e",yes,no\n' * 2000 + "2,x,no,no\n", 2001),
    ],
    ids=lambda given: str(given)[:30],
)
def test_what_is_certain_needs_no_question(text, total, write):
    report = ff.evaluate(data=write(text))
    assert report.total == total


def test_a_declared_class_is_data(write):
    assert (
        ff.evaluate(data=write("actual,predicted\nmaybe,maybe\n" + TEN), classes="yes,no,maybe").total == 11
    )


def test_a_title_as_wide_as_the_table_gives_way_to_the_names_asked_for(write):
    report = ff.evaluate("Biopsy", "Scan", data=write("Screening study,Sept 2026\nBiopsy,Scan\n" + TEN))
    assert report.to_dict()["read"][0]["header_line"] == 2


def test_a_header_repeated_in_another_order_is_refused(write):
    with pytest.raises(ff.InputError, match="line 3,002 is the header"):
        ff.evaluate(data=write(f"actual,predicted\n{LONG}predicted,actual\n{LONG}"))


@pytest.mark.parametrize("rows", [2, 3000])
def test_two_signs_make_no_number(rows, write):
    half = "1.5,2.5\n" * rows
    with pytest.raises(ff.InputError, match=re.escape('"+-5" is not a number')):
        ff.measure(data=write(f"true,measured\n{half}1.5,+-5\n{half}"))


def test_reading_leaves_the_csv_module_as_it_was(write):
    limit = csv.field_size_limit()
    assert ff.evaluate(data=write(f"text,actual,predicted\n{'x' * 2 * limit},1,1\n")).total == 1
    assert csv.field_size_limit() == limit


def test_the_report_ends_with_what_was_read(write):
    report = ff.measure(data=write("Scales\n\nid,true,measured\na,1,2\nb,2,4\nTotal,3,6\n"))
    assert (
        'Read 2 rows of rows.csv, under the header in line 3: "measured" and "true". '
        "Skipped line 1, above the table; line 6, a total; and 1 blank line."
    ) in said(report)


def test_a_line_skipped_for_one_file_is_not_lost_from_another(write):
    units = write("actual,predicted\nResult,Result\n" + TEN)
    assert ff.evaluate(data=[units, units], skip=2).total == 20
    with pytest.raises(ff.InputError, match=r"b.csv.*line 2 of this one looks like data"):
        ff.evaluate(data=[units, write("actual,predicted\n" + TEN, "b.csv")], skip=2)


@pytest.mark.parametrize(
    ("text", "skip"),
    [
        ("actual,predicted,risk\n,,(%)\n1,1,90\n0,1,60\n", "2"),
        ("Actual\tPredicted\n0\t1\t1\n...\t...\t...\n8\t0\t1\n", "3"),
    ],
)
def test_units_over_other_columns_and_a_row_of_dots_are_questions(text, skip, write):
    with pytest.raises(ff.InputError) as raised:
        ff.evaluate(data=write(text))
    assert raised.value.choices[0].options == {"skip": skip}


@pytest.mark.parametrize("heading", ["Total", "SUBTOTAL", "day 1 total"])
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_total_far_from_both_ends_of_the_readings_is_asked_about(heading, ending, tmp_path):
    rows = [(f"s{at}", at % 7 + 11, at % 7 + 10) for at in range(3000)]
    _, measured, true = zip(*rows[:1500], strict=True)
    rows.insert(1500, (heading, sum(measured), sum(true)))
    frame, path = pd.DataFrame(rows, columns=["sample", "measured", "true"]), tmp_path / f"rows.{ending}"
    (frame.to_csv if ending == "csv" else frame.to_excel)(path, index=False)
    with pytest.raises(ff.InputError, match="1,502 may be a total"):
        ff.measure(data=path)
    report = ff.measure(data=path, skip="1502")
    assert (report.total, report.error) == (3000, 1)
