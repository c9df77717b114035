"""Reports and figures as Python's users expect them."""

import json
import math
import pickle
import pkgutil
from importlib import import_module

import numpy as np
import pytest

import fourfold as ff
import fourfold.metrics
from fourfold.metrics.record import ALIASES, Metric
from fourfold.reports import members

REPORT = ff.counts(tp=45, fp=5, fn=10, tn=40)


def catalogued():
    """The name of every metric that stands in a catalogue."""
    for module in pkgutil.iter_modules(fourfold.metrics.__path__):
        for value in vars(import_module(f"fourfold.metrics.{module.name}")).values():
            if isinstance(value, dict):
                yield from (name for name, metric in value.items() if isinstance(metric, Metric))


def test_the_views_list_every_metric_and_no_other():
    views = [
        each for each in vars(members).values() if isinstance(each, type) and issubclass(each, ff.Report)
    ]
    listed = {name for view in views for name, each in vars(view).items() if isinstance(each, members.Figure)}
    assert listed == {*catalogued(), *ALIASES, "cost_difference"}


@pytest.mark.parametrize(
    "report",
    [
        ff.counts(tp=1, fp=2, fn=3, tn=4, cost_fp=1, cost_fn=2),
        ff.evaluate(list("abc"), list("abb")),
        ff.evaluate([1, 0], score=[2, 1], threshold=2),
        ff.compare([1, 0], [1, 0], [0, 0], cost_fp=1, cost_fn=2),
        ff.measure([9, 11], 10),
        ff.solve(total=10, tp=4),
    ],
    ids=lambda report: report.summary.kind,
)
def test_each_metric_of_a_report_is_an_attribute(report):
    assert all(getattr(report, name) is figure for name, figure in report.metrics.items())


def test_a_figure_is_a_number():
    accuracy = REPORT.accuracy
    assert (round(accuracy, 1), accuracy * 100, 1 - accuracy, -accuracy) == (0.8, 85, 1 - 0.85, -0.85)
    assert np.mean([REPORT.precision, accuracy]) == pytest.approx(0.875)
    assert json.dumps({"accuracy": accuracy}) == '{"accuracy": 0.85}'
    assert math.isnan(ff.counts(tp=1, fp=1, fn=0, tn=0).npv + 1)


def test_a_figure_keeps_its_interval_through_pickling():
    assert pickle.loads(pickle.dumps(REPORT.mcc)).to_dict() == REPORT.mcc.to_dict()


@pytest.mark.parametrize(
    ("report", "name", "advice"),
    [
        (ff.evaluate(["cat", "dog"], ["cat", "dog"]), "recall", "positive="),
        (ff.evaluate([1, 0], score=[2, 1]), "accuracy", "threshold="),
        (ff.evaluate([1, 0], [1, 0]), "macro_f1", "by_class.macro_f1"),
        (REPORT, "cost", "cost_fp"),
    ],
)
def test_a_metric_that_the_data_lack_says_how_to_get_it(report, name, advice):
    with pytest.raises(AttributeError, match=advice):
        getattr(report, name)
