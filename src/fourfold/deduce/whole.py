"""What it adds to know that cases come whole."""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from fourfold.deduce.facts import Fact, exactly
from fourfold.deduce.region import Region
from fourfold.deduce.search import Budget, Undecided, fits, fitting_tables
from fourfold.metrics.cells import CELLS, QUANTITIES
from fourfold.tables.cells import Cells

_QUICK_LOOK = 300_000
_GLANCE = 50_000


def is_counted(facts: Sequence[Fact]) -> bool:
    """Whether a cell was given, which makes the table one of real cases and not of expected ones."""
    return any(fact.name in Cells._fields for fact in facts)


def only_table(facts: Sequence[Fact]) -> list[Fact] | None:
    """The four cells, if just one whole table is found to fit."""
    with suppress(Undecided):
        tables = list(islice(fitting_tables(facts, Budget(_QUICK_LOOK)), 2))
        if len(tables) == 1:
            return [exactly(cell.name, Fraction(count)) for cell, count in zip(CELLS, tables[0], strict=True)]
    return None


def with_forced_counts(facts: Sequence[Fact]) -> list[Fact] | None:
    """The facts, and each count with room for just one whole number. None if a count has room for none."""
    region = Region.of(facts)
    if not region:
        return None
    for name in QUANTITIES:
        span = region.span(name)
        if span is None:
            continue
        least, most = math.ceil(span[0]), math.floor(span[1])
        if least > most:
            return None
        if least == most and span[0] != span[1]:
            return with_forced_counts([*facts, exactly(name, Fraction(least))])
    return list(facts)


def can_hold(facts: Sequence[Fact]) -> bool:
    """Whether some table fits, in whole numbers if it is counted. Only a proof makes this false."""
    if not is_counted(facts):
        return bool(Region.of(facts))
    forced = with_forced_counts(facts)
    if forced is None:
        return False
    return len(Region.of(forced).rays) == 1 or fits(forced, Budget(_GLANCE)) is not False
