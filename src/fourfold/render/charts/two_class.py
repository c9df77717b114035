"""The charts of a two-class table."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import ceil, floor, log10
from typing import TYPE_CHECKING

from fourfold.formula.arithmetic import arrays
from fourfold.metrics.two_class import AT_PREVALENCE
from fourfold.numbers.display import amount, percent
from fourfold.render.charts import groups, intervals
from fourfold.render.charts.chart import (
    BLUE,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    TYPE_SIZE,
    WASH,
    Chart,
    View,
    as_percent,
    label_axes,
    legend,
)
from fourfold.reports.report import Report
from fourfold.summaries.two_class import TwoClass
from fourfold.words import capitalised, joined

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_RATES = ("sensitivity", "specificity")
_MOST_MARKS = 1000
# Actual positives come first. Errors are crosses, so that they stand out without colour.
_MARKS = {"tp": ("o", BLUE), "fn": ("X", ORANGE), "fp": ("X", ORANGE), "tn": ("o", MUTED)}
_CURVES = ((INK, "-"), (BLUE, "--"), (GREEN, ":"))


def charts(table: TwoClass, report: Report) -> Iterator[Chart]:
    if not table.counts.total:
        return
    cells = joined(_group(table, cell) for cell in _MARKS)
    description = f"The cases in four groups: {cells}."
    yield Chart("cases", _marks_title(table), description, partial(_cases, table), follows=("metric",))
    has_rates = not any(table.metrics[name].undefined for name in _RATES)
    if has_rates and not table.options.comparator:
        prevalence = table.metrics["prevalence"].shown(trim=True)
        figures = [table.metrics[name] for name in AT_PREVALENCE]
        here = joined(f"{each.metric.label} is {each.shown(trim=True)}" for each in figures)
        yield Chart(
            "prevalence",
            "The same test at other prevalences",
            f"Curves against prevalence. At this one, {prevalence}, {here}.",
            partial(_prevalence, table),
            follows=("metric", "axis"),
        )
    yield from intervals.charts(table)
    yield from groups.charts(report)


def _marks_title(table: TwoClass) -> str:
    per_mark = _per_mark(table)
    if table.design.squares:
        return f"One mark for about every {amount(per_mark)} in weight"
    if per_mark != 1:
        return f"One mark for about every {amount(per_mark)} cases"
    if any(cell % 1 for cell in table.counts):
        return "About one mark for each case"
    return "One mark for each case"


def _group(table: TwoClass, cell: str) -> str:
    return f"{table.wording.cells[cell]} ({cell.upper()}) {amount(getattr(table.counts, cell))}"


def _per_mark(table: TwoClass) -> float:
    """How many cases a mark stands for: 1, 2 or 5 times a power of ten. Weights may sum to less than 1."""
    total = float(table.counts.total)
    if 1 <= total <= _MOST_MARKS:
        return 1
    power = 10.0 ** floor(log10(total / _MOST_MARKS))
    return next(power * step for step in (1, 2, 5, 10) if total / (power * step) <= _MOST_MARKS)


def _cases(table: TwoClass, axes: Axes, view: View) -> None:
    from matplotlib.patches import Rectangle

    counts, per_mark = table.counts._asdict(), _per_mark(table)
    # A group with any case in it keeps a mark, since the rare groups are the point of the picture.
    marks = {cell: max(round(counts[cell] / per_mark), 1) if counts[cell] else 0 for cell in _MARKS}
    across = next((width for most, width in ((100, 25), (400, 40)) if sum(marks.values()) <= most), 60)
    heading, gap = across / 17, across / 55
    picked = table.catalogue.get(view.metric)
    top, bottom = picked.parts if picked else ((), ())
    y = 0.0
    for cell, (shape, colour) in _MARKS.items():
        height = heading + ceil(marks[cell] / across) + gap / 2
        roles = [role for role, cells in (("numerator", top), ("denominator", bottom)) if cell in cells]
        axes.text(0, y + heading / 2, _group(table, cell), va="center", color=INK, size=TYPE_SIZE - 1)
        axes.plot(
            [place % across + 0.5 for place in range(marks[cell])],
            [y + heading + place // across + 0.5 for place in range(marks[cell])],
            shape,
            color=colour,
            markersize=(195 if shape == "o" else 225) / across,
            markeredgewidth=0,
            alpha=0.3 if top and not roles else 1,
            gid=cell,
        )
        if roles:
            axes.text(
                across,
                y + heading / 2,
                ", ".join(roles),
                ha="right",
                va="center",
                color=BLUE,
                size=TYPE_SIZE - 2,
            )
            fill = WASH if cell in top else "none"
            ring = BLUE if cell in bottom else "none"
            axes.add_patch(Rectangle((-gap, y), across + 2 * gap, height, facecolor=fill, edgecolor=ring))
        y += height + gap
    axes.set(xlim=(-1.5 * gap, across + 1.5 * gap), ylim=(max(y, 0.72 * across), -gap))
    axes.set_axis_off()


def _prevalence(table: TwoClass, axes: Axes, view: View) -> None:
    import numpy as np

    here = table.metrics["prevalence"].value
    rates = {name: table.metrics[name].value for name in _RATES}
    least = min(-3, floor(log10(here))) if here else -3
    # Precision and NPV turn sharply near the ends, so the points crowd there.
    near_zero = np.logspace(least, 0, 120)
    grid = np.unique(np.concatenate([near_zero, 1 - near_zero, np.linspace(0, 1, 101), [here]]))
    if view.log:
        grid = grid[grid >= near_zero[0]]
        axes.set_xscale("log")
        axes.set_xticks(10.0 ** np.arange(0, least - 1, -ceil(-least / 4)))
        axes.minorticks_off()
    for name, (colour, dashes) in zip(AT_PREVALENCE, _CURVES, strict=True):
        metric = table.catalogue[name]
        curve = metric.also[0].value({**rates, "prevalence": grid}, arrays())
        alpha = 0.3 if view.metric in AT_PREVALENCE and view.metric != name else 1
        label = capitalised(metric.label)
        axes.plot(grid, curve, dashes, color=colour, linewidth=1.8, alpha=alpha, label=label, gid=name)
        axes.plot(
            here, table.metrics[name].value, "o", color=colour, markeredgecolor=PAPER, alpha=alpha, zorder=3
        )
    axes.axvline(here, color=MUTED, linewidth=0.8)
    axes.set_ylim(-0.04, 1.04)
    axes.xaxis.set_major_formatter(as_percent)
    axes.yaxis.set_major_formatter(as_percent)
    axes.grid(axis="y")
    label_axes(axes, f"Prevalence (marked: {percent(table.metrics['prevalence'].exact)})")
    legend(axes)
