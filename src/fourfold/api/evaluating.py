"""The report on rows of labels or scores."""

from fourfold.api.arguments import (
    Classes,
    Column,
    Conditions,
    Data,
    DecimalMark,
    Gates,
    IntervalMethod,
    Label,
    Layout,
    Lines,
    Missing,
    Number,
    Quotes,
    Spellings,
)
from fourfold.api.commands import command, read_options
from fourfold.api.inputs import open_source, optional_columns
from fourfold.data.roles import ACTUAL, PREDICTED, SCORE
from fourfold.data.scored import scored_rows
from fourfold.errors import InputError
from fourfold.options import ID_WITH_TRUTH
from fourfold.reports.report import report_on
from fourfold.reports.rows import Rows
from fourfold.reports.views import Evaluation
from fourfold.summaries.scorecard import Scorecard, ThresholdCounter
from fourfold.summaries.tabulating import Tabulator


@command(id=ID_WITH_TRUTH)
def evaluate(
    actual: Column = None,
    predicted: Column = None,
    *,
    data: Data = None,
    score: Column = None,
    threshold: Number = None,
    best: str | None = None,
    lower_is_positive: bool = False,
    by: Column = None,
    count: Column = None,
    weight: Column = None,
    truth: Data = None,
    id: str | int | None = None,
    where: Conditions = None,
    positive: Label = None,
    predicted_positive: Label = None,
    classes: Classes = None,
    ignore: Label = None,
    labels: Spellings = None,
    missing: Missing = None,
    sheet: str | int | None = None,
    header: int | str | None = None,
    skip: Lines = None,
    delimiter: str | None = None,
    quotes: Quotes = None,
    records: str | None = None,
    encoding: str | None = None,
    decimal: DecimalMark = None,
    prevalence: Number = None,
    comparator: bool = False,
    cost_fp: Number = None,
    cost_fn: Number = None,
    confidence: Number = None,
    interval: IntervalMethod = None,
    require: Gates = None,
    layout: Layout = None,
    explain: bool = False,
    all: bool = False,
    digits: Number = None,
) -> Evaluation:
    """How good are these predictions, and is their accuracy telling the truth?"""
    options = read_options("evaluate", locals())
    if score is None:
        source = open_source({ACTUAL: actual, PREDICTED: predicted, **optional_columns(options)}, options)
        return report_on(Evaluation, Rows.of(source.tally(), Tabulator, options, source.receipts))

    has_answers = options.threshold is not None or options.best is not None
    if not has_answers and (options.costs or options.prevalence is not None or options.comparator):
        raise InputError(
            "Costs, a prevalence and a comparator need a yes or no for each case. "
            "Add `--threshold` or `--best`.",
            "threshold",
        )
    source = open_source({ACTUAL: actual, SCORE: score, **optional_columns(options)}, options)
    if options.threshold is not None and not source.local:
        answers = source.tally_at(options.threshold, options.lower_is_positive)
        return report_on(Evaluation, Rows.of(answers, ThresholdCounter, options, source.receipts))
    return report_on(Evaluation, Rows.of(scored_rows(source.batches()), Scorecard, options, source.receipts))
