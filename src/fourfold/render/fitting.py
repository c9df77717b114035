"""Fitting a table into so many characters, for the formats that cannot scroll."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from fourfold.render.blocks import Table
from fourfold.words import shortened

GAP = 2
_NARROWEST = 9
_LONGEST_CELL = 300
_FIGURE = r"[−-]?\d[\d,./]{0,38}(e[−-]?\d{1,3})?%?"


class Panel(NamedTuple):
    """Some of a table's columns, a line of text to a row. A cell that wraps takes several lines."""

    head: Sequence[Sequence[str]]
    body: Sequence[Sequence[str]]
    align: str


def panels(table: Table, room: int, ellipsis: str = "…") -> Iterator[Panel]:
    """The table within `room`. Words wrap, and lose their middle if they must, but figures stay whole.

    If that is not enough, the columns are dealt into several panels that each repeat the first.
    """
    columns = list(zip(table.header, *table.rows, strict=True))
    widths = [max(map(width, column)) for column in columns]
    if span(widths) <= room:
        yield Panel([table.header], table.rows, table.align)
        return
    floors = [min(most, _floor(column)) for column, most in zip(columns, widths, strict=True)]
    for places in _dealt(floors, room):
        sizes = _narrowed([widths[place] for place in places], [floors[place] for place in places], room)
        head, *body = (
            _lines([row[place] for place in places], sizes, ellipsis) for row in (table.header, *table.rows)
        )
        yield Panel(head, [line for row in body for line in row], "".join(table.align[p] for p in places))


def padded(rows: Sequence[Sequence[str]], align: str) -> list[list[str]]:
    """Rows whose cells are as wide as their column."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [
        [_padded_cell(cell, size, side) for cell, size, side in zip(row, widths, align, strict=True)]
        for row in rows
    ]


def span(widths: Sequence[int], gap: int = GAP) -> int:
    return sum(widths) + gap * (len(widths) - 1)


def width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    return sum(map(_character_width, text))


def _padded_cell(cell: str, size: int, side: str) -> str:
    padding = " " * (size - width(cell))
    return cell + padding if side == "l" else padding + cell


def _character_width(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _floor(column: Sequence[str]) -> int:
    figures = (word for cell in column for word in cell.split() if re.fullmatch(_FIGURE, word))
    return max(_NARROWEST, max(map(len, figures), default=0))


def _dealt(floors: Sequence[int], room: int) -> Iterator[list[int]]:
    places = [0]
    for place in range(1, len(floors)):
        if len(places) > 1 and span([floors[each] for each in (*places, place)]) > room:
            yield places
            places = [0]
        places.append(place)
    yield places


def _narrowed(widths: Sequence[int], floors: Sequence[int], room: int) -> list[int]:
    """The widest columns give way first."""
    for cap in range(room, 0, -1):
        sizes = [max(min(most, cap), floor) for most, floor in zip(widths, floors, strict=True)]
        if span(sizes) <= room:
            break
    return sizes


def _lines(row: Sequence[str], sizes: Sequence[int], ellipsis: str) -> list[tuple[str, ...]]:
    cells = (_wrapped(cell, size, ellipsis) for cell, size in zip(row, sizes, strict=True))
    return list(zip_longest(*cells, fillvalue=""))


def _wrapped(cell: str, size: int, ellipsis: str) -> list[str]:
    if width(cell) <= size:
        return [cell]
    lines: list[str] = []
    for word in shortened(cell, _LONGEST_CELL).split():
        cuts = (shortened(word, most).replace("…", ellipsis) for most in range(size, 3, -1))
        cut = next((text for text in cuts if width(text) <= size), ellipsis)
        if lines and width(f"{lines[-1]} {cut}") <= size:
            lines[-1] += f" {cut}"
        else:
            lines.append(cut)
    return lines
