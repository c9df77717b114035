"""What the page calls each option, and how it takes it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from fourfold.errors import InputError
from fourfold.metrics.cells import QUANTITIES
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.numbers.display import Unit
from fourfold.render.blocks import Matrix
from fourfold.render.stories.two_class import matrix
from fourfold.reports.base import Report
from fourfold.reports.options import INTERVALS, LAYOUTS
from fourfold.reports.solution import Solution
from fourfold.reports.two_class import TwoClassReport
from fourfold.words import capitalised


class Field(NamedTuple):
    """`choices` are (value, label): a menu has its default first, and a switch has what ticking gives."""

    label: str
    kind: Literal["count", "rate", "text", "list", "menu", "switch"] = "text"
    hint: str = ""
    default: str = ""
    choices: tuple[tuple[str, str], ...] = ()


def _switch(label: str, value: str = "1") -> Field:
    return Field(label, "switch", choices=((value, label),))


FIELDS = {
    **{name: Field(capitalised(symbol.label), "count") for name, symbol in QUANTITIES.items()},
    **{
        name: Field(metric.title, "rate" if metric.unit is Unit.SHARE else "text", metric.meaning)
        for name, metric in TWO_CLASS.items()
    },
    "total": Field("Total cases", "count"),
    "positives": Field("Actual positives", "count"),
    "negatives": Field("Actual negatives", "count"),
    "measured": Field("Measured", "list", "One reading, or several with spaces between them."),
    "true": Field("True value", "list", "One for all the readings, or one for each."),
    "tolerance": Field("Tolerance", hint="Optional. How far off is acceptable: 0.5, or 5%."),
    "yes": Field("Positive class", default="yes"),
    "no": Field("Negative class", default="no"),
    "cost_fp": Field("Cost of a false alarm"),
    "cost_fn": Field("Cost of a miss"),
    "confidence": Field("Confidence", "rate", default="95"),
    "interval": Field("Interval", "menu", choices=(("", "Wilson"), (INTERVALS[1], "Exact"))),
    "layout": _switch("Swap rows and columns", LAYOUTS[1]),
    "comparator": _switch("Compare with another test, not the truth"),
    "all": _switch("Show everything"),
    "explain": _switch("Write out all the working"),
    "digits": Field("Decimal places", "count"),
    "limit": Field("Tables to find", "count", default="100"),
    "require": Field("Gates", "list"),
}


def beside_field(error: InputError, fields: Mapping[str, Field] = FIELDS) -> str:
    """The message, with each option called what the page calls it."""

    def spell(option: str, value: str | None) -> str:
        name = option.replace("-", "_")
        label = fields[name].label if name in fields else capitalised(option)
        return f"{label} {value}" if value else label

    return error.spelt(spell)


def matrix_of(typed: Mapping[str, str], report: Report | None) -> Matrix:
    """The matrix to type into. It keeps its headings while the input is being mended."""
    if isinstance(report, TwoClassReport):
        return matrix(report)
    if isinstance(report, Solution):
        return Matrix(report.known, report.names, report.options.layout)
    yes, no = (typed.get(name) or FIELDS[name].default for name in ("yes", "no"))
    return Matrix({}, (yes, no), LAYOUTS[typed.get("layout") == LAYOUTS[1]])
