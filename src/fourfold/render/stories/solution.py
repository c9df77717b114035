"""The story of `solve`."""

from fourfold.deduce.facts import SYMBOLS, named
from fourfold.render.blocks import Answer, Block, Figures, Matrix, Paragraph, Workings
from fourfold.render.stories import common, two_class
from fourfold.reports.solution import Solution
from fourfold.words import capitalised, counted, joined


def story(report: Solution) -> list[Block]:
    if report.status == "impossible":
        return [
            Answer("These facts cannot all be true."),
            Paragraph(
                f"No table has {named(report.facts, report.conflict)}, since no cell can be negative. "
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
    # A question that gives rates most often goes on to give these.
    likeliest = sorted(options, key=lambda name: name not in ("prevalence", "total"))
    blocks: list[Block] = [
        Answer(f"{capitalised(joined(results))}." if results else "No further metric follows yet."),
        Paragraph(
            f"The facts do not fix the whole table. "
            f"{counted(more, 'more independent fact')} would settle it, "
            f"such as {joined([SYMBOLS[name].label for name in likeliest[:5]], 'or')}."
        ),
        *steps,
        Matrix(report.known, report.names, report.options.layout),
    ]
    return (
        [*blocks, Figures(found, report.options.confidence), *common.working(report, news, has_all=True)]
        if found
        else blocks
    )
