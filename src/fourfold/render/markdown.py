"""A document as GitHub-flavoured Markdown."""

import re
from collections.abc import Sequence

from fourfold.render.blocks import Answer, Block, Figures, Heading, Hint, Matrix, Paragraph, Table, Workings
from fourfold.render.fitting import padded
from fourfold.render.text import one_line
from fourfold.words import printable

# Markup characters, and the punctuation that would make text an automatic link or an emoji.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$@#]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.")


def write(blocks: Sequence[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks))) + "\n"


def _block(block: Block) -> str:
    match block:
        case Answer(text):
            return f"**{_escaped(text)}**"
        case Heading(text):
            return f"### {_escaped(text)}"
        case Paragraph(text, tone):
            return f"> **Note:** {_escaped(text)}" if tone == "warning" else _escaped(text)
        case Hint():
            return ""
        case Matrix() | Figures():
            return _block(block.table())
        case Table(header, rows, align):
            first, *rest = padded([[_escaped(cell) for cell in row] for row in (header, *rows)], align)
            rule = [
                "-" * max(len(cell) - 1, 1) + ("-" if side == "l" else ":")
                for cell, side in zip(first, align, strict=True)
            ]
            return "\n".join(f"| {' | '.join(row)} |" for row in (first, rule, *rest))
        case Workings(workings, inline):
            parts = [
                f"{one_line(each)}  {each.note or ''}".strip() if inline else str(each) for each in workings
            ]
            return "```text\n" + ("\n" if inline else "\n\n").join(parts) + "\n```"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))
