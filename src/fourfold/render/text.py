"""A document as text for a terminal or a pipe."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from fourfold.formula.notation import TEXT
from fourfold.formula.working import Working
from fourfold.render.blocks import (
    Answer,
    Block,
    Figures,
    Heading,
    Hint,
    Matrix,
    Offer,
    Paragraph,
    Table,
    Workings,
)
from fourfold.render.fitting import GAP, padded, panels, span, width
from fourfold.words import ASCII_SIGNS, printable

Paint: TypeAlias = Callable[[str, str], str]
"""Styles a line for its role: "strong", or a paragraph's tone."""

Spell: TypeAlias = Callable[[str, str], str]
"""Writes an option and its value as a door takes them."""

WIDTH = 80


def as_keyword(option: str, value: str) -> str:
    return f"{option}={'...' if value else True}"


def write(
    blocks: Sequence[Block],
    paint: Paint = lambda text, _: text,
    encoding: str = "utf-8",
    spell: Spell = as_keyword,
) -> str:
    """The document in 80 columns. Signs become ASCII if the `encoding` lacks any of them."""
    signs = "".join(map(chr, ASCII_SIGNS))
    has_signs = signs.encode(encoding, "ignore").decode(encoding) == signs

    def safe(text: str) -> str:
        text = printable(text)
        if has_signs:
            return text
        return text.translate(ASCII_SIGNS).encode(encoding, "backslashreplace").decode(encoding)

    lines: list[str] = []
    for place, block in enumerate(blocks):
        if place and not _runs_on(blocks[place - 1], block):
            lines.append("")
        lines += _lines(_advice(block.offers, spell) if isinstance(block, Hint) else block, safe, paint)
    return "\n".join(lines) + "\n"


def one_line(working: Working) -> str:
    return " ".join(
        [TEXT.write(working.subject), *(f"{step.relation} {TEXT.write(step.expr)}" for step in working.steps)]
    )


def _runs_on(before: Block, block: Block) -> bool:
    return isinstance(before, Heading) or (isinstance(before, Answer) and isinstance(block, Paragraph))


def _advice(offers: Sequence[Offer], spell: Spell) -> Paragraph:
    *rest, last = (f"{spell(offer.option, offer.value)} {offer.purpose}" for offer in offers)
    things = f"{', '.join(rest)}, or {last}" if rest else last
    return Paragraph(f"Add {things}.", "aside")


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
            yield from _table_lines(block, safe, paint)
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


def _table_lines(table: Table, safe: Callable[[str], str], paint: Paint) -> Iterator[str]:
    header, *body = (list(map(safe, row)) for row in (table.header, *table.rows))
    for place, panel in enumerate(panels(Table(header, body, table.align), WIDTH, safe("…"))):
        rows = padded([*panel.head, *panel.body], panel.align)
        has_room_to_spare = span(list(map(width, rows[0])), GAP + 1) <= WIDTH
        gap = GAP + 1 if has_room_to_spare else GAP
        lines = [(" " * gap).join(row).rstrip() for row in rows]
        if place:
            yield ""
        yield from (paint(line, "strong") for line in lines[: len(panel.head)])
        yield paint(safe("─") * max(map(width, lines)), "aside")
        yield from lines[len(panel.head) :]


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text, WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
