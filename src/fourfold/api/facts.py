"""Reports from any mix of facts about a table."""

from fourfold.api.arguments import Classes, Gates, IntervalMethod, Layout, Number
from fourfold.api.commands import command, read_options
from fourfold.deduce.facts import SYMBOLS, linear_form
from fourfold.deduce.given import read_for_check, read_for_solve
from fourfold.deduce.listing import list_tables
from fourfold.errors import InputError
from fourfold.options.facts import CLASS_NAMES, fact_options
from fourfold.reports.evidence import Given
from fourfold.reports.report import report_on
from fourfold.reports.views import Checked, Solution
from fourfold.summaries.checked import Fitting
from fourfold.summaries.solution import Solved

MAX_LISTED = 100_000


def solvable() -> list[str]:
    """The facts that `solve` takes: counts, and metrics that are a ratio of sums of cells."""
    return [name for name in SYMBOLS if linear_form(name)]


@command(**fact_options(solvable()), classes=CLASS_NAMES)
def solve(
    *,
    classes: Classes = None,
    cost_fp: Number = None,
    cost_fn: Number = None,
    confidence: Number = None,
    interval: IntervalMethod = None,
    require: Gates = None,
    layout: Layout = None,
    explain: bool = False,
    all: bool = False,
    digits: Number = None,
    **facts: Number,
) -> Solution:
    """What follows from these facts? Give any mix of cells, totals and rates."""
    options = read_options("solve", locals()).for_report()
    return report_on(Solution, Given(options, Solved(options, read_for_solve(facts))))


@command(**fact_options(SYMBOLS), classes=CLASS_NAMES)
def check(
    *,
    limit: Number = None,
    classes: Classes = None,
    layout: Layout = None,
    explain: bool = False,
    all: bool = False,
    digits: Number = None,
    **facts: Number,
) -> Checked:
    """Can these printed, rounded figures be true? Give each as text, as printed, trailing zeros included."""
    options = read_options("check", locals()).for_report()
    if not 1 <= options.limit <= MAX_LISTED:
        raise InputError(f"`--limit` runs from 1 to {MAX_LISTED:,}.", "limit")
    given = read_for_check(facts)
    return report_on(Checked, Given(options, Fitting(options, given, *list_tables(given, options.limit))))
