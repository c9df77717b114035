"""What lies far from both ends of a long file is seen as it would be in a short one."""

import pandas as pd
import pytest

import fourfold as ff

SIZES = pytest.mark.parametrize("half", [20, 1500])


def around(middle, half, header, row):
    """A table with some lines after its first half. They start at line `half + 2`."""
    rows = [row(at) for at in range(2 * half)]
    return "\n".join([header, *rows[:half], middle, *rows[half:], ""])


def label_row(at):
    """Half are 1, six in ten are called 1, and nine in ten are right."""
    return f"c{at},{at % 2},{int(at % 2 or at % 10 == 0)}"


def left_out(call, lines, **options):
    with pytest.raises(ff.InputError, match="may be a") as raised:
        call(**options)
    assert raised.value.choices[0].options == {"skip": lines}
    return call(skip=lines, **options)


@SIZES
@pytest.mark.parametrize("heading", ["Total", "SUM", "Site A total:", "Mean", "average", "Avg."])
def test_a_summary_among_labels_is_asked_about(heading, half, write):
    size = 1 if heading[0] in "MaA" else half
    text = around(f"{heading},{size * 0.5:g},{size * 0.6:g}", half, "name,actual,predicted", label_row)
    report = left_out(ff.evaluate, f"{half + 2}", data=write(text))
    assert (report.total, float(report.accuracy)) == (2 * half, 0.9)


@pytest.mark.parametrize("form", ["\r", "\r\n", "utf-16", "xlsx"])
def test_it_is_found_however_the_table_is_saved(form, write, tmp_path):
    text = around("Sum,750,900", 1500, "name,actual,predicted", label_row)
    if form == "xlsx":
        pd.read_csv(write(text)).to_excel(path := tmp_path / "rows.xlsx", index=False)
    else:
        path = write(text.encode(form) if form == "utf-16" else text.replace("\n", form))
    assert left_out(ff.evaluate, "1502", data=path).total == 3000


@SIZES
@pytest.mark.parametrize(
    ("header", "row", "middle", "options"),
    [
        ("actual,predicted", lambda at: ["a,a", "b,a"][at % 2], "Total,{half}", {}),
        (
            "name,actual,predicted,cost",
            lambda at: f"{label_row(at)},1",
            "Total,,,{half}",
            {"missing": "wrong"},
        ),
        (
            "name,actual,predicted,k",
            lambda at: f"c{at},a,{'ab'[at % 2]},1",
            "Total,a,a,{half}",
            {"count": "k"},
        ),
        ("name,actual,risk", label_row, "Mean,0.5,0.6", {"score": "risk", "positive": "1"}),
        ("name,actual,grade", label_row, "Mean,0.5,0.6", {"correct": "grade"}),
    ],
)
def test_it_is_found_whatever_is_scored(header, row, middle, options, half, write):
    path = write(around(middle.format(half=half), half, header, row))
    assert left_out(ff.evaluate, f"{half + 2}", data=path, **options).total == 2 * half


@SIZES
@pytest.mark.parametrize("block", ["Mean,12,13\nSD,1.4,1.4", "Max,14,15\nAverage,12,13"])
def test_statistics_among_readings_go_with_their_mean(block, half, write):
    text = around(block, half, "sample,true,measured", lambda at: f"s{at},{10 + at % 5},{11 + at % 5}")
    report = left_out(ff.measure, f"{half + 2}-{half + 3}", data=write(text))
    assert (report.total, report.error) == (2 * half, 1)


@pytest.mark.parametrize(
    "middle", ["Total protein,2,2", "Average,1,1", '"so, in\nsum,2,2 it is",2,2', "c,Average,1"]
)
def test_a_rare_row_that_only_has_such_a_word_is_a_case(middle, write):
    path = write(around(middle, 1500, "name,actual,predicted", label_row))
    assert ff.evaluate(data=path, quotes="csv").total == 3001


def test_rows_that_start_with_n_for_no_are_not_left_out_with_a_total(write):
    path = write("actual,predicted,k\ny,y,40\ny,n,10\nn,y,5\nn,n,45\nTotal,Total,100\n")
    assert ff.evaluate(data=path, count="k").total == 100
