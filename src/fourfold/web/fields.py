"""What the page calls each option, and how it takes it."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from fourfold.deduce.facts import SYMBOLS
from fourfold.errors import InputError, named_in
from fourfold.options import RECORDS, Options
from fourfold.options.facts import fact_options
from fourfold.options.plans import PLAN_OPTIONS
from fourfold.options.record import Option
from fourfold.render.blocks import Matrix
from fourfold.render.stories.two_class import matrix
from fourfold.reports.report import Report
from fourfold.reports.views import Solution, TwoClassReport
from fourfold.words import capitalised

# Before a % sign, 0.9 is 0.9%.
_RATE_EXAMPLES = ("0.9, 90% or 9/10", "90% or 9/10")


class Field(NamedTuple):
    """`choices` are (value, label): a menu has its default first, and a switch has what ticking gives."""

    label: str
    kind: Literal["count", "rate", "text", "list", "menu", "switch"] = "text"
    hint: str = ""
    default: str = ""
    choices: tuple[tuple[str, str], ...] = ()


def field_of(record: Option[Any]) -> Field:
    if not record.takes:
        return Field(record.label, "switch", choices=(("1", record.label),))
    if not record.choices:
        return Field(record.label, record.widget, record.help, record.unset)
    # A menu's default is its blank choice.
    others = [(value, words) for value, words in record.choices.items() if value != record.default]
    return Field(
        record.label, "menu", choices=(("", record.choices.get(record.default, record.unset)), *others)
    )


_RECORDS = {**PLAN_OPTIONS, **RECORDS, **fact_options(SYMBOLS)}
FIELDS = {
    **{name: field_of(record) for name, record in _RECORDS.items()},
    "measured": Field("Measured", "list", "One reading, or several with spaces between them."),
    "true": Field("True value", "list", "One for all the readings, or one for each."),
    "yes": Field("Positive class", default="yes"),
    "no": Field("Negative class", default="no"),
    "layout": Field(Options.layout.label, "switch", choices=(("actual-rows", Options.layout.label),)),
}


def beside_field(error: InputError, fields: Mapping[str, Field] = FIELDS) -> str:
    """The message, with each option called what the page calls it."""

    def spell(option: str, value: str | None) -> str:
        name = option.replace("-", "_")
        label = fields[name].label if name in fields else capitalised(option)
        return f"{label} {value}" if value and not value.isupper() else label

    message = error.spelt(spell)
    if any(name in fields and fields[name].kind == "rate" for name in named_in(error)):
        return message.replace(*_RATE_EXAMPLES)
    return message


def matrix_of(typed: Mapping[str, str], report: Report | None) -> Matrix:
    """The matrix to type into. It keeps its headings while the input is being mended."""
    if isinstance(report, TwoClassReport) and hasattr(report, "counts"):  # Graded results have no cells.
        return matrix(report.counts, report.names, report.options)
    if isinstance(report, Solution):
        return Matrix(report.known, report.names, report.options.layout)
    yes, no = (typed.get(name) or FIELDS[name].default for name in ("yes", "no"))
    layout = "actual-rows" if typed.get("layout") == "actual-rows" else Options.layout.default
    return Matrix({}, (yes, no), layout)
