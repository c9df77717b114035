"""Rows that stay apart: those with scores, or with the labels of too many models to count by.

Unlike other tallies, theirs grows with the rows.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fourfold.data.amounts import as_counts, checked_weights, refuse_total
from fourfold.data.coded import Coded, compacted, encode_role
from fourfold.data.counting import sums_of_rows
from fourfold.data.ranking import sorted_with_labels
from fourfold.data.roles import ACTUAL, COUNT, SCORE, WEIGHT, Content, holding
from fourfold.data.sources import Batch
from fourfold.data.sums import CASES
from fourfold.data.tally import Tally, end_to_end


def kept_rows(batches: Iterable[Batch]) -> Tally:
    """A tally of labels, with an entry for each row that has a case."""
    tally = end_to_end(list(map(row_entries, batches)))
    refuse_total(tally.cases)
    return tally if tally.sums else replace(tally, sums={CASES: tally.cases.copy()})


def scored_rows(batches: Iterable[Batch]) -> Tally:
    parts = list(map(row_entries, batches))
    actual = parts[0].keys[ACTUAL]
    is_plain = len(parts) == len(parts[0].keys) == len(parts[0].scores) == 1 and not parts[0].sums
    if not is_plain or len(actual.labels) != 2:
        return end_to_end(parts)
    # Sorting makes a copy too, so here it can take the place of one.
    is_second = actual.codes.astype(np.uint8, copy=False).view(bool)
    scores, is_second = sorted_with_labels(parts[0].scores[SCORE], is_second)
    return Tally(
        {ACTUAL: Coded(actual.labels, is_second.view(np.uint8))}, {}, {SCORE: scores}, is_sorted=True
    )


def row_entries(batch: Batch) -> Tally:
    keys = {role: compacted(encode_role(role, batch[role])) for role in holding(Content.LABELS, batch)}
    entries = Tally(keys, {}, {role: batch[role] for role in SCORE.among(batch)})
    if COUNT not in batch and WEIGHT not in batch:
        return entries
    count = as_counts(batch[COUNT]) if COUNT in batch else entries.cases.copy()
    refuse_total(count)
    weight = checked_weights(batch[WEIGHT].astype(float, copy=False)) if WEIGHT in batch else None
    entries = replace(entries, sums=sums_of_rows(count, weight))
    return entries if count.all() else entries.take(count > 0)
