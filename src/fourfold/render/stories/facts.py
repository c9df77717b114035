"""The stories of `solve` and `check`."""

from collections.abc import Sequence

from fourfold.metrics.cells import QUANTITIES
from fourfold.numbers.display import amount
from fourfold.render.blocks import Answer, Block, Figures, Heading, Matrix, Paragraph, Table, Workings
from fourfold.render.stories import common, two_class
from fourfold.reports.checked import Checked
from fourfold.reports.solution import Solution
from fourfold.reports.two_class import TwoClassReport
from fourfold.tables.cells import Cells
from fourfold.tables.facts import SYMBOLS, Fact
from fourfold.words import capitalised, counted, joined


def solution_story(report: Solution) -> list[Block]:
    if report.status == "impossible":
        return [
            Answer("These facts cannot all be true."),
            Paragraph(
                f"No table has {_named(report.facts, report.conflict)}, since no cell can be negative. "
                "Check each against its source.",
                "warning",
            ),
        ]
    steps: list[Block] = [Workings(report.steps, inline=True)] if report.steps else []
    if report.rounded_table:
        note = "Taken as exact, the rates fit no whole table. Taken as rounded, they fit just this one."
        steps.insert(0, Paragraph(note))
    if report.table:
        if report.status == "partial":
            steps.append(
                Paragraph(
                    "The facts fix the shares but not the counts, so this shows 1,000 cases. "
                    "The total, or any other count, would settle it."
                )
            )
        return two_class.story(report.table, report, before=steps)
    found = [report.metrics[name] for name in report.catalogue if name in report.known]
    given = {fact.name for fact in report.facts}
    news = [each for each in found if each.metric.name not in given and not each.undefined]
    results = [f"{each.metric.label} is {each.shown(trim=True)}" for each in news[:3]]
    more, options = report.wanted
    blocks: list[Block] = [
        Answer(f"{capitalised(joined(results))}." if results else "No further metric follows yet."),
        Paragraph(
            f"The facts do not fix the whole table. "
            f"{counted(more, 'more independent fact')} would settle it, "
            f"such as {joined([SYMBOLS[name].label for name in options[:5]], 'or')}."
        ),
        *steps,
        Matrix(report.known, report.names, report.options.layout),
    ]
    return (
        [*blocks, Figures(found, report.options.confidence), *common.working(report, news)]
        if found
        else blocks
    )


def check_story(report: Checked) -> list[Block]:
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
            *common.warnings(report.table),
        ]
    names = [fact.name for fact in report.facts if fact.name not in QUANTITIES][:4]
    rows = []
    for table in report.tables[: None if report.options.all else common.MOST_ROWS]:
        metrics = TwoClassReport(report.options, Cells(*table)).metrics
        rows.append([*map(amount, table), *(metrics[name].shown() for name in names)])
    header = [capitalised(SYMBOLS[name].label) for name in (*Cells._fields, *names)]
    return [
        *blocks,
        Table(header, rows, "r" * len(header)),
        *common.left_off(len(rows), len(report.tables), "tables found"),
    ]


def _impossible(report: Checked) -> list[Block]:
    blocks: list[Block] = [
        Answer("No table of whole numbers fits these figures."),
        Paragraph(
            f"Even allowing for rounding, no table has {_named(report.facts, report.conflict)}.", "warning"
        ),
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


def _named(facts: Sequence[Fact], names: Sequence[str]) -> str:
    return joined(f"{SYMBOLS[fact.name].label} {fact.text}" for fact in facts if fact.name in names)
