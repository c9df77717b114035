"""A document as text for a terminal or a pipe."""

import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from fourfold.formula.notation import TEXT
from fourfold.formula.working import Working
from fourfold.render.blocks import Answer, Block, Figures, Heading, Matrix, Paragraph, Table, Workings
from fourfold.words import printable

Paint: TypeAlias = Callable[[str, str], str]
"""Styles a line for its role: "strong", or a paragraph's tone."""

WIDTH = 80
ASCII_SIGNS = str.maketrans("−–─×÷≈", "---x/~") | str.maketrans(
    {"√": "sqrt", "∞": "inf", "±": "+/-", "²": "^2", "Σ": "sum", "…": "..."}
)


def write(blocks: Sequence[Block], paint: Paint = lambda text, _: text, encoding: str = "utf-8") -> str:
    """The document in 80 columns. Signs become ASCII if the `encoding` lacks any of them."""
    signs = "".join(map(chr, ASCII_SIGNS))
    plain = signs.encode(encoding, "ignore").decode(encoding) != signs

    def safe(text: str) -> str:
        text = printable(text)
        return (
            text.translate(ASCII_SIGNS).encode(encoding, "backslashreplace").decode(encoding)
            if plain
            else text
        )

    lines: list[str] = []
    for place, block in enumerate(blocks):
        if place and not isinstance(blocks[place - 1], Answer | Heading):
            lines.append("")
        lines += _lines(block, safe, paint)
    return "\n".join(lines) + "\n"


def one_line(working: Working) -> str:
    return " ".join(
        [TEXT.write(working.subject), *(f"{step.relation} {TEXT.write(step.expr)}" for step in working.steps)]
    )


def padded(rows: Sequence[Sequence[str]], align: str) -> list[list[str]]:
    """Rows whose cells are as wide as their column."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        [
            cell + " " * (width - _width(cell)) if side == "l" else " " * (width - _width(cell)) + cell
            for cell, width, side in zip(row, widths, align, strict=True)
        ]
        for row in rows
    ]


def _lines(block: Block, safe: Callable[[str], str], paint: Paint) -> Iterator[str]:
    match block:
        case Answer(text) | Heading(text):
            yield from (paint(line, "strong") for line in _wrapped(safe(text)))
        case Paragraph(text, tone):
            mark = "! " if tone == "warning" else ""
            yield from (paint(line, tone) for line in _wrapped(mark + safe(text), " " * len(mark)))
        case Matrix() | Figures():
            yield from _lines(block.table(), safe, paint)
        case Table():
            header, *rows = _table_lines(block, safe)
            yield from (
                paint(header, "strong"),
                paint(safe("─") * max(map(_width, (header, *rows))), "aside"),
                *rows,
            )
        case Workings(workings, inline):
            for place, working in enumerate(workings):
                if place and not inline:
                    yield ""
                for line in [one_line(working)] if inline else working.lines():
                    indent = " " * (len(safe(TEXT.write(working.subject))) + 3)
                    # Break only before a sign, never inside a name or a number.
                    held = re.sub(r"(?<=\S) (?![=≈~/÷×x+−-] )", "\xa0", safe(line))
                    yield from (part.replace("\xa0", " ") for part in _wrapped(held, indent))
                if working.note:
                    yield from _wrapped(f"  {safe(working.note)}", "  ")


def _table_lines(table: Table, safe: Callable[[str], str]) -> Iterator[str]:
    rows = padded([list(map(safe, row)) for row in (table.header, *table.rows)], table.align)
    for *start, last in rows:
        gap = "   " if sum(map(_width, rows[0])) + 3 * len(start) <= WIDTH else "  "
        lead = "".join(cell + gap for cell in start)
        room = WIDTH - _width(lead)
        # Only a last column of words can wrap.
        parts = (
            textwrap.wrap(last, room)
            if table.align[-1] == "l" and 16 <= room < len(last.rstrip())
            else [last]
        )
        yield (lead + parts[0]).rstrip()
        yield from (" " * _width(lead) + part for part in parts[1:])


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text, WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text
    )
