"""Reading rows of actual and predicted labels."""

from fourfold.api.inputs import open_source, optional_columns
from fourfold.api.ordering import with_order_of_columns
from fourfold.data.coded import sizes_of
from fourfold.data.items import Items
from fourfold.data.labels import Rules, refuse_padding
from fourfold.data.roles import ACTUAL, PREDICTED
from fourfold.data.spelling import spelt
from fourfold.data.tally import Tally
from fourfold.options import Options
from fourfold.options.masks import MaskOptions
from fourfold.reports.rows import Rows
from fourfold.summaries.answers import summarise_labels
from fourfold.summaries.summary import Summariser
from fourfold.summaries.tabulating import Tabulator


def labelled_evidence(options: Options) -> Rows:
    wanted = {ACTUAL: options.actual, PREDICTED: options.predicted, **optional_columns(options)}
    items = Items.of(wanted, options) if options.data is None else None
    source = items or open_source(wanted, options)
    options = with_order_of_columns(options, source)
    if items and items.are_masks:
        return Rows.of(source.tally(), Tabulator, MaskOptions(**vars(options)), source.receipts)
    return Rows.of(source.tally(), _summarise, options, source.receipts)


def _summarise(tally: Tally, options: Options) -> Summariser:
    """Tokens may be so varied that they pass for open-ended answers, whose labels are not reconciled."""
    actual, predicted = tally.keys[ACTUAL], tally.keys[PREDICTED]
    spellings = tuple(map(spelt, actual.labels)), tuple(map(spelt, predicted.labels))
    refuse_padding(spellings, sizes_of(actual, tally.cases), Rules.of(options))
    return summarise_labels(tally, options)
