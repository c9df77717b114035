"""The story of a two-class table."""

from collections.abc import Iterator, Sequence

from fourfold.findings.two_class import shortcoming
from fourfold.formula.arithmetic import EXACT
from fourfold.metrics.cells import QUANTITIES
from fourfold.numbers.display import amount, percent
from fourfold.numbers.exact import Amount
from fourfold.render.blocks import Answer, Block, Figures, Heading, Matrix, Paragraph
from fourfold.render.stories import common
from fourfold.reports.base import Report
from fourfold.reports.two_class import TwoClassReport
from fourfold.words import capitalised, class_name


def story(
    table: TwoClassReport,
    whole: Report | None = None,
    before: Sequence[Block] = (),
    after: Sequence[Block] = (),
) -> list[Block]:
    """`whole` is the report around the table. Its own blocks go `before` the matrix and `after` figures."""
    report = whole or table
    lead, *others = common.warnings(report) or [
        common.fair_summary(table, table.commonest, shortcoming(table.class_counts, table.voice))
    ]
    blocks = [_answer(table), lead, *before, matrix(table), _errors(table), *common.figures(report)]
    if table.options.prevalence is not None:
        blocks += [
            Heading(f"At a prevalence of {percent(table.options.prevalence)}"),
            Figures(list(table.at_prevalence.values()), table.options.confidence),
        ]
    return [
        *blocks,
        *after,
        *others,
        *common.working(report, [*common.chosen(report), *table.at_prevalence.values()]),
    ]


def matrix(report: TwoClassReport) -> Matrix:
    known = {name: symbol.value(report.values, EXACT) for name, symbol in QUANTITIES.items()}
    return Matrix(known, report.names, report.options.layout, report.wording)


def _answer(report: TwoClassReport) -> Answer:
    counts, accuracy = report.counts, report.accuracy
    headline = f"{capitalised(accuracy.metric.label)} is {accuracy.shown(trim=True)}"
    share = f"{amount(counts.correct)} of {amount(counts.total)}"
    if report.weighted:
        rest = f" by weight, over {amount(report.cases.total)} rows"
    elif report.options.comparator:
        rest = f": the two tests agree on {share} cases"
    elif not report.sampled:
        rest = f": expect {share} predictions to be correct"
    else:
        rest = f": {common.correct_of(counts.correct, counts.total)}"
    return Answer(f"{headline}{rest}{common.left_out(report)}.")


def _errors(report: TwoClassReport) -> Paragraph:
    return Paragraph(" ".join(_error_sentences(report)))


def _error_sentences(report: TwoClassReport) -> Iterator[str]:
    counts, wording, costs = report.counts, report.wording, report.options.costs
    yes = class_name(report.names[0])
    split = f"{amount(counts.correct)} {wording.right} and {amount(counts.wrong)} {wording.wrong}"
    if report.options.comparator:
        yield f"{split}: {amount(counts.fn)} {yes} by the comparator alone,"
        yield f"and {amount(counts.fp)} by the test alone."
        yield "The comparator is not a reference standard,"
        yield "so these figures show agreement, not which test is right."
    else:
        misses, alarms = _of(counts.fn, "miss", "misses"), _of(counts.fp, "false alarm", "false alarms")
        yield f"{split}: {misses} (FN) and {alarms} (FP)."
        yield "Accuracy counts the two alike."
    if not report.sampled:
        flagged = counts.tp + counts.fp
        yield f"Of {amount(flagged)} predicted {yes}, {amount(counts.tp)} really would be."
    if costs:
        cheaper = class_name(report.names[report.cheaper_to_say_no])
        yield (
            f"At {amount(costs['cost_fn'])} a miss and {amount(costs['cost_fp'])} a false alarm, "
            f"the errors cost {report.cost.shown()} a case; always answering {cheaper} "
            f"would cost {report.baseline_cost.shown()}."
        )


def _of(number: Amount, one: str, many: str) -> str:
    return f"{amount(number)} {one if number == 1 else many}"
