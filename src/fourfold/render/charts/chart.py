"""What a chart is, and the look that all of them share."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from fourfold.metrics.record import Metric
from fourfold.numbers.display import Unit
from fourfold.words import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

INK, MUTED, LINE, PAPER = "#1b2330", "#586273", "#e0e3e4", "#fcfcfa"
BLUE, WASH, ORANGE, GREEN = "#1c5bb8", "#dfebfc", "#b85c00", "#17694a"
IN_THE_DARK = {
    INK: "#e7eaef",
    MUTED: "#a3acba",
    LINE: "#313844",
    PAPER: "#15181d",
    BLUE: "#8ab8ff",
    WASH: "#1e3557",
    ORANGE: "#f2b563",
    GREEN: "#6fd0a4",
}
"""A chart keeps to these colours, so that the page can swap each for its dark counterpart."""

TYPE_SIZE = 9.5

LARGEST = 1e300
"""Past this, the span of an axis overflows."""

_WORD_OR_MARK = re.compile(r"[^\W_]+|.", re.DOTALL)


class View(NamedTuple):
    """What a reader of the page has chosen: the metric to light up, and a log axis."""

    metric: str = ""
    log: bool = False


class Chart(NamedTuple):
    """Making one is cheap, since nothing is drawn until `draw` is called.

    `description` stands in for the picture. `size` is in inches. `follows` names the parts of the page's
    state, "metric" and "axis", that change the drawing.
    """

    name: str
    title: str
    description: str
    draw: Callable[[Axes, View], None]
    size: tuple[float, float] = (3.8, 2.9)
    follows: tuple[str, ...] = ()


def label_axes(axes: Axes, x: str = "", y: str = "") -> None:
    axes.set_xlabel(x, color=MUTED, size=TYPE_SIZE)
    axes.set_ylabel(y, color=MUTED, size=TYPE_SIZE)


def legend(axes: Axes, markerscale: float = 1) -> None:
    """Above the axes, where it can cover nothing."""
    axes.legend(
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=3,
        markerscale=markerscale,
        frameon=False,
        labelcolor=INK,
        fontsize=TYPE_SIZE - 0.5,
        borderpad=0,
        columnspacing=0.9,
        handlelength=1.5,
        handletextpad=0.4,
    )


def distinct_labels(names: Sequence[str], width: int) -> list[str]:
    """The names shortened, no two alike. Those that would be lose the words they share, or get numbers."""
    labels = [shortened(name, width) for name in names]
    for places in _alike(labels):
        for place, part in zip(places, _unshared([names[place] for place in places]), strict=True):
            labels[place] = shortened(part, width)
    for places in _alike(labels):
        for number, place in enumerate(places, 1):
            labels[place] += f" ({number})"
    return labels


def _alike(labels: Sequence[str]) -> list[list[int]]:
    places: dict[str, list[int]] = {}
    for place, label in enumerate(labels):
        places.setdefault(label, []).append(place)
    return [each for each in places.values() if len(each) > 1]


def _unshared(names: Sequence[str]) -> list[str]:
    """Each name without the words that all start and end with."""
    words = [_WORD_OR_MARK.findall(name) for name in names]
    start = _shared_start(words)
    end = _shared_start([each[start:][::-1] for each in words])
    return ["…" * bool(start) + "".join(each[start : len(each) - end]) + "…" * bool(end) for each in words]


def _shared_start(lists: Sequence[Sequence[str]]) -> int:
    return len(list(takewhile(lambda items: len(set(items)) == 1, zip(*lists, strict=False))))


def as_percent(share: float, _: object = None) -> str:
    return f"{'−' if share < 0 else ''}{100 * abs(share):g}%"


def scale(axis: Axis, metric: Metric) -> None:
    if metric.unit is Unit.SHARE:
        axis.set_major_formatter(as_percent)
