"""Rows that stay apart, since the labels of many models have too many combinations to count by."""

from collections.abc import Iterable

import numpy as np

from fourfold.data.amounts import as_counts, checked_weights, refuse_total
from fourfold.data.coded import compacted, encode, length
from fourfold.data.counting import sums_of_rows
from fourfold.data.roles import COUNT, WEIGHT, Content, holding
from fourfold.data.sources import Batch
from fourfold.data.tally import Tally, end_to_end


def kept_rows(batches: Iterable[Batch]) -> Tally:
    """A tally with an entry for each row that has a case."""
    tally = end_to_end(list(map(_entries, batches)))
    refuse_total(tally.cases)
    return tally if tally.cases.all() else tally.take(tally.cases > 0)


def _entries(batch: Batch) -> Tally:
    keys = {role: compacted(encode(batch[role])) for role in holding(Content.LABELS, batch)}
    rows = length(next(iter(keys.values())))
    count = as_counts(batch[COUNT]) if COUNT in batch else np.ones(rows, np.int64)
    weight = checked_weights(batch[WEIGHT].astype(float, copy=False)) if WEIGHT in batch else None
    return Tally(keys, sums_of_rows(count, weight))
