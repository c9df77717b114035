"""Rows and columns that hold figures about a matrix, such as each class's recall."""

from collections.abc import Sequence

import numpy as np

from fourfold.data.matrices.blocks import Block
from fourfold.data.matrices.cells import counts_up, is_number, is_share
from fourfold.data.matrices.margins import COLUMNS, ROWS, Doubt, Margins, Strip
from fourfold.data.matrices.names import is_figure, key_of, may_be_total
from fourfold.words import capitalised


def set_figures_aside(margins: Margins) -> None:
    """Strips such as each class's recall. Their labels are on one axis at most."""
    for axis in (ROWS, COLUMNS):
        core, across = set(margins.core(axis)), margins.core(1 - axis)
        for place in margins.kept(axis):
            strip = Strip(axis, place)
            is_named = is_figure(margins.label(strip)) and not margins.is_shared(strip)
            if is_named or (place not in core and _holds_figures(margins, strip, across)):
                margins.aside[strip] = "figures"


def _holds_figures(margins: Margins, strip: Strip, across: Sequence[int]) -> bool:
    cells = margins.cells(strip, across)
    if strip.axis == ROWS and (line := margins.block.rows[strip.place]).lead()[0].isalpha():
        # Words and one number are a row of counts only if blanks can be zeros and no gap comes first.
        is_lone = len(line.numbered()) == 1 < len(across)
        if not margins.block.side or (is_lone and (line.spaced or _stands_apart(margins.block, strip))):
            return True
    if not any(cells):
        return any(map(is_share, margins.cells(strip, range(margins.values.shape[1 - strip.axis]))))
    shares = sum(map(is_share, cells))
    # A share of none or all is a whole number too.
    whole = sum(is_number(cell) and not is_share(cell) and cell not in ("0", "1", "100") for cell in cells)
    return shares > 0 and shares >= whole


def doubt_strays(margins: Margins) -> None:
    """Strips of whole numbers that are on one axis only, and do not look like the classes' own."""
    block = margins.block
    columns = margins.core(COLUMNS)
    is_full = all(all(margins.cells(Strip(ROWS, row), columns)) for row in margins.core(ROWS))
    for axis in (ROWS, COLUMNS):
        core, across = margins.core(axis), margins.core(1 - axis)
        for place in sorted(set(margins.kept(axis)) - set(core)):
            strip = Strip(axis, place)
            has_gaps = is_full and not all(margins.cells(strip, across)) and len(block.classes) > 1
            is_vague = (
                bool(block.labels[axis]) and len(block.classes) > 1 and may_be_total(margins.label(strip))
            )
            if has_gaps or is_vague or _stands_apart(block, strip) or _is_derived(margins, strip):
                trouble = f"{capitalised(margins.name(strip))} may hold a class's counts, or other figures"
                margins.doubt(Doubt([strip], "figures", trouble))
    if not block.side and not block.top and min(margins.values.shape) > 2:
        first_row, first_column = block.cells[0][1:], [row[0] for row in block.cells[1:]]
        if counts_up(first_row) and first_row == first_column:
            trouble = "The first row and column count upwards, so they may be the labels"
            margins.doubt(Doubt([Strip(ROWS, 0), Strip(COLUMNS, 0)], "labels", trouble))


def _stands_apart(block: Block, strip: Strip) -> bool:
    """Whether a row comes after a blank line, where the first two rows have none between them."""
    if strip.axis == COLUMNS or strip.place < 2 or len(block.classes) < 2:
        return False
    first, second, row = (block.rows[place].number for place in (0, 1, strip.place))
    return row - first > strip.place * (second - first)


def _is_derived(margins: Margins, strip: Strip) -> bool:
    """Whether a strip could have been worked out from the classes' counts, as their errors can be."""
    if len(margins.block.classes) < 2:
        return False
    along, across = (
        sorted(margins.core(axis), key=lambda place: key_of(margins.label(Strip(axis, place))))
        for axis in (strip.axis, 1 - strip.axis)
    )
    values = margins.facing(strip.axis)
    square, found = values[np.ix_(along, across)], values[strip.place, across]
    if len(along) != len(across) or not found.any():
        return False
    right, sums = square.diagonal(), square.sum(axis=0)
    percent = 100 * right / np.maximum(sums, 1)
    figures = (right, sums - right, sums / len(along), percent, 100 - percent)
    return np.allclose(found, sums, rtol=0.1) or any((abs(found - each) < 1).all() for each in figures)
