"""The charts of a report's groups."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import nan
from typing import TYPE_CHECKING

from fourfold.render.charts.chart import (
    BLUE,
    GREEN,
    ORANGE,
    Chart,
    View,
    distinct_labels,
    label_axes,
    legend,
    scale,
)
from fourfold.render.charts.intervals import draw_rows, mark_difference
from fourfold.reports.report import Report
from fourfold.words import capitalised, counted, quoted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LEADS = ("accuracy", "auc", "difference")
_BESIDE = {"baseline_accuracy": ("Baseline", "|", ORANGE), "balanced_accuracy": ("Balanced", "x", GREEN)}
_MOST_NAMED = 15
_MOST_DRAWN = 1000


def charts(report: Report) -> Iterator[Chart]:
    """A few groups are all named. Of many, the lowest are named and the rest are drawn in order."""
    if not report.groups:
        return
    lead = next(name for name in _LEADS if name in report.summary.catalogue)
    estimates = {name: group.metrics[lead] for name, group in report.groups.items()}
    names = [name for name, each in estimates.items() if not each.undefined]
    if not names:
        return
    ranked = sorted(names, key=lambda name: estimates[name].value)
    metric, low, high = report.summary.catalogue[lead], ranked[0], ranked[-1]
    description = (
        f"Over {counted(len(names), 'group')}, {metric.label} runs from {estimates[low]} in {quoted(low)} "
        f"to {estimates[high]} in {quoted(high)}."
    )
    title = f"{capitalised(metric.label)} by group"
    if len(names) > _MOST_NAMED:
        places = _spread(len(ranked))
        sample = f" ({len(places):,} of {len(ranked):,})" if len(places) < len(ranked) else ""
        drawn = {place + 1: report.groups[ranked[place]] for place in places}
        yield Chart("all-groups", title + sample, description, partial(_ranked, drawn, lead))
        names, title = ranked[:_MOST_NAMED], f"The lowest {_MOST_NAMED} of {len(ranked):,} groups"
    size = (3.8, max(1.9, 1 + 0.22 * len(names)))
    yield Chart("groups", title, description, partial(_named, report, names, lead), size)


def _spread(groups: int) -> list[int]:
    """The places of the groups that are drawn, from the first to the last."""
    drawn = min(groups, _MOST_DRAWN)
    return [round(place * (groups - 1) / (drawn - 1)) for place in range(drawn)]


def _is_headline(metric: str, report: Report) -> bool:
    catalogue = report.summary.catalogue
    return metric in catalogue and catalogue[metric].headline


def _named(report: Report, names: Sequence[str], lead: str, axes: Axes, view: View) -> None:
    groups = [report.groups[name] for name in names]
    draw_rows(axes, distinct_labels(names, 14), [group.metrics[lead] for group in groups])
    axes.plot([], [], "o-", color=BLUE, markersize=5, label=capitalised(report.summary.catalogue[lead].label))
    for name, (label, shape, colour) in _BESIDE.items():
        if _is_headline(name, report):
            values = [group.metrics[name].value for group in groups]
            size = 11 if shape == "|" else 5
            axes.plot(values, range(len(names)), shape, color=colour, ms=size, mew=1.6, label=label, gid=name)
    axes.locator_params(axis="x", nbins=5)
    scale(axes.xaxis, report.summary.catalogue[lead])
    if lead == "difference":
        mark_difference(axes, report.summary.catalogue[lead].unit)
    else:
        legend(axes)


def _ranked(groups: dict[int, Report], lead: str, axes: Axes, view: View) -> None:
    estimates, ranks = [group.metrics[lead] for group in groups.values()], list(groups)
    metric = estimates[0].metric
    low = [nan if each.low is None else each.low for each in estimates]
    high = [nan if each.high is None else each.high for each in estimates]
    axes.fill_between(ranks, low, high, step="mid", color=BLUE, alpha=0.2, linewidth=0)
    label = "A − B" if lead == "difference" else capitalised(metric.label)
    axes.plot(ranks, [each.value for each in estimates], color=BLUE, label=label, gid=lead, zorder=3)
    for name, (label, shape, colour) in _BESIDE.items():
        if _is_headline(name, groups[1]):
            values = [group.metrics[name].value for group in groups.values()]
            size = 4 if len(ranks) <= 100 else 2
            axes.plot(ranks, values, shape, color=colour, ms=size, mew=size / 4, label=label, gid=name)
    scale(axes.yaxis, metric)
    axes.locator_params(axis="x", integer=True, nbins=5)
    axes.grid(axis="y")
    label_axes(axes, "Groups, lowest first" + (" (intervals shaded)" if estimates[0].interval else ""))
    legend(axes, markerscale=1.5 if len(ranks) <= 100 else 3)
