"""Reports on measurements."""

from collections.abc import Sequence
from numbers import Integral, Number
from typing import Any, Unpack

from fourfold.errors import InputError
from fourfold.numbers import typed
from fourfold.numbers.typed import Typed
from fourfold.reports.measurement import MeasurementReport
from fourfold.reports.options import Gated, Options
from fourfold.tables.readings import EXACT_READINGS, Readings, Tolerance


def measure(
    measured: Any = None,
    true: Any = None,
    *,
    tolerance: Typed | None = None,
    data: Any = None,
    by: Any = None,
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    **options: Unpack[Gated],
) -> MeasurementReport:
    """How far off are these readings?

    `measured` and `true` are numbers or sequences, or name columns of `data`; one true value may serve
    for all. `tolerance` is an amount, or with a % sign a share of the true value.
    """
    settings, allowed = Options.read(options, Gated), _tolerance(tolerance)
    if data is None and by is None and _is_typed(measured) and _is_typed(true):
        return MeasurementReport(settings, _typed_readings(measured, true, allowed), allowed).validated()

    from fourfold.api.inputs import describe, kept, open_source, take_reading
    from fourfold.data.columns import ColumnQuestion
    from fourfold.data.labels import reconcile_groups
    from fourfold.data.sources import added

    reading = take_reading({"sheet": sheet, "encoding": encoding, "decimal": decimal})

    def read(rows: Any, constant: float | None) -> tuple[Any, dict[Any, Readings]]:
        roles = {"measured": measured} if constant is not None else {"measured": measured, "true": true}
        source = open_source(rows, roles, {"by": by}, reading)
        return source, source.readings(constant, allowed)

    if getattr(true, "size", 0) == 1 or (isinstance(true, list | tuple) and len(true) == 1):
        true = true.item() if hasattr(true, "item") else true[0]
    # A whole number or text may name a column. Failing that, it is the one true value.
    may_be_name = data is not None and isinstance(true, str | Integral)
    is_number = isinstance(true, str | Number)
    with kept(data) as rows:
        try:
            source, parts = read(
                rows, float(typed.measurement(true, "true")) if is_number and not may_be_name else None
            )
        except ColumnQuestion:
            if not (may_be_name and typed.read_decimal(typed.plain_digits(str(true)), "true")):
                raise
            source, parts = read(rows, float(typed.measurement(true, "true")))
    groups = {}
    if by is not None:
        names, places = reconcile_groups(list(parts), "exact")
        by_place = added({place: part} for place, part in zip(places, parts.values(), strict=True))
        groups = {name: by_place[place] for place, name in enumerate(names)}
    overall = Readings.total(list(parts.values()))
    if not overall.n:
        raise InputError(
            "No row has both a reading and a true value, so there is nothing to measure.", "measured"
        )
    return MeasurementReport(settings, overall, allowed, groups, describe(source)).validated()


def _is_typed(given: Any) -> bool:
    """Whether it is a few numbers as someone would type them, with no gaps."""
    if isinstance(given, list | tuple):
        is_short = len(given) <= EXACT_READINGS or (isinstance(given, tuple) and isinstance(given[0], str))
        return is_short and all(isinstance(each, str | Number) and each == each for each in given)
    return isinstance(given, str | Number | None)


def _typed_readings(measured: Any, true: Any, tolerance: Tolerance | None) -> Readings:
    def numbers(given: Any, field: str) -> Sequence[Any]:
        return [
            typed.measurement(each, field) for each in (given if isinstance(given, list | tuple) else [given])
        ]

    readings, truths = numbers(measured, "measured"), numbers(true, "true")
    if not readings or len(truths) not in (1, len(readings)):
        raise InputError(
            f"There are {len(readings):,} readings and {len(truths):,} true values. "
            "Give `--true` once for all the readings, or once for each.",
            "true" if readings else "measured",
        )
    return Readings.of(
        list(zip(readings, [*truths] * (len(readings) // len(truths)), strict=True)), tolerance
    )


def _tolerance(given: Typed | None) -> Tolerance | None:
    if given is None:
        return None
    if isinstance(given, str):
        given = given.strip().removeprefix("±")
    relative = isinstance(given, str) and given.endswith("%")
    size = typed.figure(given, "tolerance").value if relative else typed.measurement(given, "tolerance")
    if size < 0:
        raise InputError(
            "`--tolerance` is negative. Give how far off a reading may be, such as 0.5 or 5%.", "tolerance"
        )
    return Tolerance(size, relative)
