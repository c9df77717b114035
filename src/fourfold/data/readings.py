"""Summing a long series of readings in floats, without losing small errors beside large values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from fourfold.data.blocks import BLOCK, in_parallel
from fourfold.data.coded import MAX_LABELS, Array, Coded, TooManyLabels, compacted
from fourfold.data.precision import widened
from fourfold.errors import InputError
from fourfold.formula.arithmetic import OPERATORS
from fourfold.metrics.measurement import ERROR
from fourfold.numbers.exact import decimal
from fourfold.numbers.tolerance import Tolerance
from fourfold.tables.readings import EXACT_READINGS, SAMPLE, Readings, row_terms

LARGEST = 1e100


def float_terms(measured: Any, true: Any, tolerance: Tolerance | None, xp: Any = np) -> dict[str, Any]:
    """Each row's error and its other terms. `xp` supplies NumPy's functions, for arrays or for a frame."""
    error = _decimal_error(measured, true, xp)
    terms = row_terms(error, true, xp)
    if tolerance:
        allowed = float(tolerance.size) * xp.abs(true) if tolerance.relative else float(tolerance.size)
        # The limit is inclusive, so the last bits of rounding must not tip a reading that is on it.
        terms["within"] = xp.abs(error) <= allowed * (1 + 2**-50)
    return terms


def _decimal_error(measured: Any, true: Any, xp: Any) -> Any:
    """The difference of the decimals that two floats stand for, where each has at most 15 digits.

    As floats, 1000000000.1 − 1000000000 is 0.10000002. Scaled up to whole numbers, it is exact.
    """
    larger = xp.maximum(xp.maximum(xp.abs(measured), xp.abs(true)), 1e-8)
    scale = xp.power(10.0, xp.maximum(14 - xp.floor(xp.log10(larger)), 0))
    whole = {"measured": xp.rint(measured * scale), "true": xp.rint(true * scale)}
    are_decimals = (whole["measured"] / scale == measured) & (whole["true"] / scale == true)
    plain = ERROR.formula.value({"measured": measured, "true": true}, OPERATORS)
    return xp.where(are_decimals, ERROR.formula.value(whole, OPERATORS) / scale, plain)


def from_sums(sums: Mapping[str, Any], centre: float, sample: Sequence[tuple[float, float]] = ()) -> Readings:
    """Readings from float sums, in which "deviation" is Σ(error − centre)²."""
    known = dict(sums)
    ends = [known.pop(end) for end in ("least_true", "most_true")]
    if not all(np.isfinite(float(value)) for value in known.values()):
        raise out_of_range()
    deviation, n = Fraction(known.pop("deviation")), int(known["n"])
    total = Fraction(known["sum_error"])
    fields: dict[str, Any] = {
        name: Fraction(value) if name.startswith("sum_") else int(value) for name, value in known.items()
    }
    return Readings(
        **fields,
        sum_squared_error=deviation + 2 * Fraction(centre) * total - n * Fraction(centre) ** 2,
        exact=False,
        true_values=frozenset(decimal(float(end)) for end in ends if n),
        sample=tuple(sample),
    )


def out_of_range() -> InputError:
    return InputError(
        "A reading or a true value is infinite or beyond ±10^100. Mend it, or leave it empty.", "measured"
    )


def summarise(
    measured: Array, true: Array, groups: Coded | None, tolerance: Tolerance | None
) -> dict[Any, Readings]:
    """The readings of each raw group label, or of no labels without groups."""
    measured, true = widened(measured), widened(true)
    if groups and len(compacted(groups).labels) > MAX_LABELS:
        raise TooManyLabels
    if groups is None:
        return {(): _summarise(measured, true, tolerance, SAMPLE, len(measured) <= EXACT_READINGS)}
    return {
        groups.labels[code]: _summarise(
            measured[rows],
            true[rows],
            tolerance,
            SAMPLE * len(rows) // len(measured) + 1,
            len(measured) <= EXACT_READINGS,
        )
        for code, rows in enumerate(rows_by_code(groups.codes, len(groups.labels)))
        if len(rows)
    }


def rows_by_code(codes: Array, size: int) -> list[Array]:
    """The places of the rows that hold each code."""
    order = np.argsort(codes.astype(np.min_scalar_type(size)), kind="stable")
    return np.split(order, np.cumsum(np.bincount(codes, minlength=size))[:-1])


def _summarise(
    measured: Array, true: Array, tolerance: Tolerance | None, sample: int, exact: bool
) -> Readings:
    no_true = np.isnan(true)
    gaps = no_true | np.isnan(measured)
    missing, missing_true = int(np.count_nonzero(gaps)), int(np.count_nonzero(no_true))
    if missing:
        measured, true = measured[~gaps], true[~gaps]
    if len(true) and max(-measured.min(), measured.max(), -true.min(), true.max()) > LARGEST:
        raise out_of_range()
    if exact or not len(true):
        pairs = [(decimal(m), decimal(t)) for m, t in zip(measured.tolist(), true.tolist(), strict=True)]
        readings = Readings.of(pairs, tolerance)
    else:

        def work(blocks: Iterator[slice]) -> Readings:
            return Readings.total([_block(measured[block], true[block], tolerance) for block in blocks])

        shares = in_parallel(work, len(true), 64, BLOCK // 2)
        step = -(-len(true) // sample)
        spread = zip(measured[::step].tolist(), true[::step].tolist(), strict=True)
        readings = replace(Readings.total(shares), sample=tuple(spread))
    return replace(readings, missing_true=missing_true, missing_measured=missing - missing_true)


def _block(measured: Array, true: Array, tolerance: Tolerance | None) -> Readings:
    with np.errstate(over="ignore"):
        terms = float_terms(measured, true, tolerance)
    errors = terms["sum_error"]
    centre = float(errors.mean())
    offsets = errors - centre
    sums: dict[str, Any] = {
        name: np.count_nonzero(term) if term.dtype == bool else float(term.sum())
        for name, term in terms.items()
    }
    sums["sum_error"] = len(true) * Fraction(centre) + Fraction(float(offsets.sum()))
    sums.update(
        n=len(true), deviation=float((offsets * offsets).sum()), least_true=true.min(), most_true=true.max()
    )
    return from_sums(sums, centre)
