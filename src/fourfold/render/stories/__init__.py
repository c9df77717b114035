"""What each kind of report says, and in what order."""

from importlib import import_module

from fourfold.render.blocks import Block
from fourfold.render.stories import common
from fourfold.reports.base import Report

# Only the story that is told is loaded, since most of them need NumPy and typed reports do without it.
_STORIES = {
    "TwoClassReport": "two_class",
    "RatesReport": "two_class",
    "MeasurementReport": "measurement",
    "Solution": "solution",
    "Checked": "checked",
    "Comparison": "comparison",
}


def document(report: Report) -> list[Block]:
    """The report as blocks: the answer and the verdict first, and the gates last."""
    teller = import_module(f"{__name__}.{_STORIES.get(type(report).__name__, 'rows')}")
    return [*teller.story(report), *common.gates(report)]
