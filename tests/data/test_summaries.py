"""Summaries among the rows are asked about, and rare rows are not. Each answer gives its reading."""

import json

import pytest

import fourfold as ff

SIZES = pytest.mark.parametrize("size", [20, 3000])
CELLS = "yes,yes,4\nno,yes,1\nyes,no,1\nno,no,4\n"


def labels(size):
    """Nine in ten are right."""
    rows = (f"c{row},{row % 2},{int(row % 2 or row % 10 == 0)}\n" for row in range(size))
    return "id,actual,predicted\n" + "".join(rows)


def readings(size):
    """The means are 12 and 12.5."""
    return "sample,true,measured\n" + "".join(
        f"s{row},{10 + row % 5},{10.5 + row % 5}\n" for row in range(size)
    )


def answered(call, answer=0, **options):
    with pytest.raises(ff.InputError) as raised:
        call(**options).to_dict()
    return call(**{**options, **raised.value.choices[answer].options})


@SIZES
@pytest.mark.parametrize(
    "foot", ["\nTP,10\nFP,2\nFN,0\nTN,8\n", "\nmetric,value\nrecall,1.0\nf1,0.9\n", "\n,1,0\n1,10,0\n0,2,8\n"]
)
def test_a_block_under_the_labels_is_left_out_whole(size, foot, write):
    report = answered(ff.evaluate, data=write(labels(size) + foot))
    assert (report.read[0].rows, float(report.accuracy)) == (size, 0.9)


@SIZES
@pytest.mark.parametrize(
    "foot", ["SD,1.4,1.4\n", "Min,10,10.5\nMax,14,14.5\n", ",12,12.5\n", "Mittelwert,12,12.5\nStreuung,1,1\n"]
)
def test_statistics_under_readings_are_asked_about(size, foot, write):
    assert answered(ff.measure, data=write(readings(size) + foot)).read[0].rows == size


def test_a_last_reading_with_another_sort_of_name_is_data(write):
    assert ff.measure(data=write(readings(20) + "blank,0,0.1\n")).read[0].rows == 21


@SIZES
def test_a_second_header_is_asked_about(size, write):
    joined = labels(size) + labels(size).replace("actual,predicted", "y_true,y_pred")
    assert answered(ff.evaluate, data=write(joined)).total == 2 * size


@SIZES
def test_a_grade_of_dashes_is_no_rule(size, write):
    assert ff.evaluate(data=write("actual,predicted\n" + "---,---\n+++,---\n" * size)).total == 2 * size
    assert ff.evaluate(data=write("actual,predicted\n" + "++,++\n---,---\n" * size)).total == 2 * size


@pytest.mark.parametrize("rows", ["no,no\n" * 12 + "yes,yes\n", "0,0\n" + "1,1\n2,3\n3,3\n2,2\n" * 3])
def test_a_rare_class_that_goes_with_the_rest_is_no_question(rows, write):
    assert ff.evaluate(data=write("actual,predicted\n" + rows)).total == 13


def test_a_group_called_average_or_total_is_data(write):
    table = "level,age,actual,predicted\nLow,20,0,0\nHigh,24,1,1\nLow,22,1,0\nAverage,22,1,1\n"
    assert ff.evaluate(data=write(table)).total == 4
    table = "surgery,actual,predicted\nPartial,1,1\nPartial,0,0\nTotal,1,1\n"
    assert answered(ff.evaluate, 1, data=write(table)).total == 3


def test_a_markdown_rule_is_no_row_though_dashes_are_values(write):
    table = "|actual|predicted|note|\n|---|---|---|\n|a|a|---|\n|b|a|---|\n"
    assert ff.evaluate(data=write(table)).total == 2


def test_scoring_a_rare_row_does_not_score_a_rule_or_a_total(write):
    table = "|actual|predicted|\n|---|---|\n|fox|fox|\n" + "|cat|cat|\n|dog|cat|\n" * 5
    assert answered(ff.evaluate, 1, data=write(table)).total == 11
    table = labels(20).replace("c0,0,1", "c0,fox,fox") + "Total,10,11\n"
    assert answered(ff.evaluate, 1, data=write(table)).total == 20


@pytest.mark.parametrize("name", ["0", "len", "count_star()", "Count of ID", "n_images", "Anzahl"])
def test_counts_by_any_name_are_asked_about(name, write):
    assert answered(ff.evaluate, data=write(f"actual,predicted,{name}\n{CELLS}")).total == 10


@pytest.mark.parametrize("foot", ["All,All,10\n", "yes,All,5\nno,All,5\nAll,yes,5\nAll,no,5\nAll,All,10\n"])
def test_margins_by_any_name_are_asked_about(foot, write):
    assert answered(ff.evaluate, data=write(f"actual,predicted,n\n{CELLS}{foot}"), count="n").total == 10


def test_an_only_column_may_be_named_like_its_values(write):
    path = write("correct\ncorrect\nincorrect\ncorrect\n")
    assert answered(ff.evaluate, 1, data=path, correct="correct").total == 3


@pytest.mark.parametrize("spelling", ["cat.", "**cat**", "\x1b[32mcat\x1b[0m"])
def test_a_full_stop_or_markup_makes_a_second_spelling(spelling, write):
    path = write(f"actual,predicted\ncat,cat\ndog,dog\ncat,{spelling}\nfox,fox\n")
    assert float(answered(ff.evaluate, data=path).accuracy) == 1


def test_one_of_several_matrices_is_chosen(write):
    path = write(json.dumps({"train": [[9, 1], [1, 9]], "test": [[45, 5], [10, 40]]}))
    assert answered(lambda **options: ff.matrix(path, rows="actual", **options), 1).total == 100
