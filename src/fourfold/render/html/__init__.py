"""A document as HTML: for the page, for a notebook, or as one file."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from markupsafe import Markup

from fourfold.formula.working import Working
from fourfold.render.blocks import Answer, Block
from fourfold.render.html.advice import for_the_page
from fourfold.render.html.templating import environment
from fourfold.render.stories import document
from fourfold.reports.report import Report

_TEMPLATES = environment()


def blocks_html(blocks: Sequence[Block], picked: str | None = None) -> Markup:
    """Any blocks, for the page. The metric named `picked` is open."""
    return _macro("blocks", [for_the_page(block) for block in blocks], picked)


def working_html(working: Working) -> Markup:
    """The working as MathML, a step to a line."""
    return _macro("working", working)


def report_html(report: Report) -> Markup:
    """The report and its charts, for the page."""
    return _illustrated(report, [for_the_page(block) for block in document(report)])


def fragment(report: Report) -> str:
    """The report and its charts, with styles that reach nothing outside it."""
    return str(_report(report, document(report)))  # Markup would escape whatever a caller joins to it.


def standalone(report: Report) -> str:
    """One file that needs no other, and no script."""
    blocks = document(report)
    title = next((block.text for block in blocks if isinstance(block, Answer)), "Report")
    return _TEMPLATES.get_template("standalone.html").render(title=title, report=_report(report, blocks))


@cache
def stylesheet() -> str:
    return files(__name__).joinpath("report.css").read_text("utf-8")


def _report(report: Report, blocks: Sequence[Block]) -> Markup:
    return _macro("report", _illustrated(report, blocks), Markup(stylesheet()))


def _illustrated(report: Report, blocks: Sequence[Block]) -> Markup:
    from fourfold.render.charts import charts_of, svg

    pictures = [
        (chart, f"data:image/svg+xml;base64,{b64encode(svg(chart)).decode()}") for chart in charts_of(report)
    ]
    return _macro("illustrated", blocks, pictures)


def _macro(name: str, *arguments: object) -> Markup:
    return Markup(getattr(_TEMPLATES.get_template("blocks.html").module, name)(*arguments))
