"""A block's cells as numbers, and the signs that they are not counts."""

import numpy as np

from fourfold.data.coded import Array
from fourfold.data.files.sheets import refuse_uncalculated
from fourfold.data.matrices.blocks import Block
from fourfold.data.matrices.cells import bare, is_share, value_of
from fourfold.data.matrices.names import key_of
from fourfold.errors import Choice, InputError
from fourfold.numbers import typed
from fourfold.words import counted, quoted

_AXES = {"row": 1, "column": 0}


def values_of(block: Block, decimal: str | None) -> Array:
    known = {cell: value_of(cell, decimal) for cell in set().union(*block.cells)}
    return np.array([[known[cell] for cell in row] for row in block.cells], float)


def cell_name(block: Block, row: int, column: int) -> str:
    under = f"under {quoted(block.top[column])}" if any(block.top[column:][:1]) else f"column {column + 1}"
    return f"line {block.rows[row].number}, {under}"


def refuse_normalised(values: Array) -> None:
    """Fractions that add up to 1 or 100 have lost the sizes of the classes."""
    if not (values % 1 > 0).any():
        return
    sums = {f"each {name}": values.sum(axis) for name, axis in _AXES.items()}
    for part, found in {**sums, "the whole table": values.sum(keepdims=True)}.items():
        for whole in (1, 100):
            if found.any() and np.allclose(found[found != 0], whole, rtol=0.03):
                raise InputError(
                    f"This is a normalised matrix: {part} adds up to {whole}. Shares do not say how many "
                    "cases there were. Give the counts, with a whole number in each cell.",
                    "data",
                )


def refuse_non_counts(block: Block, rows: list[int], columns: list[int], decimal: str | None) -> None:
    faults = {cell: _fault(cell, decimal) for cell in set().union(*block.cells)}
    for row in rows:
        line = block.rows[row]
        if (line.spaced or not block.side) and len(line.cells) <= block.places[columns[-1]]:
            raise InputError(
                f"Line {line.number} is shorter than the other rows. Give it a count for every class.", "data"
            )
        for column in columns:
            cell = block.cells[row][column]
            if fault := faults[cell]:
                refuse_uncalculated([cell])
                raise InputError(f"In {cell_name(block, row, column)}, {quoted(cell)} {fault}.", "data")
            if decimal is None and "." in cell and typed.either_way(bare(cell)):
                raise _ask_for_decimal(cell, cell_name(block, row, column))


def _fault(cell: str, decimal: str | None) -> str | None:
    value = value_of(cell, decimal)
    if np.isnan(value):
        return "is not a count. Give each cell a whole number of cases"
    if value < 0:
        return "is negative. A count is 0 or more"
    if value > typed.MAX_COUNT:
        return "is too large. A count is at most 10^15"
    if is_share(cell) or (value % 1 and decimal):
        return "is not a whole number of cases. Give the counts, not a normalised or weighted matrix"
    return None


def _ask_for_decimal(cell: str, where: str) -> InputError:
    return InputError(
        f"In {where}, {quoted(cell)} is ambiguous. Add `--decimal comma` if the point marks thousands, "
        "or `--decimal point` if it marks decimals.",
        "decimal",
        [
            Choice("The point marks thousands", {"decimal": "comma"}),
            Choice("The point marks decimals", {"decimal": "point"}),
        ],
    )


def percentage_notes(counts: Array) -> list[str]:
    """Whole numbers may be rounded percentages. Ask if they seem to be; if that cannot be told, say so."""
    for name, axis in _AXES.items():
        sums = counts.sum(axis)
        sums = sums[sums > 0]
        if len(sums) > 1 and (sums == 100).all():
            return [f"Each {name} adds up to exactly 100. The cells were taken as counts, not percentages."]
    for name, axis in _AXES.items():
        sums = counts.sum(axis)
        sums = sums[sums > 0]
        rounding = np.clip(counts.shape[axis] // 2, 2, 5)
        if len(sums) > 2 and (abs(sums - 100) <= rounding).all():
            total = str(counts.sum())
            raise InputError(
                f"Each {name} adds up to about 100, so the cells look like rounded percentages, which "
                "do not say how many cases there were. Give the counts. "
                f"If these are counts, add `--total {total}`.",
                "total",
                [Choice(f"They are counts, of {total} cases", {"total": total})],
            )
    return []


def blank_notes(block: Block, rows: list[int], columns: list[int], unconfirmed: int | None) -> list[str]:
    """A blank is 0. But if only right answers are blank, a count has more likely been lost, so ask.

    `unconfirmed` is the number of cases, unless the caller or the table's totals have vouched for it.
    """
    blanks = [(row, column) for row in rows for column in columns if not block.cells[row][column]]
    if not blanks:
        return []
    side, top = block.labels
    if side and top:
        are_right = all(key_of(side[row]) == key_of(top[column]) for row, column in blanks)
    else:
        are_right = all(row == column for row, column in blanks)
    if are_right and unconfirmed is not None:
        raise InputError(
            f"In {cell_name(block, *blanks[0])}, the count of right answers is blank. "
            f"Fill it in, or add `--total {unconfirmed}` if it is 0.",
            "total",
            [Choice("The blank is 0", {"total": str(unconfirmed)})],
        )
    return [f"Took {counted(len(blanks), 'blank cell')} as 0."]
