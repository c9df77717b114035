"""The report on a ready-made confusion matrix."""

from typing import Literal

from fourfold.api.arguments import (
    Classes,
    Data,
    DecimalMark,
    Gates,
    IntervalMethod,
    Label,
    Layout,
    Lines,
    Missing,
    Number,
    Spellings,
)
from fourfold.api.commands import command, read_options
from fourfold.api.ordering import with_order_of_rows
from fourfold.data.matrices import read_matrix
from fourfold.reports.report import report_on
from fourfold.reports.rows import Rows
from fourfold.reports.views import Evaluation
from fourfold.summaries.tabulating import Tabulator


@command()
def matrix(
    table: Data,
    *,
    rows: Literal["actual", "predicted"] | None = None,
    total: Number = None,
    positive: Label = None,
    predicted_positive: Label = None,
    classes: Classes = None,
    ordered: bool = False,
    ignore: Label = None,
    labels: Spellings = None,
    missing: Missing = None,
    sheet: str | int | None = None,
    skip: Lines = None,
    delimiter: str | None = None,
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
    """How good is the model behind this table of counts? The classes name unlabelled rows, in order."""
    options = read_options("matrix", locals())
    tally, receipt = read_matrix(table, options)
    options = with_order_of_rows(options, tally, receipt)
    return report_on(Evaluation, Rows.of(tally, Tabulator, options, [receipt]), is_batch=False)
