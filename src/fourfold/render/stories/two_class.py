"""The story of a two-class table."""

from collections.abc import Iterator, Sequence

from fourfold.formula.arithmetic import EXACT
from fourfold.metrics.cells import QUANTITIES
from fourfold.numbers.display import amount, percent
from fourfold.numbers.exact import Amount
from fourfold.options import Options
from fourfold.render.blocks import Block, Figures, Heading, Matrix, Paragraph
from fourfold.render.stories import common, groups
from fourfold.reports.report import Report
from fourfold.summaries.two_class import TwoClass
from fourfold.summaries.wording import wording_for
from fourfold.tables.cells import Cells
from fourfold.words import class_name

_RATES = {"accuracy": "Accuracy", "sensitivity": "Sensitivity", "specificity": "Specificity"}
_AGREEMENT = {"accuracy": "Agreement", "sensitivity": "Positive", "specificity": "Negative"}


def story(table: TwoClass, report: Report, before: Sequence[Block] = ()) -> list[Block]:
    """A story around the table puts its own blocks `before` the matrix."""
    lead, *others = common.warnings(report) or [common.fair_summary(table)]
    blocks = [common.headline(table), lead, *before, matrix(table.counts, table.names, table.options)]
    blocks += [*common.pooled(table.names, table.rest), _errors(table), *common.figures(table)]
    if table.options.prevalence is not None:
        blocks += [
            Heading(f"At a prevalence of {percent(table.options.prevalence)}"),
            Figures(list(table.at_prevalence.values()), table.options.confidence),
        ]
    shown = [*common.chosen(table), *table.at_prevalence.values()]
    return [
        *blocks,
        *groups.table(report, _AGREEMENT if table.options.comparator else _RATES),
        *others,
        *common.asides(table, report, shown),
        *common.working(table, shown),
    ]


def matrix(counts: Cells, names: tuple[str, str], options: Options) -> Matrix:
    known = {name: symbol.value(counts.values, EXACT) for name, symbol in QUANTITIES.items()}
    return Matrix(known, names, options.layout, wording_for(options))


def _errors(table: TwoClass) -> Paragraph:
    return Paragraph(" ".join(_error_sentences(table)))


def _error_sentences(table: TwoClass) -> Iterator[str]:
    counts, wording, costs = table.counts, table.wording, table.options.costs
    yes = class_name(table.names[0])
    split = f"{amount(counts.correct)} {wording.right} and {amount(counts.wrong)} {wording.wrong}"
    if table.options.comparator:
        yield f"{split}: {amount(counts.fn)} {yes} by the comparator alone,"
        yield f"and {amount(counts.fp)} by the test alone."
        yield common.NO_STANDARD
    else:
        misses, alarms = _of(counts.fn, "miss", "misses"), _of(counts.fp, "false alarm", "false alarms")
        yield f"{split}: {misses} (FN) and {alarms} (FP)."
        yield "Accuracy counts the two alike."
    if not table.design.is_sample:
        flagged = counts.tp + counts.fp
        yield f"Of {amount(flagged)} predicted {yes}, {amount(counts.tp)} really would be."
    if costs:
        cheaper = class_name(table.cheaper_answer)
        yield (
            f"At {amount(costs['cost_fn'])} a miss and {amount(costs['cost_fp'])} a false alarm, "
            f"the errors cost {table.metrics['cost'].shown()} a case; always answering {cheaper} "
            f"would cost {table.metrics['baseline_cost'].shown()}."
        )


def _of(number: Amount, one: str, many: str) -> str:
    return f"{amount(number)} {one if number == 1 else many}"
