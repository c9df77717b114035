"""Reports from four counts, or from three rates."""

from collections.abc import Sequence
from typing import Unpack

from fourfold.errors import InputError
from fourfold.formula.arithmetic import EXACT
from fourfold.metrics.two_class import CELLS_FROM_RATES
from fourfold.numbers import typed
from fourfold.numbers.exact import simplest
from fourfold.numbers.typed import Typed
from fourfold.reports.options import Options, Priced, Sampled, class_names
from fourfold.reports.rates import IMAGINED_CASES, RatesReport
from fourfold.reports.two_class import TwoClassReport
from fourfold.tables.cells import Cells


def counts(
    *,
    tp: Typed,
    fp: Typed,
    fn: Typed,
    tn: Typed,
    classes: str | Sequence[object] | None = None,
    **options: Unpack[Sampled],
) -> TwoClassReport:
    """How good is this test or model, and is its accuracy telling the truth?

    The four are true positives, false positives (false alarms), false negatives (misses) and true
    negatives. `classes` names the two classes, positive first.
    """
    cells = Cells(*map(typed.count, (tp, fp, fn, tn), Cells._fields))
    if not cells.total:
        raise InputError(
            "`--tp`, `--fp`, `--fn` and `--tn` are all 0, so there is nothing to score. "
            "Count at least one case.",
            "tp",
        )
    return TwoClassReport(Options.read(options), cells, class_names(classes)).validated()


def rates(
    *,
    sensitivity: Typed,
    specificity: Typed,
    prevalence: Typed,
    total: Typed | None = None,
    classes: str | Sequence[object] | None = None,
    **options: Unpack[Priced],
) -> RatesReport:
    """What will a test do in a population? The counts are those expected in `total` cases, or in 1,000."""
    given = {"sensitivity": sensitivity, "specificity": specificity, "prevalence": prevalence}
    figures = {name: typed.rate(rate, name) for name, rate in given.items()}
    typed.refuse_bare_one(figures)
    size = IMAGINED_CASES if total is None else typed.count(total, "total")
    if not size:
        raise InputError("`--total` is 0. Give at least 1, or leave it out to see 1,000 cases.", "total")
    values = {name: figure.value for name, figure in figures.items()}
    cells = Cells(*(simplest(share.value(values, EXACT) * size) for share in CELLS_FROM_RATES.values()))
    return RatesReport(Options.read(options, Priced), cells, class_names(classes), rates=values).validated()
