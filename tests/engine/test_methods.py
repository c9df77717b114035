"""An interval's method must fit its metric: at a vast size its limits close in on the formula's value."""

import numpy as np
import pytest

import fourfold as ff

VAST = 10**9
SIZES = np.array([50, 7, 3, 11, 30, 2, 5, 13, 17]) * VAST
ACTUAL, PREDICTED = np.divmod(np.arange(9), 3)
REPORTS = [
    ff.counts(tp=45 * VAST, fp=7 * VAST, fn=11 * VAST, tn=83 * VAST, prevalence="3%"),
    ff.evaluate(ACTUAL, PREDICTED, count=SIZES),
    ff.evaluate(ACTUAL, PREDICTED, count=SIZES, weight=np.arange(1, 10)),
    ff.evaluate(ACTUAL > 0, score=PREDICTED, count=SIZES),
    ff.compare(ACTUAL > 0, PREDICTED > 0, PREDICTED > 1, count=SIZES),
]


@pytest.mark.parametrize("report", REPORTS, ids=lambda report: report.summary.kind)
def test_limits_close_in_on_the_value(report):
    figures = [*report.metrics.values(), *getattr(report, "at_prevalence", {}).values()]
    # These are the method's own limits, before a report makes room in them for the value.
    limits = [(each, each._found) for each in figures if each._found]
    assert limits
    for figure, (low, high, _) in limits:
        assert low < figure < high, figure.metric.name
        assert high - low < 1e-3 * max(1, abs(figure)), figure.metric.name
