"""Rows and columns that are the sums of the others."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fourfold.data.coded import Array
from fourfold.data.matrices.cells import is_number, is_share
from fourfold.data.matrices.counts import cell_name
from fourfold.data.matrices.margins import COLUMNS, ROWS, Doubt, Margins, Strip
from fourfold.data.matrices.names import is_total, may_be_total
from fourfold.errors import InputError
from fourfold.words import capitalised, joined

TOTALS = "totals"


def set_totals_aside(margins: Margins) -> None:
    named = [strip for axis in (ROWS, COLUMNS) if (strip := _named_total(margins, axis))]
    summed = [
        strip
        for axis in {ROWS, COLUMNS} - {each.axis for each in named}
        if (strip := _summed_total(margins, axis))
    ]
    # A shared label is a class's unless both its strips are sums, and one has more than one term.
    if len(named + summed) < 2 or (not named and margins.counts().size <= 4):
        summed = [strip for strip in summed if not margins.is_shared(strip)]
    totals = sorted(named + summed)
    for strip in totals:
        _set_aside_from(margins, strip)
    if fault := _fault(margins, totals):
        if named:
            raise InputError(f"{fault}. Mend it, or remove the totals.", "data")
        for strip in totals:
            del margins.aside[strip]
        totals = []
    if not totals:
        _doubt_near_totals(margins)
    elif not named:
        _doubt_unnamed(margins, totals)


def _named_total(margins: Margins, axis: int) -> Strip | None:
    strips = (Strip(axis, place) for place in margins.kept(axis))
    return next((strip for strip in strips if is_total(margins.label(strip))), None)


def _summed_total(margins: Margins, axis: int) -> Strip | None:
    """A strip that sums those before it and has no class after it, or a first one that sums the rest."""
    kept, across = margins.kept(axis), margins.core(1 - axis)
    if len(across) > 2:
        across = across[:-1]  # The corner of two totals may hold something else.
    values = margins.facing(axis)[np.ix_(kept, across)]
    before = values.cumsum(axis=0) - values
    for place in reversed(range(1, len(kept))):
        strip = Strip(axis, kept[place])
        label = margins.label(strip)
        can_be = place > 1 or (bool(label) and may_be_total(label))
        if can_be and values[place].any() and (values[place] == before[place]).all():
            return strip
        if margins.is_shared(strip) or not label:
            break
    is_labelled = bool(kept) and bool(margins.label(Strip(axis, kept[0])))
    if len(kept) > 2 and is_labelled and values[0].any() and (values[0] == values[1:].sum(axis=0)).all():
        return Strip(axis, kept[0])
    return None


def _set_aside_from(margins: Margins, total: Strip) -> None:
    """Set aside a total, and whatever follows it if no class does."""
    kept = margins.kept(total.axis)
    margins.aside[total] = TOTALS
    after = [Strip(total.axis, place) for place in kept if place > total.place]
    if total.place != kept[0] and not any(map(margins.is_shared, after)):
        margins.aside.update(dict.fromkeys(after, "figures"))


class _Misfit(NamedTuple):
    """A total's cell at `place`, which is not the sum of the kept cells."""

    total: Strip
    place: int
    stated: float
    found: float

    @property
    def excess(self) -> float:
        return self.stated - self.found


def _misfits(margins: Margins, total: Strip) -> Iterator[_Misfit]:
    values, across = margins.facing(total.axis), margins.kept(1 - total.axis)
    sums = values[margins.kept(total.axis)].sum(axis=0)
    for place, cell in zip(across, margins.cells(total, across), strict=True):
        misfit = _Misfit(total, place, values[total.place, place], sums[place])
        if cell and np.isfinite(misfit.excess) and misfit.excess:
            yield misfit


def _fault(margins: Margins, totals: list[Strip]) -> str | None:
    """What is wrong with some totals, naming the cell to blame."""
    misfits = [misfit for total in totals for misfit in _misfits(margins, total)]
    if not misfits:
        return _corner_fault(margins, totals)
    first, last = misfits[0], misfits[-1]
    cell = (first.total.place, first.place) if first.total.axis == ROWS else (first.place, first.total.place)
    fault = _not_the_sum(cell_name(margins.block, *cell), first.stated, first.found)
    if len(misfits) == 2 and first.total != last.total and first.excess == last.excess:
        fitting = margins.values[last.place, first.place] + first.excess
        fault += (
            f". All would add up if {cell_name(margins.block, last.place, first.place)} held {fitting:,.10g}"
        )
    return fault


def _not_the_sum(where: str, stated: float, found: float) -> str:
    return f"In {where}, {stated:,.10g} is not the sum of the others, {found:,.10g}"


def _corner_fault(margins: Margins, totals: list[Strip]) -> str | None:
    """Where two totals meet there is the number of cases, or else the number or share that are right."""
    if len(totals) < 2:
        return None
    row, column = (total.place for total in totals)
    stated, cell = margins.values[row, column], margins.block.cells[row][column]
    counts = margins.counts()
    cases, right = counts.sum(), counts.trace()
    is_whole = is_number(cell) and not is_share(cell)
    if not is_whole or not cases > 0 or stated in (cases, right, round(100 * right / cases)):
        return None
    return _not_the_sum(cell_name(margins.block, row, column), stated, cases)


def _doubt_unnamed(margins: Margins, totals: list[Strip]) -> None:
    """Two labelled sums are totals whatever they are called. One, or two with no labels, may be chance."""
    block = margins.block
    is_square = len(margins.kept(ROWS)) == len(margins.kept(COLUMNS))
    if len(totals) == 2:
        assumed = bool(block.side or block.top)
    elif block.side and block.top:
        assumed = may_be_total(margins.label(totals[0]))
    else:
        # Without labels on both axes, only a square table has a reading.
        if not is_square:
            del margins.aside[totals[0]]
        return
    names = capitalised(joined(map(margins.name, totals)))
    verb = "are the sums" if len(totals) == 2 else "is the sum"
    margins.doubt(Doubt(totals, TOTALS, f"{names} {verb} of the others, as totals would be", assumed))


def ends_in_totals(counts: Array) -> bool:
    """Whether the last row and column are the sums of the others, or nearly."""
    if min(counts.shape) < 3:
        return False
    inner = counts[:-1, :-1]
    stated = np.concatenate([counts[-1, :-1], counts[:-1, -1], counts[-1, -1:]])
    sums = np.concatenate([inner.sum(axis=0), inner.sum(axis=1), [counts[-1, :-1].sum()]])
    # One slip spoils two sums. Very small ones fit by chance.
    has_one_slip = (stated != sums).sum() <= 2 and ((stated == sums) & (sums > 3)).sum() >= 3
    return bool(has_one_slip or (sums.any() and np.allclose(stated, sums, rtol=0.1)))


def _doubt_near_totals(margins: Margins) -> None:
    if not ends_in_totals(margins.counts()):
        return
    totals = [Strip(axis, margins.kept(axis)[-1]) for axis in (ROWS, COLUMNS)]
    margins.aside.update(dict.fromkeys(totals, TOTALS))
    fault = _fault(margins, totals) or "They may be rounded"
    margins.doubt(Doubt(totals, TOTALS, f"The last row and column look like totals with a slip. {fault}"))
