"""A document as a LaTeX fragment. It needs the amsmath package, and booktabs for its tables."""

from collections.abc import Sequence

from fourfold.formula.notation import LATEX
from fourfold.formula.working import Working
from fourfold.render.blocks import Answer, Block, Figures, Heading, Matrix, Paragraph, Table, Workings
from fourfold.words import printable

_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        **{character: f"{{{character}}}" for character in "[]*"},
        **{character: f"${character}$" for character in "<>|"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        '"': r"\texttt{\char34}",
        "`": r"\textasciigrave{}",
        "−": "$-$",
        "×": r"$\times$",
        "±": r"$\pm$",
        "∞": r"$\infty$",
        "Σ": r"$\Sigma$",
        "²": "$^2$",
        "≥": r"$\ge$",
        "≤": r"$\le$",
        "…": r"\dots{}",
    }
)


def write(blocks: Sequence[Block]) -> str:
    return "\n\n".join(filter(None, [r"% Needs \usepackage{amsmath,booktabs}", *map(_block, blocks)])) + "\n"


def _block(block: Block) -> str:
    match block:
        case Answer(text):
            return rf"\noindent\textbf{{{_escaped(text)}}}"
        case Heading(text):
            return rf"\subsubsection*{{{_escaped(text)}}}"
        case Paragraph(text, tone):
            return "" if tone == "hint" else rf"\noindent {_escaped(text)}"
        case Matrix() | Figures():
            return _block(block.table())
        case Table(header, rows, align):
            first, *rest = (" & ".join(map(_escaped, row)) + r" \\" for row in (header, *rows))
            lines = [rf"\begin{{tabular}}{{{align}}}", r"\toprule", first, r"\midrule", *rest, r"\bottomrule"]
            return "\n".join([r"\begin{center}", *lines, r"\end{tabular}", r"\end{center}"])
        case Workings(workings, inline):
            return "\n".join(_working(each, inline) for each in workings)


def _working(working: Working, inline: bool) -> str:
    steps = [
        ("= " if step.relation == "=" else r"\approx ") + LATEX.write(step.expr) for step in working.steps
    ]
    chain = (" " if inline else " \\\\\n  &").join(steps)
    lines = [r"\begin{align*}", f"{LATEX.write(working.subject)} &{chain}", r"\end{align*}"]
    return "\n".join([*lines, _escaped(working.note)] if working.note else lines)


def _escaped(text: str) -> str:
    return printable(text).translate(_ESCAPES)
