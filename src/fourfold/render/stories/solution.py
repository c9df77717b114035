"""The story of `solve`."""

from fourfold.deduce.deduction import Deduction
from fourfold.deduce.facts import SYMBOLS, named
from fourfold.numbers.display import amount, percent
from fourfold.render.blocks import Answer, Block, Figures, Matrix, Paragraph, Workings
from fourfold.render.stories import common, two_class
from fourfold.reports.report import Report
from fourfold.summaries.solution import Solved
from fourfold.words import capitalised, counted, is_or_are, joined


def story(solved: Solved, report: Report) -> list[Block]:
    steps: list[Block] = [Workings(solved.steps, inline=True)] if solved.steps else []
    if solved.reason:
        return [
            Answer("These facts cannot all be true."),
            Paragraph(f"{solved.reason.message} Check each against its source.", "warning"),
            *steps,
        ]
    deduction = solved.deduction
    assert deduction is not None
    if deduction.rounded:
        steps.insert(0, _rounding(deduction, solved.status))
    if not solved.table:
        return _partial(solved, deduction, steps)
    if solved.status == "partial":
        steps.append(
            Paragraph(
                "The facts fix the shares but not the counts, so this shows 1,000 cases. "
                "The total, or any other count, would settle it."
            )
        )
    return two_class.story(solved.table, report, before=steps)


def _rounding(deduction: Deduction, status: str) -> Paragraph:
    """Which rates were taken as rounded, what they stand for, and how far that settles the table."""
    rates = [fact for fact in deduction.facts if fact.name in deduction.rounded]
    fault = "fit no table of whole cases" if deduction.in_whole_cases else "cannot all hold"
    verb = is_or_are(len(rates))
    sentences = [f"Taken as exact, the facts {fault}, so {named(rates)} {verb} taken as rounded."]
    meanings = []
    for rate in rates:
        if (value := deduction.rounded[rate.name]) is not None:
            # Two more decimals than were typed, since a percentage has two fewer than its proportion.
            decimals = len(str(rate.step.denominator)) - 1
            meanings.append(f"{rate.text} stands for {percent(value, decimals)}")
    if meanings:
        sentences.append(f"Here {joined(meanings)}.")
    if deduction.is_approximate:
        sentences.append("Other values round the same way, so the figures are approximate.")
    elif deduction.in_whole_cases and status == "solved":
        sentences.append("Just this table then fits.")
    elif deduction.in_whole_cases and (cells := deduction.open_cells()):
        spans = [
            f"{SYMBOLS[name].label} from {amount(low)} to {amount(high)}"
            for name, (low, high) in cells.items()
        ]
        sentences.append(f"That leaves {joined(spans)}.")
    return Paragraph(" ".join(sentences))


def _partial(solved: Solved, deduction: Deduction, steps: list[Block]) -> list[Block]:
    found = [solved.metrics[name] for name in solved.catalogue if name in solved.known]
    given = {fact.name for fact in solved.facts}
    news = [each for each in found if each.metric.name not in given and not each.undefined]
    results = [f"{each.metric.label} is {each.shown(trim=True)}" for each in news[:3]]
    # A question that gives rates most often goes on to give the total.
    likeliest = sorted(deduction.needs.counts, key=lambda name: name != "total")
    blocks: list[Block] = [
        Answer(f"{capitalised(joined(results))}." if results else "No further metric follows yet."),
        Paragraph(
            f"The facts do not fix the whole table. "
            f"{counted(deduction.needs.facts, 'more independent fact')} would settle it, "
            f"such as {joined([SYMBOLS[name].label for name in likeliest[:5]], 'or')}."
        ),
        *steps,
        Matrix(solved.known, solved.names, solved.options.layout),
    ]
    if found:
        blocks += [Figures(found, solved.options.confidence), *common.working(solved, news, has_all=True)]
    return blocks
