"""Rows that stay apart, since the labels of many models have too many combinations to count by."""

from collections.abc import Iterable
from dataclasses import replace

from fourfold.data.amounts import refuse_total
from fourfold.data.scored import entries_of
from fourfold.data.sources import Batch
from fourfold.data.sums import CASES
from fourfold.data.tally import Tally, end_to_end


def kept_rows(batches: Iterable[Batch]) -> Tally:
    """A tally with an entry for each row that has a case."""
    tally = end_to_end(list(map(entries_of, batches)))
    refuse_total(tally.cases)
    return tally if tally.sums else replace(tally, sums={CASES: tally.cases.copy()})
