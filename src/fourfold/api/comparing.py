"""The report on models that were scored on the same cases."""

from dataclasses import replace
from functools import partial

from fourfold.api.arguments import (
    Classes,
    Column,
    Conditions,
    Data,
    DecimalMark,
    Gates,
    IntervalMethod,
    Label,
    Lines,
    Missing,
    Number,
    Quotes,
    Spellings,
)
from fourfold.api.commands import command, read_options
from fourfold.api.lineup import Lineup
from fourfold.api.locations import kept
from fourfold.api.ordering import with_order_of_columns
from fourfold.api.score_columns import has_pattern
from fourfold.data.items import Items
from fourfold.data.kept_rows import kept_rows, scored_rows
from fourfold.data.roles import SCORE
from fourfold.data.score_lists import without_lists
from fourfold.data.sources import Source
from fourfold.data.tally import Tally
from fourfold.options import Options
from fourfold.options.masks import MaskOptions
from fourfold.reports.model_rows import ModelRows
from fourfold.reports.report import report_on
from fourfold.reports.rows import Rows
from fourfold.reports.views import Comparison
from fourfold.summaries.contests import Referee


@command(
    predicted=replace(
        Options.predicted,
        help="A's predictions. Repeat it for B's, or to rank up to 100 models.",
        repeats=True,
    ),
    score=replace(
        Options.score,
        help="A's scores, to compare AUCs. Repeat it for each model.",
        excludes=(*Options.score.excludes, "cost_fp", "ordered"),
    ),
    correct=replace(
        Options.correct,
        help="Whether A was right. Repeat it for each model, or give a pattern such as run_*.",
        repeats=True,
    ),
    lower_is_positive=replace(
        Options.lower_is_positive, help="Lower scores mean positive.", needs=("score",)
    ),
)
def compare(
    actual: Column = None,
    a: Column = None,
    b: Column = None,
    *,
    data: Data = None,
    predicted: Column = None,
    score: Column = None,
    correct: Column = None,
    on: str | None = None,
    chance: Number = None,
    lower_is_positive: bool = False,
    id: str | int | None = None,
    by: Column = None,
    cluster: Column = None,
    count: Column = None,
    weight: Column = None,
    truth: Data = None,
    where: Conditions = None,
    positive: Label = None,
    predicted_positive: Label = None,
    classes: Classes = None,
    ordered: bool = False,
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
    cost_fp: Number = None,
    cost_fn: Number = None,
    confidence: Number = None,
    interval: IntervalMethod = None,
    require: Gates = None,
    explain: bool = False,
    all: bool = False,
    digits: Number = None,
) -> Comparison:
    """Is model A really better than model B on the same cases? Of several, which are really behind?"""
    options = read_options("compare", locals())
    if options.data is None or not any(map(has_pattern, (predicted, score, correct))):
        return _compared(options)
    with kept(options.data) as copy:  # A pattern needs the columns' names before the rows are read.
        return _compared(options.but(data=copy))


def _compared(options: Options) -> Comparison:
    lineup = Lineup.of(options)
    source = lineup.source(options)
    options = with_order_of_columns(options, source)
    if isinstance(source, Items) and source.are_masks:
        options = MaskOptions(**vars(options))
    tally = _tally(source, lineup)
    lineup.refuse_shared_columns(source, options)
    names = lineup.names(source)
    rows = Rows.of(tally, partial(Referee, names=names), options, source.receipts)
    return report_on(Comparison, ModelRows.naming(rows, names))


def _tally(source: Source, lineup: Lineup) -> Tally:
    if lineup.role == SCORE:
        return scored_rows(without_lists(source.batches(), SCORE))
    if len(lineup.columns) > 2 and source.local and not isinstance(source, Items):
        return kept_rows(source.batches())
    return source.tally()
