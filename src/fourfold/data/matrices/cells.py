"""A line of cells, and the number that a cell holds."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from fourfold.errors import InputError
from fourfold.numbers import typed
from fourfold.spelling import spelt

DASHES = frozenset("-–—.·")
"""Ways to write that a cell has no cases."""

_NUMBER = re.compile(r"([-+]?[\d.,' ]*\d\.?(?:[eE][-+]?\d{1,2})?) *%?")
_REMARK = re.compile(r"(?<=\d) ?\((?:[\d.,]+ ?%?|[TF][PN])\)$|^[TF][PN] ?[=:] ?(?=\d)", re.IGNORECASE)


class CutLine(NamedTuple):
    """`spaced` is the text of a line that was cut at spaces, whose cells may not stand in their columns."""

    number: int
    cells: list[str]
    spaced: str = ""

    def at(self, place: int) -> str:
        return self.cells[place] if 0 <= place < len(self.cells) else ""

    def numbered(self) -> list[int]:
        """The places of the cells that hold numbers."""
        return [place for place, cell in enumerate(self.cells) if is_number(cell)]

    def lead(self) -> str:
        return next((cell for cell in self.cells if cell), "")


def lines_of(rows: Iterable[Iterable[Any]]) -> list[CutLine]:
    """Rows of values as lines, numbered from 1."""
    try:
        return [CutLine(number, [_text(cell) for cell in row]) for number, row in enumerate(rows, 1)]
    except TypeError:
        raise InputError("A matrix is a list of rows, each a list of counts.", "data") from None


def _text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell.strip()
    text = spelt(cell)
    # A stored 1.234 is certainly a fraction, as its text must show.
    return f"{text}0" if typed.either_way(text) else text


def bare(cell: str) -> str:
    """A number without what may stand beside it, as in "45 (81.8%)" or "TP = 45"."""
    return _REMARK.sub("", typed.plain_digits(cell))


@lru_cache(maxsize=2**16)
def value_of(cell: str, decimal: str | None = None) -> float:
    """The number in a cell: 0 for a blank or a dash, and NaN for words."""
    if not cell or cell in DASHES:
        return 0
    found = _NUMBER.fullmatch(bare(cell)) if len(cell) <= typed.MAX_LENGTH else None
    if not found:
        return math.nan
    mark: typed.Mark | None = None
    if typed.either_way(found[1]):
        mark = "," if decimal == "comma" else "."
    figure = typed.read_decimal(found[1], "data", mark)
    return float(figure.value) if figure else math.nan


def is_number(cell: str) -> bool:
    if cell.isdecimal():
        return True
    return bool(cell) and not math.isnan(value_of(cell))


def is_share(cell: str) -> bool:
    """Whether a cell holds a percentage or a fraction, which no count is."""
    if cell.isdecimal() or not is_number(cell) or typed.either_way(bare(cell)):
        return False
    return bare(cell).endswith("%") or value_of(cell) % 1 != 0


def counts_up(cells: Sequence[str]) -> bool:
    """Whether some cells are 0, 1, 2 and so on, or 1, 2, 3."""
    values = [value_of(cell) for cell in cells]
    return any(values == list(range(first, first + len(values))) for first in (0, 1))
