"""Reading rows of actual and predicted labels."""

from fourfold.api.inputs import open_source, optional_columns
from fourfold.api.ordering import with_order_of_columns
from fourfold.api.saved_masks import saved_items
from fourfold.data.items import Items
from fourfold.data.roles import ACTUAL, PREDICTED
from fourfold.options import Options
from fourfold.options.masks import MaskOptions
from fourfold.reports.rows import Rows
from fourfold.summaries.answers import summarise_labels
from fourfold.summaries.tabulating import Tabulator


def labelled_evidence(options: Options) -> Rows:
    wanted = {ACTUAL: options.actual, PREDICTED: options.predicted, **optional_columns(options)}
    items = Items.of(wanted, options) or saved_items(wanted, options)
    source = items or open_source(wanted, options)
    options = with_order_of_columns(options, source)
    if items and items.are_masks:
        return Rows.of(source.tally(), Tabulator, MaskOptions(**vars(options)), source.receipts)
    return Rows.of(source.tally(), summarise_labels, options, source.receipts)
