"""Reports on measurements."""

from collections.abc import Iterable
from numbers import Number
from typing import Any, Unpack

from fourfold.errors import InputError
from fourfold.numbers import typed
from fourfold.numbers.typed import Typed
from fourfold.reports.measurement import MeasurementReport
from fourfold.reports.options import Gated, Options
from fourfold.tables.readings import Readings, Tolerance


def measure(
    measured: Any = None, true: Any = None, *, tolerance: Typed | None = None, **options: Unpack[Gated]
) -> MeasurementReport:
    """How far off are these readings?"""
    allowed = _tolerance(tolerance)
    readings, truths = (
        [each] if isinstance(each, str | Number | None) else list(each) for each in (measured, true)
    )
    return MeasurementReport(
        Options.read(options, Gated), _typed_readings(readings, truths, allowed), allowed
    )


def _typed_readings(
    measured: Iterable[Typed], true: Iterable[Typed], tolerance: Tolerance | None
) -> Readings:
    readings = [typed.measurement(each, "measured") for each in measured]
    truths = [typed.measurement(each, "true") for each in true]
    if not readings or len(truths) not in (1, len(readings)):
        raise InputError(
            f"There are {len(readings):,} readings and {len(truths):,} true values. "
            "Give `--true` once for all the readings, or once for each.",
            "true" if readings else "measured",
        )
    return Readings.of(list(zip(readings, truths * (len(readings) // len(truths)), strict=True)), tolerance)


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
