"""A document as a LaTeX fragment."""

import re
from collections.abc import Iterator, Sequence

from fourfold.formula.notation import LATEX
from fourfold.formula.working import Working
from fourfold.render.blocks import Answer, Block, Figures, Heading, Hint, Matrix, Paragraph, Table, Workings
from fourfold.render.fitting import panels
from fourfold.words import printable

PACKAGES = r"\usepackage{amsmath,booktabs,graphicx}"

# Neither a table nor a formula can break, so each is kept to what a page holds when a little shrunk.
_WIDTH = 100
_ROWS = 36
_BEYOND_PDFLATEX = re.compile("[^\x00-\xff–—‘’€]")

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
        "“": "``",
        "”": "''",
        "≈": r"$\approx$",
        "√": r"$\surd$",
        "…": r"\dots{}",
    }
)


def write(blocks: Sequence[Block]) -> str:
    body = "\n\n".join(filter(None, map(_block, blocks)))
    needs = f"% Needs {PACKAGES}"
    if _BEYOND_PDFLATEX.search(body):
        needs += "\n% If pdfLaTeX lacks a letter in these labels, use LuaLaTeX with a font that has it."
    return f"{needs}\n\n{body}\n"


def _block(block: Block) -> str:
    match block:
        case Answer(text):
            return rf"\noindent\textbf{{{_escaped(text)}}}"
        case Heading(text):
            return rf"\subsubsection*{{{_escaped(text)}}}"
        case Paragraph(text):
            return rf"\noindent {_escaped(text)}"
        case Hint():
            return ""
        case Matrix() | Figures():
            return _block(block.table())
        case Table():
            return "\n\n".join(_tabulars(block))
        case Workings(workings, inline):
            return "\n".join(_working(each, inline) for each in workings)


def _tabulars(table: Table) -> Iterator[str]:
    for panel in panels(table, _WIDTH):
        head, body = (
            [" & ".join(map(_escaped, row)) + r" \\" for row in rows] for rows in (panel.head, panel.body)
        )
        for start in range(0, len(body), _ROWS):
            lines = [r"\toprule", *head, r"\midrule", *body[start : start + _ROWS], r"\bottomrule"]
            tabular = "\n".join([rf"\begin{{tabular}}{{{panel.align}}}", *lines, r"\end{tabular}"])
            yield _within_line(tabular, "center")


def _working(working: Working, inline: bool) -> str:
    steps = [
        ("= " if step.relation == "=" else r"\approx ") + LATEX.write(step.expr) for step in working.steps
    ]
    chain = (" " if inline else " \\\\\n  &").join(steps)
    lines = [r"$\begin{aligned}", f"{LATEX.write(working.subject)} &{chain}", r"\end{aligned}$"]
    formula = _within_line("\n".join(lines), "flushleft")
    return f"{formula}\n{_escaped(working.note)}\n" if working.note else formula


def _within_line(box: str, environment: str) -> str:
    """The box, shrunk only if it is wider than the line."""
    resize = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
    return "\n".join([rf"\begin{{{environment}}}", resize, box + "}", rf"\end{{{environment}}}"])


def _escaped(text: str) -> str:
    curled = re.sub(r'(?<!\S)"([^"]*)"(?!\w)', r"“\1”", printable(text))
    # TeX would join two hyphens into a dash.
    return re.sub("-(?=-)", "-{}", curled.translate(_ESCAPES))
