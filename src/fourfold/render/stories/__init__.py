"""What each kind of report says, and in what order."""

from fourfold.render.blocks import Block
from fourfold.render.stories import common, facts, measurement, two_class
from fourfold.reports.base import Report
from fourfold.reports.checked import Checked
from fourfold.reports.measurement import MeasurementReport
from fourfold.reports.solution import Solution
from fourfold.reports.two_class import TwoClassReport


def document(report: Report) -> list[Block]:
    """The report as blocks: the answer and the verdict first, and the gates last."""
    match report:
        case TwoClassReport() if report.left_out is None:
            blocks = two_class.story(report)
        case MeasurementReport():
            blocks = measurement.story(report)
        case Solution():
            blocks = facts.solution_story(report)
        case Checked():
            blocks = facts.check_story(report)
        case _:
            # These need NumPy, which typed reports do without.
            from fourfold.render.stories import comparison, rows
            from fourfold.reports.comparison import Comparison

            blocks = comparison.story(report) if isinstance(report, Comparison) else rows.story(report)
    return [*blocks, *common.gates(report)]
