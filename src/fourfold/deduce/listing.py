"""The whole tables that fit some printed figures."""

from collections.abc import Sequence

from fourfold.deduce.facts import Fact
from fourfold.deduce.search import MAX_TOTAL, Budget, Undecided, WholeCells, fitting_tables, possible_totals
from fourfold.errors import InputError

_LISTING = 400_000


def list_tables(facts: Sequence[Fact], most: int) -> tuple[tuple[WholeCells, ...], bool]:
    """Up to `most` of the tables that fit the facts as rounded, and whether that is all of them."""
    rounded = [fact.as_rounded() for fact in facts]
    try:
        too_large = possible_totals(rounded).stop > MAX_TOTAL + 1
    except Undecided:
        raise InputError(
            "`--total` is needed: how many cases are the figures about? It is at most 10^7.", "total"
        ) from None
    if too_large:
        raise InputError("`--total` is too large. The search takes totals up to 10^7.", "total")
    tables: list[WholeCells] = []
    budget = Budget()
    try:
        for table in fitting_tables(rounded, budget):
            if len(tables) == most:
                raise Undecided
            tables.append(table)
            if len(tables) == 2:
                # The verdict is in and the table is not unique, so a fuller list is not worth a long wait.
                budget.left = min(budget.left, _LISTING + 1000 * most)
    except Undecided:
        if not tables:
            raise InputError(
                "There are too many tables to search, so there is no verdict. "
                "Give the class sizes with `--positives`.",
                "positives",
            ) from None
        return tuple(sorted(tables)), False
    return tuple(sorted(tables)), True
