"""What a report says of its columns, and which fractions stand beside its figures."""

import pytest
from reports import said

import fourfold as ff


def line_of(report, title):
    return next(line for line in report.render(all=True).splitlines() if line.startswith(title))


@pytest.mark.parametrize("other", ["lab", "actual"])
def test_a_comparator_is_not_called_actual(other):
    rows = {other: [1, 1, 0, 0], "rapid": [1, 0, 0, 0]}
    report = ff.evaluate(other, "rapid", data=rows, comparator=True)
    assert f'"{other}" as the comparator and "rapid" as the test.' in said(report)


def test_another_method_is_not_called_true():
    rows = {"old": [1, 2, 3], "new": [1.1, 2.3, 2.9]}
    report = ff.measure("new", "old", data=rows, comparator=True)
    assert '"new" as measured and "old" as the comparator.' in said(report)


def test_figures_of_readings_have_no_fraction():
    # The slope is 781/700 and R² is 119/125, but nothing was counted.
    report = ff.measure([1.1, 2.3, 2.9, 4.4, 5.2, 7.9], [1, 2, 3, 4, 5, 7])
    assert line_of(report, "Slope").split()[:3] == ["Slope", "1.1157", "0.9671"]
    for format in ("text", "html"):
        assert "119/125" not in report.render(format, all=True)


@pytest.mark.parametrize(
    ("title", "fraction"),
    [("Accuracy  ", "85/100"), ("Sensitivity", "45/55"), ("F1", "90/105"), ("Likelihood ratio +", "81/11")],
)
def test_a_fraction_of_counts_is_not_reduced(title, fraction):
    assert fraction in line_of(ff.counts(tp=45, fp=5, fn=10, tn=40), title).split()
