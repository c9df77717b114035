"""Which charts a report has. Matplotlib loads only when one is drawn.

Each kind of summary has a module of its name, whose `charts` takes the summary and its report.
"""

from __future__ import annotations

import os
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from fourfold.errors import InputError
from fourfold.render.charts.chart import Chart, View
from fourfold.render.charts.drawing import encoded, sheet, svg
from fourfold.render.saving import save
from fourfold.reports.report import Report
from fourfold.words import joined, quoted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["Chart", "View", "charts_of", "plot", "svg"]

_ENDINGS = (".png", ".svg", ".pdf")


def charts_of(report: Report) -> list[Chart]:
    """The report's charts, the most telling first. There may be none."""
    if report.total == 0:
        return []
    return list(import_module(f"{__name__}.{report.summary.kind}").charts(report.summary, report))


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
