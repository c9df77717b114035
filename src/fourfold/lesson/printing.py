"""Worksheets and keys as files, and as HTML for the page."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from markupsafe import Markup

from fourfold.errors import InputError
from fourfold.lesson.generator import PracticeSheet
from fourfold.lesson.worksheet import Paper, key, worksheet
from fourfold.render import html, latex, markdown, text
from fourfold.render.formats import FORMATS
from fourfold.render.html.templating import environment
from fourfold.render.saving import save
from fourfold.words import joined, quoted

_TEMPLATES = environment("fourfold.lesson")
_LATEX_PREAMBLE = rf"""\documentclass[a4paper]{{article}}
\usepackage[margin=25mm]{{geometry}}
{latex.PACKAGES}
\setlength{{\parskip}}{{1ex}}
\begin{{document}}
"""


def save_sheet(sheet: PracticeSheet, name: str) -> tuple[Path, Path]:
    """Write the worksheet, and its key beside it. The name's ending picks the format."""
    path = Path(name)
    if name == "-" or name.endswith("/") or not path.name or _is_special(path):
        raise InputError(
            f"`--worksheet`: {quoted(name)} is not a file's name. Give one such as sheet.html.", "worksheet"
        )
    write = _WRITERS.get(path.suffix.lower() or FORMATS["html"])
    if write is None:
        raise InputError(
            f"`--worksheet`: cannot write a {quoted(path.suffix)} file. End the name with "
            f"{joined(_WRITERS, 'or')}. A browser prints HTML to PDF.",
            "worksheet",
        )
    key_path = path.with_name(f"{path.stem}-key{path.suffix}")
    for target, paper in ((path, worksheet(sheet)), (key_path, key(sheet))):
        save(target, write(paper).encode(), "worksheet")
    return path, key_path


def paper_html(paper: Paper) -> Markup:
    """For an element of class `fourfold`, under the reports' styles and `stylesheet()`."""
    return Markup(_TEMPLATES.get_template("paper.html").render(paper=paper, blocks_html=html.blocks_html))


@cache
def stylesheet() -> str:
    return files("fourfold.lesson").joinpath("paper.css").read_text("utf-8")


def _is_special(path: Path) -> bool:
    """A folder, pipe or device has no place beside it for the key. `save` explains any other fault."""
    with suppress(OSError):
        return path.exists() and not path.is_file()
    return False


def _whole_html(paper: Paper) -> str:
    styles = Markup(html.stylesheet() + stylesheet())
    return _TEMPLATES.get_template("file.html").render(
        title=paper.title, styles=styles, body=paper_html(paper)
    )


def _whole_latex(paper: Paper) -> str:
    return _LATEX_PREAMBLE + paper.written(latex.write, "\n\\mbox{}\n") + "\\end{document}\n"


_WRITERS: dict[str, Callable[[Paper], str]] = {
    FORMATS["html"]: _whole_html,
    FORMATS["markdown"]: lambda paper: paper.written(markdown.write, "\n&nbsp;\n"),
    FORMATS["latex"]: _whole_latex,
    FORMATS["text"]: lambda paper: paper.written(text.write),
}
