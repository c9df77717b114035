"""Which charts a report has. Matplotlib loads only when one is drawn."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from fourfold.errors import InputError
from fourfold.render.charts import measurement, two_class
from fourfold.render.charts.chart import Chart, View
from fourfold.render.charts.drawing import encoded, sheet, svg
from fourfold.render.saving import save
from fourfold.reports.base import Report
from fourfold.reports.checked import Checked
from fourfold.reports.measurement import MeasurementReport
from fourfold.reports.solution import Solution
from fourfold.reports.two_class import TwoClassReport
from fourfold.words import joined, quoted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["Chart", "View", "charts_of", "plot", "svg"]

_ENDINGS = (".png", ".svg", ".pdf")


def charts_of(report: Report | None) -> list[Chart]:
    """The report's charts, the most telling first. There may be none."""
    match report:
        case None:
            return []
        case TwoClassReport() if report.left_out is None:
            return list(two_class.charts(report))
        case MeasurementReport():
            return list(measurement.charts(report))
        case Solution() | Checked():
            return charts_of(report.table)
    from fourfold.render.charts import rows  # It needs NumPy, which typed reports do without.

    return list(rows.charts(report))


def plot(report: Report, path: str | os.PathLike[str] | None = None) -> Figure:
    """All the report's charts in one figure, which is saved if there is a `path`."""
    ending = "" if path is None else Path(path).suffix.lower()
    if path is not None and ending not in _ENDINGS:
        raise InputError(
            f"`--plot`: {quoted(path)} does not say which format to use. End it in {joined(_ENDINGS, 'or')}.",
            "plot",
        )
    figure = sheet(charts_of(report))
    # Without pyplot, a notebook has no way of its own to show a figure.
    figure._repr_png_ = partial(encoded, figure, "png")  # type: ignore[attr-defined]
    if path is not None:
        save(path, encoded(figure, ending[1:]), "plot")
    return figure
