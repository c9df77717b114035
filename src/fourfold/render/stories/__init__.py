"""What each kind of report says, and in what order."""

from fourfold.render.blocks import Answer, Block
from fourfold.render.kinds import story_module
from fourfold.render.stories import common
from fourfold.reports.report import Report


def document(report: Report) -> list[Block]:
    """The report as blocks: the answer and the verdict first, and the gates last."""
    blocks: list[Block]
    if report.total == 0:
        blocks = [Answer("No row of this group could be scored."), *common.warnings(report)]
    else:
        blocks = story_module(report.summary).story(report.summary, report)
    return [*blocks, *common.gates(report)]
