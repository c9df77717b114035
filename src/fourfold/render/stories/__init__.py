"""What each kind of report says, and in what order."""

from fourfold.data.units import nouns_for
from fourfold.render.blocks import Answer, Block
from fourfold.render.kinds import story_module
from fourfold.render.stories import common
from fourfold.render.stories.receipt import row_noun
from fourfold.reports.report import Clusters, Report
from fourfold.words import counted


def document(report: Report) -> list[Block]:
    """The report as blocks: the answer and the verdict first, and the gates last."""
    blocks: list[Block]
    if report.total == 0:
        blocks = [Answer("No row of this group could be scored."), *common.warnings(report)]
    else:
        blocks = story_module(report.summary).story(report.summary, report)
    if report.clusters and isinstance(blocks[0], Answer):
        blocks[0] = Answer(f"{blocks[0].text} {_related(report, report.clusters)}")
    return [*blocks, *common.gates(report)]


def _related(report: Report, clusters: Clusters) -> str:
    rows = counted(int(report.total or 0), row_noun(report))
    return f"That is {rows} from {counted(clusters.count, *nouns_for(clusters.column))}."
