"""Reading rows of actual and predicted labels."""

from fourfold.api.inputs import open_source, optional_columns
from fourfold.data.roles import ACTUAL, PREDICTED
from fourfold.options import Options
from fourfold.reports.rows import Rows
from fourfold.summaries.tabulating import Tabulator


def labelled_evidence(options: Options) -> Rows:
    wanted = {ACTUAL: options.actual, PREDICTED: options.predicted, **optional_columns(options)}
    source = open_source(wanted, options)
    return Rows.of(source.tally(), Tabulator, options, source.receipts)
