"""What a cell or a line looks like, before any column is chosen."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from fourfold.spelling import MISSING, spelt

_NUMBER = re.compile(r"[+−-]?[.,]?\d[\d.,'\s]*(?:[eE][+-]?\d+)?%?|[+-]?[iI]nf(?:inity)?")
RULE_MARKS = "-=:+|─━═┼┬┴├┤┌┐└┘"
_RULE = re.compile(rf"(?=.*(?:--|==|:-|-:|──|━━|══))[{RULE_MARKS} ]{{3,}}|(?:```|~~~)\w*")


def is_filled(cell: Any) -> bool:
    return bool(cell.strip(" \t\r\n\xa0\ufeff\u200b")) if isinstance(cell, str) else cell is not None


def filled_places(cells: Sequence[Any]) -> list[int]:
    return [place for place, cell in enumerate(cells) if is_filled(cell)]


def is_number(cell: Any) -> bool:
    if isinstance(cell, str):
        return _NUMBER.fullmatch(cell.strip()) is not None
    return isinstance(cell, int | float)


def is_text(cell: Any) -> bool:
    """Whether it holds something other than a number or the mark of a gap."""
    return not is_number(cell) and spelt(cell).lower() not in MISSING


def is_rule(cells: Iterable[Any]) -> bool:
    """Whether the line is drawn, as under a Markdown header, or is a code fence."""
    drawn = [str(cell).strip() for cell in cells if is_filled(cell)]
    return bool(drawn) and all(map(_RULE.fullmatch, drawn))


def is_comment(cells: Sequence[Any]) -> bool:
    """Whether it starts as a comment does. `#2` and `#N/A` are values."""
    return bool(cells) and str(cells[0]).startswith(("# ", "##", "// "))
