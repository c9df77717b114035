"""How reports read: their width, their words, and their hints at each door."""

import re

import pytest
from reports import said
from running import COUNTS, run

import fourfold as ff
from fourfold.render.blocks import Table
from fourfold.render.charts import charts_of
from fourfold.render.fitting import width
from fourfold.render.text import write

LONG = [f"adenocarcinoma_of_the_lung_at_stage_{stage}" for stage in "abcde"] + ["腺癌" * 20]


def tables(text):
    return [line for part in text.split("\n\n") if "──" in part for line in part.splitlines()]


@pytest.mark.parametrize(
    "report",
    [
        lambda: ff.evaluate(LONG * 2, LONG + LONG[::-1], by=LONG * 2, all=True),
        lambda: ff.evaluate(list(range(18)) * 2, list(range(18)) * 2, all=True),
        lambda: ff.counts(tp=10**15, fp=1, fn=10**12, tn=10**15, classes=LONG[:2], all=True),
    ],
)
def test_text_tables_fit_80_columns(report):
    assert max(map(width, tables(report().render()))) <= 80


def test_a_wide_table_is_set_in_parts_with_its_figures_whole():
    figures = [f"{10**12 + place:,}" for place in range(12)]
    text = write([Table(["Class", *"abcdefghijkl"], [["cat", *figures]], "l" + "r" * 12)])
    assert re.findall(r"[\d,]{5,}", text) == figures
    assert text.count("cat") == text.count("Class") > 1


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_formats_that_scroll_keep_labels_whole(format):
    labels = ["a" * 70, "b", "c"]
    assert labels[0] in ff.evaluate(labels * 10, labels * 10).render(format)


def test_latex_keeps_every_table_and_formula_within_the_line():
    text = ff.counts(tp=45, fp=5, fn=10, tn=40, classes=['a--b "c"', "d"], explain=True).render("latex")
    assert text.count(r"\resizebox") == text.count(r"\begin{tabular}") + text.count(r"\begin{aligned}") > 10
    assert "a-{}-b ``c''" in text


def test_one_hint_in_the_words_of_each_door():
    text = str(ff.evaluate([0, 0, 1, 1], score=[0.1, 0.4, 0.35, 0.8]))
    assert text.count("Add ") == 1
    assert "threshold=..." in text
    assert "--" not in text
    assert "Add --explain for" in run(*COUNTS).stdout


def test_fractions_are_counts_of_cases_or_small():
    text = ff.counts(tp=7000, fp=1901, fn=1203, tn=49999, all=True).render()
    assert "56999/60103" in text
    assert not re.search("(Balanced accuracy|kappa) .*/", text)


def test_balanced_accuracy_divides_with_one_sign():
    lines = ff.counts(tp=45, fp=5, fn=10, tn=40).balanced_accuracy.working.splitlines()
    assert all(line.endswith("÷ 2") for line in lines[:2])


def test_a_comparison_warns_of_each_model_apart_and_speaks_in_points():
    actual = [1] * 10 + [0] * 90
    text = said(ff.compare(actual, [0] * 100, [1] * 2 + [0] * 98))
    assert "! A: It only ever answers" in text
    assert "! B: Accuracy flatters" in text
    assert "A − B is −2.00 points" in text


def test_a_bare_one_is_refused_only_beside_a_percentage():
    cells = {"tp": 45, "fp": 5, "fn": 10, "tn": 40}
    assert ff.counts(**cells, prevalence="1").at_prevalence["accuracy"].value == 45 / 55
    with pytest.raises(ff.InputError, match="1% or 100%"):
        ff.counts(**cells, prevalence="1", confidence="90%")


def test_figures_compare_as_numbers():
    report = ff.counts(tp=900, fp=100, fn=0, tn=0)
    assert 0.8 < report.accuracy <= 0.9
    assert report.accuracy == 0.9
    assert report.recall > report.accuracy
    assert not (report.mcc >= 0 or report.mcc < 0)


def test_a_failed_gate_is_named_when_the_report_is_not_for_reading():
    done = run(*COUNTS, "--require", "accuracy>0.9", "--format", "json")
    assert done.returncode == 1
    assert "accuracy>0.9 failed: accuracy is 85" in done.stderr


@pytest.mark.parametrize("readings", ["9.6 9.9 10.1", "9.6,9.9,10.1"])
def test_a_list_of_readings_is_told_how_to_repeat(readings):
    done = run("measure", "--measured", *readings.split(), "--true", "10")
    assert done.returncode == 2
    assert "--measured 9.6 --measured 9.9" in done.stderr


def test_readings_by_group_have_a_chart():
    report = ff.measure(measured=[11, 13, 9], true=10, by=["a", "a", "b"])
    assert charts_of(report)[-1].description == 'The bias is 2 in "a" and −1 in "b".'
    spread, _ = (line for line in report.plot().axes[-1].lines if line.get_gid() == "spread")
    assert list(spread.get_xdata()) == pytest.approx([2 - 2**0.5, 2 + 2**0.5])
