"""The story of `check`."""

from fourfold.deduce.facts import SYMBOLS, named
from fourfold.inference.designs import Design
from fourfold.metrics.cells import QUANTITIES
from fourfold.numbers.display import amount
from fourfold.render.blocks import Answer, Block, Heading, Hint, Offer, Paragraph, Table
from fourfold.render.stories import common, two_class
from fourfold.reports.report import Report
from fourfold.summaries.checked import Fitting
from fourfold.summaries.two_class import TwoClass
from fourfold.tables.cells import Cells
from fourfold.words import capitalised, counted, joined


def story(fitting: Fitting, report: Report) -> list[Block]:
    blocks = _possible(fitting, report) if fitting.tables else _impossible(fitting)
    if fitting.options.explain:
        rounded = [fact.as_rounded() for fact in fitting.facts if fact.step]
        rows = [
            [SYMBOLS[fact.name].label, fact.text, *(amount(end, 15) for end in fact.limits)]
            for fact in rounded
        ]
        blocks += [
            Heading("What each figure stands for"),
            Table(["Figure", "Printed", "From", "To"], rows, "lrrr"),
        ]
    return blocks


def _possible(fitting: Fitting, report: Report) -> list[Block]:
    number = counted(len(fitting.tables), "table fits", "tables fit")
    blocks: list[Block] = [
        Answer(
            f"These figures can all be true: {'exactly' if fitting.complete else 'at least'} {number} them."
        ),
        Paragraph("That shows they agree with each other, not that they are right.", "good"),
    ]
    if fitting.table:
        return [
            *blocks,
            two_class.matrix(fitting.table.counts, fitting.names, fitting.options),
            *common.figures(fitting),
            *common.warnings(report),
        ]
    names = [fact.name for fact in fitting.facts if fact.name not in QUANTITIES][:4]
    rows = []
    for table in fitting.tables[: None if fitting.options.all else common.MOST_ROWS]:
        metrics = TwoClass(fitting.options, Design(Cells(*table))).metrics
        rows.append([*map(amount, table), *(metrics[name].shown() for name in names)])
    header = [capitalised(SYMBOLS[name].label) for name in (*Cells._fields, *names)]
    blocks += [
        Table(header, rows, "r" * len(header)),
        *common.left_off(len(rows), len(fitting.tables), "tables found"),
    ]
    if len({tp + fn for tp, _, fn, _ in fitting.tables}) > 1:
        blocks.append(Hint([Offer("positives", "to narrow them down, if the class sizes are known", "N")]))
    return blocks


def _impossible(fitting: Fitting) -> list[Block]:
    conflict = [fact for fact in fitting.facts if fact.name in fitting.conflict]
    blocks: list[Block] = [
        Answer("No table of whole numbers fits these figures."),
        Paragraph(f"Even allowing for rounding, no table has {named(conflict)}.", "warning"),
    ]
    if fitting.fits_if_cut_off:
        blocks.append(Paragraph("They do fit if digits were cut off instead of rounded."))
    if fitting.undefined_zeros:
        names = joined(SYMBOLS[name].label for name in fitting.undefined_zeros)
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
