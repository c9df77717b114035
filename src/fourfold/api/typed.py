"""Reports from four counts, from two, or from three rates."""

from fourfold.api.arguments import Classes, Gates, IntervalMethod, Layout, Number
from fourfold.api.commands import command, read_options
from fourfold.errors import InputError
from fourfold.formula.arithmetic import EXACT
from fourfold.inference.designs import Design, Independent
from fourfold.metrics.two_class import CELLS_FROM_RATES
from fourfold.numbers import typed
from fourfold.numbers.exact import simplest
from fourfold.numbers.typed import Typed
from fourfold.options.facts import CLASS_NAMES, fact_options
from fourfold.options.graded import CHANCE, CORRECT_COUNT, TOTAL_COUNT
from fourfold.reports.evidence import Given
from fourfold.reports.report import report_on
from fourfold.reports.views import TwoClassReport
from fourfold.summaries.graded import Graded
from fourfold.summaries.rates import IMAGINED_CASES, Rates
from fourfold.summaries.two_class import TwoClass
from fourfold.tables.cells import Cells
from fourfold.tables.grades import Grades


@command(
    **fact_options(Cells._fields),
    correct=CORRECT_COUNT,
    total=TOTAL_COUNT,
    chance=CHANCE,
    classes=CLASS_NAMES,
)
def counts(
    *,
    tp: Number = None,
    fp: Number = None,
    fn: Number = None,
    tn: Number = None,
    correct: Number = None,
    total: Number = None,
    chance: Number = None,
    classes: Classes = None,
    prevalence: Number = None,
    comparator: bool = False,
    cost_fp: Number = None,
    cost_fn: Number = None,
    confidence: Number = None,
    interval: IntervalMethod = None,
    require: Gates = None,
    layout: Layout = None,
    explain: bool = False,
    all: bool = False,
    digits: Number = None,
) -> TwoClassReport:
    """How good is this test or model, and is its accuracy telling the truth?"""
    options = read_options("counts", locals()).for_report()
    if correct is not None and total is not None:
        graded = Graded(options, Independent(_grades(correct, total)))
        return report_on(TwoClassReport, Given(options, graded))
    cells = _cells(tp=tp, fp=fp, fn=fn, tn=tn)
    return report_on(
        TwoClassReport, Given(options, TwoClass(options, Independent(cells), options.class_names))
    )


def _cells(**given: Number) -> Cells:
    cells = Cells(*(typed.count("" if number is None else number, name) for name, number in given.items()))
    if not cells.total:
        raise InputError(
            "`--tp`, `--fp`, `--fn` and `--tn` are all 0, so there is nothing to score. "
            "Count at least one case.",
            "tp",
        )
    return cells


def _grades(correct: Typed, total: Typed) -> Grades:
    right, cases = typed.count(correct, "correct"), typed.count(total, "total")
    if not cases:
        raise InputError("`--total` is 0, so there is nothing to score. Count at least one case.", "total")
    if right > cases:
        raise InputError(
            f"`--correct` is {right:,}, which is more than the `--total` of {cases:,}.", "correct"
        )
    return Grades(right, cases - right)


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
    options = (
        read_options("rates", locals()).for_report().but(prevalence=None)
    )  # Here it is one of the rates.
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
