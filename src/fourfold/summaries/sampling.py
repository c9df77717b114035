"""The sampling design that a tally's sums call for."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from fourfold.data.sums import CASES, SQUARES, WEIGHTS
from fourfold.inference.designs import Design, Independent, Weighted

S = TypeVar("S")
T = TypeVar("T")


def design_of(sums: Mapping[str, S], make_table: Callable[[S], T]) -> Design[T]:
    """`make_table` gives the table when each entry counts for one of its sums."""
    if WEIGHTS in sums:
        return Weighted(make_table(sums[CASES]), make_table(sums[WEIGHTS]), make_table(sums[SQUARES]))
    return Independent(make_table(sums[CASES]))
