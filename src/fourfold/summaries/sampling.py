"""The sampling design that a tally's sums and clusters call for."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from fourfold.data.classified import Classified
from fourfold.data.coded import Array
from fourfold.data.sums import CASES, SQUARES, WEIGHTS
from fourfold.inference.cell_influence import CellInfluence
from fourfold.inference.dependence import Influence
from fourfold.inference.designs import Clustered, Design, Independent, Weighted

S = TypeVar("S")
T = TypeVar("T")


def design_of(sums: Mapping[str, S], make_table: Callable[[S], T]) -> Design[T]:
    """`make_table` gives the table when each entry counts for one of its sums."""
    if WEIGHTS in sums:
        return Weighted(make_table(sums[CASES]), make_table(sums[WEIGHTS]), make_table(sums[SQUARES]))
    return Independent(make_table(sums[CASES]))


def cell_design(
    counts: Classified, make_table: Callable[..., T], cells: Sequence[Array], influence: type[CellInfluence]
) -> Design[T]:
    """The design of a table of a few cells, each given as a mask of the entries in it."""
    design = design_of(
        counts.sums, lambda amounts: make_table(*(amounts.sum(where=each).item() for each in cells))
    )
    return clustered(design, influence.of(design.table, counts.members, cells)) if counts.members else design


def clustered(design: Design[T], influence: Influence) -> Design[T]:
    return Clustered(design.cases, design, influence)
