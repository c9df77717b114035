"""What each kind of report says, and in what order.

Each kind of summary has a module of its name, whose `story` takes the summary and its report.
It is loaded only when needed, since most need NumPy and typed reports do without it.
"""

from importlib import import_module

from fourfold.render.blocks import Answer, Block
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
        blocks = import_module(f"{__name__}.{report.summary.kind}").story(report.summary, report)
    if report.clusters and isinstance(blocks[0], Answer):
        blocks[0] = Answer(f"{blocks[0].text} {_related(report, report.clusters)}")
    return [*blocks, *common.gates(report)]


def _related(report: Report, clusters: Clusters) -> str:
    from fourfold.data.units import nouns_for

    rows = counted(int(report.total or 0), row_noun(report))
    return f"That is {rows} from {counted(clusters.count, *nouns_for(clusters.column))}."
