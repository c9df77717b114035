"""The story of `check`."""

from fourfold.deduce.facts import SYMBOLS, named
from fourfold.metrics.cells import QUANTITIES
from fourfold.numbers.display import amount
from fourfold.render.blocks import Answer, Block, Heading, Hint, Offer, Paragraph, Table
from fourfold.render.stories import common, two_class
from fourfold.reports.checked import Checked
from fourfold.reports.two_class import TwoClassReport
from fourfold.tables.cells import Cells
from fourfold.words import capitalised, counted, joined


def story(report: Checked) -> list[Block]:
    blocks = _possible(report) if report.tables else _impossible(report)
    if report.options.explain:
        rounded = [fact.as_rounded() for fact in report.facts if fact.step]
        rows = [
            [SYMBOLS[fact.name].label, fact.text, *(amount(end, 15) for end in fact.limits)]
            for fact in rounded
        ]
        blocks += [
            Heading("What each figure stands for"),
            Table(["Figure", "Printed", "From", "To"], rows, "lrrr"),
        ]
    return blocks


def _possible(report: Checked) -> list[Block]:
    number = counted(len(report.tables), "table fits", "tables fit")
    blocks: list[Block] = [
        Answer(
            f"These figures can all be true: {'exactly' if report.complete else 'at least'} {number} them."
        ),
        Paragraph("That shows they agree with each other, not that they are right.", "good"),
    ]
    if report.table:
        return [
            *blocks,
            two_class.matrix(report.table),
            *common.figures(report),
            *common.warnings(report),
        ]
    names = [fact.name for fact in report.facts if fact.name not in QUANTITIES][:4]
    rows = []
    for table in report.tables[: None if report.options.all else common.MOST_ROWS]:
        metrics = TwoClassReport(report.options, Cells(*table)).metrics
        rows.append([*map(amount, table), *(metrics[name].shown() for name in names)])
    header = [capitalised(SYMBOLS[name].label) for name in (*Cells._fields, *names)]
    blocks += [
        Table(header, rows, "r" * len(header)),
        *common.left_off(len(rows), len(report.tables), "tables found"),
    ]
    if len({tp + fn for tp, _, fn, _ in report.tables}) > 1:
        blocks.append(Hint([Offer("positives", "to narrow them down, if the class sizes are known", "N")]))
    return blocks


def _impossible(report: Checked) -> list[Block]:
    conflict = [fact for fact in report.facts if fact.name in report.conflict]
    blocks: list[Block] = [
        Answer("No table of whole numbers fits these figures."),
        Paragraph(f"Even allowing for rounding, no table has {named(conflict)}.", "warning"),
    ]
    if report.fits_if_cut_off:
        blocks.append(Paragraph("They do fit if digits were cut off instead of rounded."))
    if report.undefined_zeros:
        names = joined(SYMBOLS[name].label for name in report.undefined_zeros)
        blocks.append(
            Paragraph(
                f"They do fit if the 0 printed for {names} stands for 0/0, which is undefined. "
                "Some software prints it as 0."
            )
        )
    advice = (
        "A misprint, cases left out, or an average over several runs can each do this. "
        "The authors' counts would settle it."
    )
    return [*blocks, Paragraph(advice, "aside")]
