"""The parts of a document. Every format sets the same blocks, so every door tells the same story.

Blocks hold plain text, users' text included. Escaping is each format's job.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from fourfold.formula.arithmetic import EXACT
from fourfold.formula.tree import Apply, as_quotient
from fourfold.formula.working import Working, fill_in
from fourfold.numbers.display import MINUS, Unit, amount, percent
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.wording import AGAINST_TRUTH, Wording
from fourfold.tables.cells import Cells

_WIDEST_FRACTION = 17
_SMALL_DENOMINATOR = 1000


class Answer(NamedTuple):
    """The sentence that a report leads with."""

    text: str


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: str
    tone: Literal["plain", "good", "warning", "aside"] = "plain"


class Offer(NamedTuple):
    """An option worth adding. `value` names what it takes, unless it is a switch."""

    option: str
    purpose: str
    value: str = ""


class Hint(NamedTuple):
    """What to try next. Only text shows it, spelt as flags or as keywords."""

    offers: Sequence[Offer]


class Table(NamedTuple):
    """`align` has an l or an r for each column."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str

    def without_empty_columns(self) -> "Table":
        used = [place for place in range(len(self.header)) if any(row[place] for row in self.rows)]
        header, *rows = ([row[place] for place in used] for row in (self.header, *self.rows))
        return Table(header, rows, "".join(self.align[place] for place in used))


class Matrix(NamedTuple):
    """A two-class table. `known` holds cells and sums of cells by name; those it lacks are unknown."""

    known: Mapping[str, Any]
    names: tuple[str, str]
    layout: str
    wording: Wording = AGAINST_TRUTH

    @property
    def grid(self) -> Sequence[Sequence[str]]:
        """The name of the count at each place, margins included."""
        grid = [
            ("tp", "fp", "predicted_positives"),
            ("fn", "tn", "predicted_negatives"),
            ("positives", "negatives", "total"),
        ]
        return grid if self.layout == "predicted-rows" else list(zip(*grid, strict=True))

    @property
    def axes(self) -> tuple[list[str], list[str]]:
        """The headings of the rows and of the columns."""
        predicted, actual = (
            [*(f"{axis} {name}" for name in self.names), "Total"]
            for axis in (self.wording.predicted, self.wording.actual)
        )
        return (predicted, actual) if self.layout == "predicted-rows" else (actual, predicted)

    def shown(self, name: str) -> str:
        return "?" if self.known.get(name) is None else amount(self.known[name])

    def table(self) -> Table:
        def cell(name: str) -> str:
            words = self.wording.cells.get(name)
            return f"{words} ({name.upper()}) {self.shown(name)}" if words else self.shown(name)

        rows, columns = self.axes
        return Table(
            ["", *columns],
            [[row, *map(cell, names)] for row, names in zip(rows, self.grid, strict=True)],
            "lrrr",
        )


class Figures(NamedTuple):
    """Metrics, each with its interval, and with its fraction if they come `from_counts`."""

    estimates: Sequence[Estimate]
    confidence: float
    from_counts: bool = True

    @property
    def fractions(self) -> list[str]:
        return [fraction_text(each) if self.from_counts else "" for each in self.estimates]

    @property
    def interval_heading(self) -> str:
        has_column = any(each.interval or each.withheld for each in self.estimates)
        return interval_heading(self.confidence) if has_column else ""

    def table(self) -> Table:
        header = ["Metric", "Value", "Fraction", self.interval_heading]
        rows = [
            [each.metric.title, each.shown(), fraction, _interval_text(each)]
            for each, fraction in zip(self.estimates, self.fractions, strict=True)
        ]
        return Table(header, rows, "lrrl").without_empty_columns()


class Workings(NamedTuple):
    """`inline` sets each on one line."""

    workings: Sequence[Working]
    inline: bool = False


Block: TypeAlias = Answer | Heading | Paragraph | Hint | Table | Matrix | Figures | Workings


def brief(working: Working) -> Working:
    """The formula, the numbers in it and the answer, which is enough for one line."""
    return replace(working, steps=(*working.steps[:2], *working.steps[2:][-1:]))


def with_brief_working(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, with a line of working for each metric under its table."""
    extended: list[Block] = []
    for block in blocks:
        extended.append(block)
        if isinstance(block, Figures):
            extended.append(Workings([brief(each.steps) for each in block.estimates], inline=True))
    return extended


def interval_heading(confidence: float) -> str:
    return f"{percent(confidence, 7)} interval"


def fraction_text(estimate: Estimate) -> str:
    """The figure as it was counted, such as 85/100, or else in its lowest terms, if that tells anything."""
    if estimate.metric.unit not in (Unit.SHARE, Unit.RATIO) or estimate.fraction is None:
        return ""
    forms = (_as_counted(estimate), str(estimate.fraction))
    return next((text.replace("-", MINUS) for text in forms if text and _is_telling(text, estimate)), "")


def _as_counted(estimate: Estimate) -> str:
    """The two sides of the formula's division, if they are whole, and neither is a fraction or a root."""
    sides = as_quotient(fill_in(estimate.formula, estimate.values))
    if not sides or any(isinstance(side, Apply) and side.operation in ("/", "sqrt") for side in sides):
        return ""
    top, bottom = (side.value({}, EXACT) for side in sides)
    is_whole = all(isinstance(each, int | Fraction) and each % 1 == 0 for each in (top, bottom))
    return f"{top}/{bottom}" if is_whole and bottom > 0 else ""


def _interval_text(estimate: Estimate) -> str:
    """The interval, or why there is none."""
    if estimate.withheld:
        return f"none: {estimate.withheld}"
    return estimate.undefined or estimate.shown_interval()


def _is_telling(fraction: str, estimate: Estimate) -> bool:
    """Whether it is small, or on the scale of the cases, which F1 may count twice. Products are noise."""
    values = estimate.values
    cases = values.get("total") or sum(values.get(cell) or 0 for cell in Cells._fields)
    denominator = int(fraction.partition("/")[2] or 1)
    return len(fraction) <= _WIDEST_FRACTION and denominator <= max(_SMALL_DENOMINATOR, 2 * cases)
