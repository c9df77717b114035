import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from markup import words_in

import fourfold as ff
from fourfold.render.charts import Chart, View, charts_of, svg

RARE = {"tp": 40, "fp": 30, "fn": 10, "tn": 920}


def line(figure, gid, panel):
    (found,) = [each for each in figure.axes[panel].lines if each.get_gid() == gid]
    return found.get_xydata()


def test_the_icon_array_has_a_mark_for_each_case():
    figure = ff.counts(**RARE).plot()
    assert {cell: len(line(figure, cell, 0)) for cell in RARE} == RARE


def test_a_large_table_is_scaled_and_keeps_its_rare_groups():
    report = ff.counts(tp=1, fp=0, fn=49_999, tn=950_000)
    figure = report.plot()
    assert [len(line(figure, cell, 0)) for cell in RARE] == [1, 0, 50, 950]
    assert "1,000" in charts_of(report)[0].title


def test_the_curves_follow_bayes_rule():
    figure = ff.rates(sensitivity=0.9, specificity=0.8, prevalence=0.1).plot()
    for name, rule in {
        "accuracy": lambda p: 0.8 + 0.1 * p,
        "precision": lambda p: 0.9 * p / (0.2 + 0.7 * p),
        "npv": lambda p: 0.8 * (1 - p) / (0.8 - 0.7 * p),
    }.items():
        prevalence, drawn = line(figure, name, 1).T
        np.testing.assert_allclose(drawn, rule(prevalence), atol=1e-12)


def test_intervals_stand_against_the_baseline():
    figure = ff.counts(tp=45, fp=5, fn=10, tn=40).plot()
    # Wilson's limits for 85 of 100.
    assert line(figure, "accuracy", 2)[:, 0] == pytest.approx([0.7672, 0.9069], abs=1e-4)
    assert line(figure, "baseline", 2)[0, 0] == 0.55


def test_replicates_are_drawn_as_read_and_pairs_as_errors():
    assert line(ff.measure([9, 12], 10).plot(), "readings", 0).tolist() == [[1, 9], [2, 12]]
    assert line(ff.measure([9, 22], [10, 20]).plot(), "readings", 0).tolist() == [[10, -1], [20, 2]]


def test_a_picked_metric_names_the_parts_of_its_fraction():
    cases = charts_of(ff.counts(**RARE))[0]
    assert words_in(svg(cases, View("precision"))) == [
        "true positive (TP) 40",
        "numerator, denominator",
        "false negative (FN) 10",
        "false positive (FP) 30",
        "denominator",
        "true negative (TN) 920",
    ]


def test_the_log_axis_reaches_a_rare_prevalence():
    chart = charts_of(ff.rates(sensitivity=0.9, specificity=0.8, prevalence="0.01%"))[1]
    assert {"0.01%", "0.1%", "1%", "10%"} <= set(words_in(svg(chart, View(log=True))))


@pytest.mark.parametrize(("ending", "start"), [("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")])
def test_the_ending_chooses_the_format(tmp_path, ending, start):
    path = tmp_path / f"chart.{ending}"
    ff.measure(9.6, 10).plot(path)
    assert path.read_bytes().startswith(start)


def test_a_notebook_can_show_the_figure():
    assert ff.measure(9.6, 10).plot()._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ["chart.docx", "chart", "absent/chart.png"])
def test_a_bad_path_is_refused_and_leaves_nothing(tmp_path, name):
    with pytest.raises(ff.InputError) as refusal:
        ff.measure(9.6, 10).plot(tmp_path / name)
    assert refusal.value.field == "plot"
    assert not list(tmp_path.iterdir())


def test_a_report_with_no_chart_says_so():
    report = ff.solve(total=100, positives=30, tp=40)
    assert charts_of(report) == []
    assert "nothing to draw" in report.plot().texts[0].get_text()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "report",
    [
        ff.counts(tp=1, fp=0, fn=0, tn=0),
        ff.counts(tp=0, fp=0, fn=10, tn=990),
        ff.counts(tp=1, fp=10**15, fn=0, tn=10**15),
        ff.rates(sensitivity=1, specificity=1, prevalence=0),
        ff.rates(sensitivity=0.5, specificity=0, prevalence="1e-300"),
        ff.measure(0, 0, tolerance="5%"),
        ff.measure(["1e300", "-1e300"], "1e-300", tolerance="1e300%"),
    ],
    ids=range(7),
)
def test_extreme_reports_draw(report):
    for chart in charts_of(report):
        assert words_in(svg(chart, View("mcc", log=True)))


def test_labels_are_never_read_as_mathematics_or_markup():
    label = r'$\nonsense$ <b style="fill: #1b2330">'
    chart = Chart("bars", "", "", lambda axes, view: axes.barh([label], [1]))
    assert label in words_in(svg(chart))


def test_threads_draw_what_one_thread_does():
    charts = [charts_of(ff.measure([9, reading], 10))[0] for reading in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(svg, charts)) == list(map(svg, charts))


def test_listing_charts_loads_no_matplotlib_and_drawing_no_pyplot():
    program = """
import sys, fourfold as ff
from fourfold.render.charts import charts_of
report = ff.counts(tp=1, fp=2, fn=3, tn=4)
assert charts_of(report) and "matplotlib" not in sys.modules
report.plot()
assert "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
