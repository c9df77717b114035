"""The charts of readings against the truth."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from fourfold.formula.arithmetic import arrays
from fourfold.metrics.measurement import ERROR
from fourfold.numbers.exact import as_float
from fourfold.render.charts.chart import (
    BLUE,
    INK,
    LARGEST,
    MUTED,
    ORANGE,
    WASH,
    Chart,
    View,
    distinct_labels,
    label_axes,
    legend,
)
from fourfold.render.charts.intervals import draw_rows
from fourfold.reports.report import Report
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.measurement import Series
from fourfold.words import counted, joined, quoted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from fourfold.data.coded import Array

_FEW = 50
_MARK_SIZES = {_FEW: 6, 4 * _FEW: 4}
"""For up to so many points."""
_SMALLEST_MARK = 2.2
_MOST_GROUPS = 15


def charts(series: Series, report: Report) -> Iterator[Chart]:
    sample = series.readings.sample
    if not sample or any(abs(as_float(number)) > LARGEST for pair in sample for number in pair):
        return
    reference = "the other method" if series.options.comparator else "the true value"
    title = f"{'Readings' if series.total > 1 else 'The reading'} against {reference}"
    part = f" (a sample: {len(sample):,} of {series.total:,})" if len(sample) < series.total else ""
    error = series.metrics["error"]
    description = f"{counted(series.total, 'reading')}. The {error.metric.label} is {error}."
    yield Chart("readings", title + part, description, partial(_draw, series))
    # Against one true value the points would only fall on a straight line.
    if not series.readings.are_replicates and abs(series.metrics["sd"].value) <= LARGEST:
        low, high = series.metrics["agreement_low"], series.metrics["agreement_high"]
        if series.has_limits:
            description += f" The limits of agreement are {low} and {high}."
        yield Chart("agreement", f"Bland–Altman{part}", description, partial(_agreement, series))
    yield from _groups(report)


def _groups(report: Report) -> Iterator[Chart]:
    """Of many groups, those with the largest bias."""
    groups = {
        name: group
        for name, group in report.groups.items()
        if abs(group.metrics["error"].value) <= LARGEST and _spread(group) <= LARGEST
    }
    title = "Bias and spread by group"
    if len(groups) > _MOST_GROUPS:
        title = f"The {_MOST_GROUPS} most biased of {len(groups):,} groups"
        ranked = sorted(groups, key=lambda name: -abs(groups[name].metrics["error"].value))
        groups = {name: groups[name] for name in ranked[:_MOST_GROUPS]}
    if groups:
        biases = joined(
            f"{group.metrics['error'].shown()} in {quoted(name)}" for name, group in groups.items()
        )
        size = (3.8, max(1.9, 1 + 0.22 * len(groups)))
        yield Chart("groups", title, f"The bias is {biases}.", partial(_biases, groups), size)


def _spread(group: Report) -> float:
    return group.metrics["sd"].value if (group.total or 0) > 1 else 0


def _biases(groups: Mapping[str, Report], axes: Axes, view: View) -> None:
    errors = [group.metrics["error"] for group in groups.values()]
    draw_rows(axes, distinct_labels(list(groups), 14), errors)
    for row, (error, spread) in enumerate(zip(errors, map(_spread, groups.values()), strict=True)):
        ends = [error.value - spread, error.value + spread]
        axes.plot(ends, [row, row], color=BLUE, linewidth=7, alpha=0.2, solid_capstyle="butt", gid="spread")
    axes.axvline(0, color=INK, linewidth=1)
    axes.locator_params(axis="x", nbins=5)
    label_axes(axes, "Bias and its interval, on ± 1 SD")


def _agreement(series: Series, axes: Axes, view: View) -> None:
    """The lines come from every reading, even when the points are a sample."""
    measured, true, error = _columns(series)
    axes.axhline(0, color=MUTED, linewidth=0.8)
    _level(axes, series.metrics["error"], "Mean", ORANGE, "--")
    if series.has_limits:
        _level(axes, series.metrics["agreement_low"], "Limits of agreement", INK, ":")
        _level(axes, series.metrics["agreement_high"], None, INK, ":")
    other = _reference(series)
    label_axes(axes, f"Mean of measured and {other}", f"Measured − {other}")
    _points(axes, (measured + true) / 2, error)


def _level(
    axes: Axes, figure: Estimate, label: str | None, colour: str, style: str, start: float = 0
) -> None:
    """A line across the chart, on a band that is its interval."""
    name = figure.metric.name
    axes.axhline(start + figure.value, color=colour, linewidth=1.2, linestyle=style, label=label, gid=name)
    if figure.interval:
        low, high = start + figure.interval.low, start + figure.interval.high
        band = axes.axhspan(low, high, color=colour, alpha=0.1, lw=0, zorder=0.5, gid=f"{name}_interval")
        if name == "error":
            band.set_label("Interval")
        if any(each.get_label() == "Tolerance" for each in axes.collections):
            # Two washes would mix into a third colour.
            band.set(fill=False, hatch="//", alpha=0.3)


def _reference(series: Series) -> str:
    return "comparator" if series.options.comparator else "true"


def _columns(series: Series) -> tuple[Array, Array, Array]:
    """The sample's readings, true values and errors."""
    import numpy as np

    measured, true = np.array([list(map(as_float, pair)) for pair in series.readings.sample]).T
    return measured, true, ERROR.formula.value({"measured": measured, "true": true}, arrays())


def _draw(series: Series, axes: Axes, view: View) -> None:
    """Replicates are drawn as read. With differing truths the errors are drawn, so that small ones show."""
    import numpy as np
    from matplotlib.ticker import MaxNLocator

    measured, true, error = _columns(series)
    if series.readings.are_replicates:
        x, y, level = np.arange(1.0, len(true) + 1), measured, true[0]
        span, truths = np.array([0.4, len(true) + 0.6]), true[[0, 0]]
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.set_xlim(*span)
        axes.xaxis.set_visible(series.total > 1)
        label_axes(axes, "Reading", "Measured")
    else:
        x, y, level = true, error, 0
        span = truths = np.linspace(true.min(), true.max(), 101)
        label_axes(axes, f"{_reference(series).capitalize()} value", f"Measured − {_reference(series)}")
    axes.axhline(level, color=INK, linewidth=1.2, label=_reference(series).capitalize())
    if tolerance := series.options.tolerance:
        reach = as_float(tolerance.size) * (abs(truths) if tolerance.relative else np.ones_like(truths))
        axes.fill_between(
            span, level - reach, level + reach, color=WASH, linewidth=0, label="Tolerance", zorder=0
        )
    if any(finding.code == "proportional_bias" for finding in series.findings()):
        fitted = series.metrics["intercept"] + (series.metrics["slope"] - 1) * span
        axes.plot(span, fitted, color=ORANGE, linewidth=1.2, linestyle="--", label="Fitted line", gid="slope")
    elif series.total > 1:
        _level(axes, series.metrics["error"], "Mean", ORANGE, "--", level)
    if len(x) <= _FEW:
        axes.vlines(x, level, y, color=BLUE, linewidth=0.8)
    _points(axes, x, y)


def _points(axes: Axes, x: Array, y: Array) -> None:
    size = next((size for most, size in _MARK_SIZES.items() if len(x) <= most), _SMALLEST_MARK)
    axes.plot(x, y, "o", color=BLUE, markersize=size, mew=0, gid="readings", zorder=1.9)
    axes.margins(y=0.25)
    axes.ticklabel_format(useOffset=False)
    axes.grid(axis="y")
    legend(axes)
