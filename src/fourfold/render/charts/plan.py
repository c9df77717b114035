"""The chart of a plan: what more or fewer cases would give."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from fourfold.inference.planning import margin_of
from fourfold.numbers.display import percent
from fourfold.render.charts.chart import (
    BLUE,
    MUTED,
    ORANGE,
    PAPER,
    Chart,
    View,
    as_percent,
    label_axes,
    legend,
)
from fourfold.reports.report import Report
from fourfold.summaries.plans import MarginPlan, Planned, PowerPlan
from fourfold.words import capitalised, counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_POINTS = 60
_LOOKS_SMOOTH = 2000
"""With more disagreements than this, the eye cannot tell the approximate power from the exact."""


def charts(plan: MarginPlan | PowerPlan, report: Report) -> Iterator[Chart]:
    cases = counted(plan.cases, "case")
    if isinstance(plan, MarginPlan):
        description = f"The margin is {percent(plan.margin)} with {cases}, and narrows ever more slowly."
        yield Chart("margin", "Margin with more or fewer cases", description, partial(_margins, plan))
    else:
        description = f"The power is {percent(plan.power)} with {cases}, and rises towards 100%."
        yield Chart("power", "Power with more or fewer cases", description, partial(_power, plan))


def _margins(plan: MarginPlan, axes: Axes, view: View) -> None:
    for (name, goal), colour, dashes in zip(plan.goals.items(), (BLUE, ORANGE), ("-", "--"), strict=False):
        cases_in_each = float(goal.share or goal.cases / plan.cases)
        totals = _totals(plan)
        margins = [margin_of(goal.rate, total * cases_in_each, plan.z) for total in totals]
        axes.plot(totals, margins, dashes, color=colour, linewidth=1.8, label=capitalised(name))
    axes.set_ylim(bottom=0)
    _mark(plan, plan.margin, "Margin (±)", axes)
    if len(plan.goals) > 1:
        legend(axes)


def _power(plan: PowerPlan, axes: Axes, view: View) -> None:
    test, totals = plan.test, _totals(plan)
    power = test.approximate if plan.cases * test.disagreement > _LOOKS_SMOOTH else test.summed
    axes.plot(totals, [power(total) for total in totals], color=BLUE, linewidth=1.8)
    axes.set_ylim(-0.04, 1.04)
    _mark(plan, plan.power, "Power", axes)


def _totals(plan: Planned) -> list[int]:
    """From a tenth of the plan's total to twice it."""
    return sorted({max(2 * plan.cases * step // _POINTS, 1) for step in range(3, _POINTS + 1)})


def _mark(plan: Planned, figure: float, label: str, axes: Axes) -> None:
    from matplotlib.ticker import MaxNLocator

    axes.axvline(plan.cases, color=MUTED, linewidth=0.8)
    axes.plot(plan.cases, figure, "o", color=MUTED, markeredgecolor=PAPER, zorder=3)
    axes.set_xlim(left=0)
    axes.xaxis.set_major_locator(MaxNLocator(4 if plan.cases < 10**6 else 2, integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(as_percent)
    axes.grid(axis="y")
    label_axes(axes, f"Cases (marked: {plan.cases:,})", label)
