"""The charts of scores, over every threshold."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fourfold.data.ranking import Ranking
from fourfold.formula.arithmetic import arrays
from fourfold.metrics.record import Metric
from fourfold.metrics.two_class import (
    ACCURACY,
    BASELINE_ACCURACY,
    PRECISION,
    PREVALENCE,
    SENSITIVITY,
    TWO_CLASS,
)
from fourfold.numbers.display import percent
from fourfold.render.charts import groups
from fourfold.render.charts.chart import (
    BLUE,
    INK,
    LARGEST,
    ORANGE,
    PAPER,
    Chart,
    View,
    label_axes,
    legend,
    scale,
)
from fourfold.reports.report import Report
from fourfold.summaries.at_threshold import AtThreshold
from fourfold.summaries.scores import Scores
from fourfold.words import capitalised

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_STEPS = 300
_FPR = TWO_CLASS["fpr"]


def charts(scores: Scores, report: Report) -> Iterator[Chart]:
    yield from curves(scores, None)
    yield from groups.charts(report)


def curves(scores: Scores, chosen: AtThreshold | None) -> Iterator[Chart]:
    ranking = scores.ranking
    if not all(ranking.sizes):
        return
    mark = f" The threshold {chosen.threshold!r} is marked." if chosen else ""
    yield Chart(
        "roc",
        f"ROC curve: AUC {scores.metrics['auc'].shown()}",
        f"Sensitivity against the false positive rate. AUC is {scores.metrics['auc']}.{mark}",
        partial(_roc, ranking, chosen),
    )
    yield Chart(
        "precision-recall",
        f"Precision and recall: average {scores.metrics['average_precision'].shown()}",
        f"Precision against recall. Average precision is {scores.metrics['average_precision']}.{mark}",
        partial(_precision_recall, ranking, chosen),
    )
    if np.isfinite(ranking.scores).any():
        baseline = percent(float(_at(BASELINE_ACCURACY, ranking, 0)))
        yield Chart(
            "thresholds",
            "Accuracy at each threshold",
            f"Accuracy against the threshold, beside the baseline of {baseline}.{mark}",
            partial(_thresholds, ranking, chosen, -1 if scores.options.lower_is_positive else 1),
        )


def _at(metric: Metric, ranking: Ranking, places: Any) -> Any:
    return metric.formula.value(ranking.cells_at(places), arrays())


def _thinned(ranking: Ranking) -> NDArray[Any]:
    """Thresholds between which neither TP nor FP moves far: as a share of its class, or of itself.

    The second matters to precision, which swings while few cases are called positive.
    """
    last = len(ranking.scores)
    if last <= 4 * _STEPS:
        return np.arange(last + 1)
    found = []
    for passed in ranking.below:
        shares = np.concatenate([np.linspace(0, 1, _STEPS), 1 - np.geomspace(0.5 / last, 1, _STEPS)])
        found.append(np.searchsorted(passed, shares * passed[-1]))
    places = np.concatenate([*found, [last]])
    # Ties make a jump, and both of its ends are needed.
    return np.unique(np.concatenate([places, places - 1]).clip(0, last))


def _roc(ranking: Ranking, chosen: AtThreshold | None, axes: Axes, view: View) -> None:
    axes.plot([0, 1], [0, 1], "--", color=ORANGE, linewidth=1.2, label="Guessing")
    _curve(ranking, chosen, axes, _FPR, SENSITIVITY, "default")
    label_axes(axes, capitalised(_FPR.label), capitalised(SENSITIVITY.label))


def _precision_recall(ranking: Ranking, chosen: AtThreshold | None, axes: Axes, view: View) -> None:
    axes.plot([0, 1], [_at(PREVALENCE, ranking, 0)] * 2, "--", color=ORANGE, linewidth=1.2, label="Guessing")
    # Steps, since precision does not run straight between thresholds.
    _curve(ranking, chosen, axes, SENSITIVITY, PRECISION, "steps-post")
    label_axes(axes, "Recall", capitalised(PRECISION.label))


def _curve(
    ranking: Ranking, chosen: AtThreshold | None, axes: Axes, x: Metric, y: Metric, style: str
) -> None:
    places = _thinned(ranking)
    across, up = (_at(metric, ranking, places) for metric in (x, y))
    # With no case called positive precision is undefined, so its last step runs level to the axis.
    if np.isnan(up[-1]):
        up[-1] = up[-2]
    axes.plot(across, up, color=BLUE, linewidth=1.8, drawstyle=style, gid="curve")
    if chosen:
        _mark(axes, chosen, chosen.metrics[x.name].value, chosen.metrics[y.name].value)
    axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
    scale(axes.xaxis, x)
    scale(axes.yaxis, y)
    axes.grid()
    legend(axes)


def _thresholds(ranking: Ranking, chosen: AtThreshold | None, sign: int, axes: Axes, view: View) -> None:
    """The ranking holds each score times `sign`."""
    scores = ranking.scores[_thinned(ranking)[:-1]].astype(float)
    ends = ranking.scores[np.isfinite(ranking.scores)][[0, -1]].astype(float).tolist()
    marked = chosen if chosen and abs(chosen.threshold) <= LARGEST else None
    if marked:
        ends.append(sign * marked.threshold)
    low, high = np.clip([min(ends), max(ends)], -LARGEST, LARGEST)
    margin = (high - low or abs(high) or 1) / 25
    cuts = np.union1d(
        scores[(low <= scores) & (scores <= high)], np.linspace(low - margin, high + margin, _STEPS)
    )
    accuracy = _at(ACCURACY, ranking, np.searchsorted(ranking.scores, cuts))
    axes.plot(sign * cuts, accuracy, color=BLUE, linewidth=1.8, drawstyle="steps-pre", gid="curve")
    baseline = float(_at(BASELINE_ACCURACY, ranking, 0))
    label = f"Baseline {percent(baseline)}"
    axes.plot(
        sign * cuts[[0, -1]], [baseline] * 2, "--", color=ORANGE, linewidth=1.2, label=label, gid="baseline"
    )
    if marked:
        _mark(axes, marked, marked.threshold, marked.metrics["accuracy"].value)
    axes.set_ylim(-0.03, 1.03)
    axes.locator_params(axis="x", nbins=5)
    scale(axes.yaxis, ACCURACY)
    axes.grid(axis="y")
    beyond = " (infinite scores lie beyond)" if np.isinf(ranking.scores[[0, -1]]).any() else ""
    label_axes(axes, f"Threshold{beyond}", capitalised(ACCURACY.label))
    legend(axes)


def _mark(axes: Axes, chosen: AtThreshold, x: float, y: float) -> None:
    label = f"Threshold {chosen.threshold!r}"
    axes.plot(x, y, "o", color=INK, markeredgecolor=PAPER, markersize=7, label=label, gid="chosen")
