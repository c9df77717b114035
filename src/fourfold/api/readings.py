"""Reports on measurements."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from numbers import Integral
from numbers import Number as AnyNumber
from typing import Any, Literal

from fourfold.api.arguments import (
    Column,
    Conditions,
    Data,
    DecimalMark,
    Gates,
    Lines,
    Number,
    Quotes,
    Spellings,
)
from fourfold.api.commands import command, read_options
from fourfold.errors import InputError
from fourfold.numbers import typed
from fourfold.options import ID_WITH_TRUTH, Options
from fourfold.options.readers import is_none
from fourfold.reports.measured import MeasuredRows, TypedReadings
from fourfold.reports.report import report_on
from fourfold.reports.views import Measurement
from fourfold.tables.readings import EXACT_READINGS

_MISSING = replace(
    Options.missing,
    label="Missing readings",
    takes="drop",
    help="Leave out rows with a gap, and let gates pass despite them.",
    choices={"drop": "Leave out"},
)
_COMPARATOR = replace(
    Options.comparator,
    label="Compare with another method, not the truth",
    help="Neither method is the truth: fit Deming's line, and give Lin's concordance.",
)


@command(
    id=ID_WITH_TRUTH,
    missing=_MISSING,
    comparator=_COMPARATOR,
    labels=replace(Options.labels, needs=("by", "where")),
)
def measure(
    measured: Column = None,
    true: Column = None,
    *,
    tolerance: Number = None,
    comparator: bool = False,
    data: Data = None,
    by: Column = None,
    cluster: Column = None,
    truth: Data = None,
    id: str | int | None = None,
    where: Conditions = None,
    labels: Spellings = None,
    missing: Literal["drop"] | None = None,
    sheet: str | int | None = None,
    header: int | str | None = None,
    skip: Lines = None,
    delimiter: str | None = None,
    quotes: Quotes = None,
    records: str | None = None,
    encoding: str | None = None,
    decimal: DecimalMark = None,
    confidence: Number = None,
    require: Gates = None,
    explain: bool = False,
    all: bool = False,
    digits: Number = None,
) -> Measurement:
    """How far off is this reading, or this series of readings? One true value may serve for them all."""
    options = read_options("measure", locals())
    has_columns = data is not None or by is not None or not (cluster is None or is_none(cluster))
    if not has_columns and _is_typed(measured) and _is_typed(true):
        return report_on(Measurement, TypedReadings(options.for_report(), _typed_pairs(options)))
    return report_on(Measurement, _read_rows(options))


def _read_rows(options: Options) -> MeasuredRows:
    from fourfold.api.inputs import open_source, optional_columns
    from fourfold.api.locations import kept
    from fourfold.data.columns import ColumnQuestion
    from fourfold.data.roles import MEASURED, TRUE

    def read(data: Any, true: Any, is_constant: bool) -> MeasuredRows:
        wanted = {MEASURED: options.measured} if is_constant else {MEASURED: options.measured, TRUE: true}
        wanted.update(optional_columns(options))
        constant = float(typed.measurement(true, "true")) if is_constant else None
        source = open_source(wanted, options.but(data=data))
        return MeasuredRows.of(source.readings(constant, options.tolerance), options, source.receipts)

    true = _alone(options.true)
    if options.data is None or not isinstance(true, str | Integral):
        return read(options.data, true, isinstance(true, str | AnyNumber))
    # A whole number or text may name a column. Failing that, it is the one true value.
    with kept(options.data) as data:
        try:
            return read(data, true, is_constant=False)
        except ColumnQuestion:
            if not typed.read_decimal(typed.plain_digits(str(true)), "true"):
                raise
            return read(data, true, is_constant=True)


def _alone(given: Any) -> Any:
    """The only value of a sequence of one. Anything else stays as it is."""
    if getattr(given, "size", 0) == 1 and hasattr(given, "item"):
        return given.item()
    return given[0] if isinstance(given, list | tuple) and len(given) == 1 else given


def _is_typed(given: Any) -> bool:
    """Whether it is a few numbers as someone would type them, with no gaps."""
    if isinstance(given, list | tuple):
        is_short = len(given) <= EXACT_READINGS or (isinstance(given, tuple) and isinstance(given[0], str))
        return is_short and all(isinstance(each, str | AnyNumber) and each == each for each in given)
    return isinstance(given, str | AnyNumber | None)


def _typed_pairs(options: Options) -> list[tuple[Fraction, Fraction]]:
    readings, truths = _typed_numbers(options.measured, "measured"), _typed_numbers(options.true, "true")
    if len(truths) == 1:
        truths = [*truths] * len(readings)
    if len(truths) != len(readings):
        raise InputError(
            f"There are {len(readings):,} readings and {len(truths):,} true values. "
            "Give `--true` once for all the readings, or once for each.",
            "true" if readings else "measured",
        )
    return list(zip(readings, truths, strict=True))


def _typed_numbers(given: Any, name: str) -> Sequence[Fraction]:
    return [typed.measurement(each, name) for each in (given if isinstance(given, list | tuple) else [given])]
