"""What a row adds to the sums of readings, in floats. NumPy and lazy frames both work these terms."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from fourfold.errors import InputError
from fourfold.formula.arithmetic import OPERATORS
from fourfold.metrics.measurement import ERROR
from fourfold.numbers.tolerance import Tolerance
from fourfold.tables.moments import moment_factors

LARGEST = 1e100

Factors: TypeAlias = Mapping[str, tuple[Any, ...]]
"""Each sum's term, as one factor or two."""


def of_an_entry(terms: Mapping[str, Any], error: Any, true: Any) -> Factors:
    """The factors of every sum, from a row's `row_terms` and its values taken from their centres."""
    factors = {name: (term,) for name, term in terms.items()}
    return {**factors, "percent_squared": (terms["percent"],) * 2, **moment_factors(error, true)}


def of_a_cluster(terms: Mapping[str, Any], error: Any, true: Any) -> Factors:
    """The same for the few sums that a cluster needs."""
    factors = {name: (terms[name],) for name in ("absolute", "percent")}
    return {**factors, **moment_factors(error, true, degree=2)}


def is_within(tolerance: Tolerance, error: Any, true: Any, xp: Any) -> Any:
    allowed = float(tolerance.size) * xp.abs(true) if tolerance.relative else float(tolerance.size)
    # The limit is inclusive, so the last bits of rounding must not tip a reading that is on it.
    return xp.abs(error) <= allowed * (1 + 2**-50)


def plain_error(measured: Any, true: Any) -> Any:
    return ERROR.formula.value({"measured": measured, "true": true}, OPERATORS)


def decimal_error(measured: Any, true: Any, xp: Any) -> Any:
    """The difference of the decimals that two floats stand for, where each has at most 15 digits.

    As floats, 1000000000.1 − 1000000000 is 0.10000002. Scaled up to whole numbers, it is exact.
    `xp` supplies NumPy's functions, for arrays or for a frame.
    """
    larger = xp.maximum(xp.maximum(xp.abs(measured), xp.abs(true)), 1e-8)
    scale = xp.power(10.0, xp.maximum(14 - xp.floor(xp.log10(larger)), 0))
    whole_measured, whole_true = xp.rint(measured * scale), xp.rint(true * scale)
    are_decimals = (whole_measured / scale == measured) & (whole_true / scale == true)
    return xp.where(
        are_decimals, plain_error(whole_measured, whole_true) / scale, plain_error(measured, true)
    )


def out_of_range() -> InputError:
    return InputError(
        "A reading or a true value is infinite or beyond ±10^100. Mend it, or leave it empty.", "measured"
    )
