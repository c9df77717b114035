"""The story and the charts of each kind of summary.

Only those that are asked for are loaded, since most need NumPy and typed reports do without it.
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from fourfold.summaries.summary import Summary


class _Kind(NamedTuple):
    """A module in `stories` with a function `story`, and one in `charts` with a function `charts`.

    Each takes the summary and its report.
    """

    story: str
    charts: str


_KINDS = {
    "two_class": _Kind("two_class", "two_class"),
    "many_class": _Kind("many_class", "many_class"),
    "scores": _Kind("scores", "scores"),
    "at_threshold": _Kind("at_threshold", "at_threshold"),
    "graded": _Kind("graded", "graded"),
    "probabilities": _Kind("probabilities", "probabilities"),
    "class_scores": _Kind("class_scores", "class_scores"),
    "leaderboard": _Kind("leaderboard", "leaderboard"),
    "plan": _Kind("plan", "plan"),
    "paired": _Kind("comparison", "comparison"),
    "measurement": _Kind("measurement", "measurement"),
    "solution": _Kind("solution", "deduced"),
    "checked": _Kind("checked", "deduced"),
}


def story_module(summary: Summary) -> ModuleType:
    return import_module(f"fourfold.render.stories.{_KINDS[summary.kind].story}")


def charts_module(summary: Summary) -> ModuleType:
    return import_module(f"fourfold.render.charts.{_KINDS[summary.kind].charts}")
