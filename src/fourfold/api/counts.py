"""The report on four counts, or on two."""

from fourfold.api.arguments import Classes, Gates, IntervalMethod, Layout, Number
from fourfold.api.commands import command, read_options
from fourfold.errors import InputError
from fourfold.inference.designs import Independent
from fourfold.numbers import typed
from fourfold.numbers.typed import Typed
from fourfold.options import Options
from fourfold.options.facts import CLASS_NAMES, CORRECT_COUNT, TOTAL_COUNT, fact_options
from fourfold.reports.evidence import Given
from fourfold.reports.report import report_on
from fourfold.reports.views import TwoClassReport
from fourfold.summaries.summary import Summary
from fourfold.summaries.two_class import TwoClass
from fourfold.tables.cells import Cells


@command(**fact_options(Cells._fields), correct=CORRECT_COUNT, total=TOTAL_COUNT, classes=CLASS_NAMES)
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
        return report_on(TwoClassReport, Given(options, _graded(correct, total, options)))
    table = TwoClass(options, Independent(_cells(tp=tp, fp=fp, fn=fn, tn=tn)), options.class_names)
    return report_on(TwoClassReport, Given(options, table))


def _cells(**given: Number) -> Cells:
    cells = Cells(*(typed.count("" if number is None else number, name) for name, number in given.items()))
    if not cells.total:
        raise InputError(
            "`--tp`, `--fp`, `--fn` and `--tn` are all 0, so there is nothing to score. "
            "Count at least one case.",
            "tp",
        )
    return cells


def _graded(correct: Typed, total: Typed, options: Options) -> Summary:
    from fourfold.summaries.graded import Graded
    from fourfold.tables.grades import Grades

    right, cases = typed.count(correct, "correct"), typed.count(total, "total")
    if not cases:
        raise InputError("`--total` is 0, so there is nothing to score. Count at least one case.", "total")
    if right > cases:
        raise InputError(
            f"`--correct` is {right:,}, which is more than the `--total` of {cases:,}.", "correct"
        )
    return Graded(options, Independent(Grades(right, cases - right)))
