"""Putting charts on Matplotlib figures, and those into bytes."""

from __future__ import annotations

import re
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from math import ceil
from textwrap import fill
from typing import TYPE_CHECKING

from fourfold.render.charts.chart import IN_THE_DARK, INK, LINE, MUTED, TYPE_SIZE, Chart, View

if TYPE_CHECKING:
    from matplotlib.figure import Figure, FigureBase

# Matplotlib is not thread-safe: its own lock covers Figure.draw, but not layout, fonts or settings.
_LOCK = threading.RLock()
_PAGE_SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "fourfold"}
_COLUMNS = 3
_PLAIN = View()
_STYLE = re.compile(r'(<\w[^<>]*? style=")([^"]*)')
_COLOUR = re.compile("|".join(IN_THE_DARK))
_PAGE_STYLE = (
    "<style>:root{color-scheme:light dark}text{font-family:Inter,system-ui,sans-serif!important}</style>"
)


def sheet(charts: Sequence[Chart]) -> Figure:
    """The charts side by side, each under its title."""
    from matplotlib.figure import Figure

    with _own_settings():
        if not charts:
            figure = Figure((4, 1))
            figure.text(0.5, 0.5, "This report has nothing to draw.", ha="center", va="center", color=MUTED)
            return figure
        columns, rows = min(len(charts), _COLUMNS), ceil(len(charts) / _COLUMNS)
        width, height = (max(side) + 0.4 for side in zip(*(chart.size for chart in charts), strict=True))
        figure = Figure((columns * width, rows * height), layout="constrained")
        grid = figure.add_gridspec(rows, columns, wspace=0.06, hspace=0.06)
        for place, chart in enumerate(charts):
            panel = figure.add_subfigure(grid[place])
            panel.suptitle(fill(chart.title, 42), color=INK, size=TYPE_SIZE + 1, weight="bold")
            _draw(chart, panel, _PLAIN)
        return figure


def encoded(figure: Figure, format: str) -> bytes:
    with _own_settings(), BytesIO() as file:
        figure.savefig(file, format=format, dpi=200)
        return file.getvalue()


def svg(chart: Chart, view: View = _PLAIN) -> bytes:
    """One chart without its title, in the type and the light or dark colours of the page that shows it."""
    from matplotlib.figure import Figure

    with _own_settings(_PAGE_SETTINGS), warnings.catch_warnings(), BytesIO() as file:
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser sets the text, in its own fonts.
        figure = Figure(chart.size, layout="constrained")
        _draw(chart, figure, view)
        figure.savefig(
            file,
            format="svg",
            transparent=True,
            metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")),
        )
        drawing = file.getvalue().decode()
    drawing = _STYLE.sub(lambda found: found[1] + _COLOUR.sub(_either_way, found[2]), drawing)
    return drawing.replace("</svg>", f"{_PAGE_STYLE}</svg>").encode()


@contextmanager
def _own_settings(*changes: dict[str, str]) -> Iterator[None]:
    """Matplotlib to ourselves, with its defaults in place of the user's settings until we have done."""
    from matplotlib import style

    with _LOCK, style.context(["default", *changes]):
        yield


def _either_way(colour: re.Match[str]) -> str:
    return f"light-dark({colour[0]},{IN_THE_DARK[colour[0]]})"


def _draw(chart: Chart, panel: FigureBase, view: View) -> None:
    from matplotlib.text import Text

    axes = panel.add_subplot()
    axes.spines[:].set_visible(False)
    axes.tick_params(which="both", length=0, labelsize=TYPE_SIZE, labelcolor=MUTED, grid_color=LINE)
    axes.set_axisbelow(True)
    chart.draw(axes, view)
    for text in panel.findobj(Text):
        text.set_parse_math(False)  # A class may be called "$5 to $10".
