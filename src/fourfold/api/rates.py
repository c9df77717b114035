"""The report on a test at some prevalence, from its rates."""

from fourfold.api.arguments import Classes, Gates, Layout, Number
from fourfold.api.commands import command, read_options
from fourfold.errors import InputError
from fourfold.formula.arithmetic import EXACT
from fourfold.inference.designs import Design
from fourfold.metrics.two_class import CELLS_FROM_RATES
from fourfold.numbers import typed
from fourfold.numbers.exact import simplest
from fourfold.numbers.typed import Typed
from fourfold.options.facts import CLASS_NAMES, fact_options
from fourfold.reports.evidence import Given
from fourfold.reports.report import report_on
from fourfold.reports.views import TwoClassReport
from fourfold.summaries.rates import IMAGINED_CASES, Rates
from fourfold.tables.cells import Cells


@command(**fact_options(["sensitivity", "specificity", "prevalence", "total"]), classes=CLASS_NAMES)
def rates(
    *,
    sensitivity: Typed,
    specificity: Typed,
    prevalence: Typed,
    total: Number = None,
    classes: Classes = None,
    cost_fp: Number = None,
    cost_fn: Number = None,
    require: Gates = None,
    layout: Layout = None,
    explain: bool = False,
    all: bool = False,
    digits: Number = None,
) -> TwoClassReport:
    """What will a test do in a population? The counts are those expected in the total, or in 1,000 cases."""
    options = read_options("rates", locals()).for_report()
    options = options.but(prevalence=None)  # Here it is one of the rates.
    given = {"sensitivity": sensitivity, "specificity": specificity, "prevalence": prevalence}
    figures = {name: typed.rate(rate, name) for name, rate in given.items()}
    typed.refuse_bare_one(figures)
    size = IMAGINED_CASES if total is None else typed.count(total, "total")
    if not size:
        raise InputError("`--total` is 0. Give at least 1, or leave it out to see 1,000 cases.", "total")
    values = {name: figure.value for name, figure in figures.items()}
    cells = Cells(*(simplest(share.value(values, EXACT) * size) for share in CELLS_FROM_RATES.values()))
    return report_on(
        TwoClassReport, Given(options, Rates(options, Design(cells), options.class_names, rates=values))
    )
