"""The Jinja environment that reports and the page share."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fourfold.formula.notation import MATHML
from fourfold.metrics.record import Metric
from fourfold.render.blocks import brief
from fourfold.render.text import one_line
from fourfold.tables.cells import Cells
from fourfold.words import capitalised, printable

# Firefox breaks a line only at the top level of a formula, so a root holds a formula of its own.
_ROOT = '<msqrt><mtext><span class="root"><math displaystyle="true">{}</math></span></mtext></msqrt>'
_MATHML = MATHML._replace(templates={**MATHML.templates, "sqrt": _ROOT})


def environment(*packages: str) -> Environment:
    """Finds templates in `packages`, and then the reports' own. Everything that is not Markup is escaped."""
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "fourfold.render.html")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals["CELLS"] = Cells._fields
    templates.filters.update(
        kind=lambda block: type(block).__name__,
        mathml=lambda expr: Markup(_MATHML.write(expr)),
        brief=brief,
        one_line=one_line,
        printable=printable,
        capitalised=capitalised,
        lit_cells=_lit_cells,
    )
    return templates


def _lit_cells(metric: Metric) -> list[list[str]]:
    """The cells in the numerator and in the denominator. Other kinds of term have no place in a matrix."""
    return [[cell for cell in Cells._fields if cell in side] for side in metric.parts]
