"""Summing arrays of readings in floats, without losing small errors beside large values."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fourfold.data.blocks import BLOCK, in_parallel
from fourfold.data.coded import MAX_LABELS, Array, TooManyLabels, encode, encode_role
from fourfold.data.pooling import ENDS, end_by_code, pooled
from fourfold.data.precision import widened
from fourfold.data.reading_clusters import ClusterSums, clusters_of
from fourfold.data.reading_tally import ReadingTally, Sample, entries_of
from fourfold.data.reading_terms import (
    LARGEST,
    Factors,
    decimal_error,
    is_within,
    of_a_cluster,
    of_an_entry,
    out_of_range,
    plain_error,
)
from fourfold.data.roles import CLUSTER, Role
from fourfold.errors import InputError
from fourfold.numbers.exact import as_float
from fourfold.numbers.tolerance import Tolerance
from fourfold.tables.moments import centred
from fourfold.tables.readings import ROW_SUMS, Pair, Readings, row_terms

_WIDE_ERRORS = 1e-4
"""If errors vary by this share of the values, the rounding of floats is past their twelfth digit."""

_RUN = 2**13
"""BLAS sums products quickest, and starts no threads of its own for a run as short as this."""


def tally_readings(
    measured: Array, true: Array, labels: Mapping[Role, Any], tolerance: Tolerance | None
) -> ReadingTally:
    """The sums of each combination of raw labels."""
    measured, true = widened(measured), widened(true)
    columns = {role: encode(values) for role, values in labels.items() if role != CLUSTER}
    keys, entries, size = entries_of(columns, len(measured))
    if size > MAX_LABELS:
        raise TooManyLabels

    def work(blocks: Iterator[slice]) -> list[dict[str, Any]]:
        totals = ((block, _ByCode(entries[block], size) if keys else _Together()) for block in blocks)
        return [_sums(measured[block], true[block], tolerance, total) for block, total in totals]

    shares = in_parallel(work, max(len(measured), 1), 16, max(2 * BLOCK, 16 * size))
    parts = [part for share in shares for part in share]
    by_block = {name: np.array([part[name] for part in parts], float).ravel() for name in parts[0]}
    sums = pooled(by_block, np.tile(np.arange(size), len(parts)), size)
    tally = ReadingTally(keys, sums, Sample.of(entries, measured, true), len(measured))
    if CLUSTER not in labels:
        return tally
    held, ids, codes = clusters_of(entries, encode_role(CLUSTER, labels[CLUSTER]))
    by_cluster = _sums(measured, true, None, _ByCode(codes, len(held)), of_a_cluster)
    return replace(tally, clusters=ClusterSums(held, ids, by_cluster))


def tally_pairs(pairs: Sequence[Pair], tolerance: Tolerance | None) -> ReadingTally:
    """The tally of typed readings. While they are few, its sample keeps them exact."""
    measured, true = (np.array([as_float(pair[side]) for pair in pairs]) for side in (0, 1))
    tally = tally_readings(measured, true, {}, tolerance)
    if len(tally.sample.entries) < len(pairs):
        return tally
    exact = np.array(pairs, object).reshape(-1, 2)
    return replace(tally, sample=tally.sample._replace(measured=exact[:, 0], true=exact[:, 1]))


def weighted_readings(measured: Array, true: Array, weights: Array) -> Readings:
    """Sums in which the weights average 1. They give the weighted figures, but no interval that holds."""
    sums = _sums(widened(measured), widened(true), None, _Weighted(weights))
    return Readings(centred({name: float(total) for name, total in sums.items()}))


def rows_by_code(codes: Array, size: int) -> list[Array]:
    """The places of the rows that hold each code."""
    order = np.argsort(codes.astype(np.min_scalar_type(size)), kind="stable")
    return np.split(order, np.cumsum(np.bincount(codes, minlength=size))[:-1])


class _Together:
    """Totals of rows that are all in one entry."""

    def of(self, *factors: Array) -> Any:
        if factors[0].dtype == bool:
            return np.count_nonzero(factors[0])
        if len(factors) == 2 and len(factors[0]) % _RUN == 0:
            return np.vecdot(*(factor.reshape(-1, _RUN) for factor in factors)).sum()
        return np.einsum("i,i" if len(factors) == 2 else "i->", *factors)

    def count(self, rows: int) -> Any:
        return rows

    def ends(self, true: Array, least: float, most: float) -> dict[str, Any]:
        return dict(zip(ENDS, (least, most), strict=True))

    def for_each_row(self, totals: Any) -> Any:
        return totals

    def kept(self, rows: Array) -> "_Together":
        return self


class _Weighted(_Together):
    """The same, for rows with weights."""

    def __init__(self, weights: Array) -> None:
        self.weights = weights / weights.mean()

    def of(self, *factors: Array) -> Any:
        return super().of(self.weights, math.prod(factors[1:], start=factors[0]))

    def kept(self, rows: Array) -> "_Weighted":
        raise InputError("A reading or a true value is missing. Leave its row out.", "measured")


class _ByCode(_Together):
    """Totals for each of the codes that rows hold."""

    def __init__(self, codes: Array, size: int) -> None:
        self.codes, self.size = codes, size

    def of(self, *factors: Array) -> Array:
        return np.bincount(self.codes, math.prod(factors[1:], start=factors[0]), self.size)

    def count(self, rows: int) -> Array:
        return np.bincount(self.codes, minlength=self.size)

    def ends(self, true: Array, least: float, most: float) -> dict[str, Any]:
        return {name: end_by_code(name, true, self.codes, self.size) for name in ENDS}

    def for_each_row(self, totals: Any) -> Any:
        return totals[self.codes]

    def kept(self, rows: Array) -> "_ByCode":
        return _ByCode(self.codes[rows], self.size)


@np.errstate(all="ignore")
def _sums(
    measured: Array,
    true: Array,
    tolerance: Tolerance | None,
    total: _Together,
    factors_of: Callable[..., Factors] = of_an_entry,
) -> dict[str, Any]:
    nothing = 0 * total.count(0)
    gaps = {"missing_true": nothing, "missing_measured": nothing}
    ends = _ends(measured, true)
    if np.isnan(ends).any():
        no_true, no_reading = np.isnan(true), np.isnan(measured)
        gaps = {"missing_true": total.of(no_true), "missing_measured": total.of(no_reading & ~no_true)}
        is_whole = ~(no_true | no_reading)
        measured, true, total = measured[is_whole], true[is_whole], total.kept(is_whole)
        ends = _ends(measured, true)
    largest = max(-ends[0], ends[1], -ends[2], ends[3])
    if largest > LARGEST:
        raise out_of_range()

    error = plain_error(measured, true)
    if tolerance or isinstance(total, _ByCode) or not _varies_widely(error, largest):
        error = decimal_error(measured, true, np)
    widest_error = max(-error.min(initial=0), error.max(initial=0))
    terms = row_terms(error, true, np, may_exceed=max(ends[0], -ends[1]) <= widest_error)
    count = total.count(len(true))
    centre_error, centre_true = (total.of(values) / np.maximum(count, 1) for values in (error, true))
    offsets = (error - total.for_each_row(centre_error), true - total.for_each_row(centre_true))
    sums = {name: total.of(*factors) for name, factors in factors_of(terms, *offsets).items()}
    sums.update(n=count, centre_error=centre_error, centre_true=centre_true)
    if factors_of is of_an_entry:
        sums["within"] = total.of(is_within(tolerance, error, true, np)) if tolerance else nothing
        sums = {**dict.fromkeys(ROW_SUMS, nothing), **sums, **gaps, **total.ends(true, *ends[:2])}
    return sums


def _ends(measured: Array, true: Array) -> list[float]:
    """The least and the most of the true values, and then of the readings. A gap makes them NaN."""
    return [
        choose.reduce(values, initial=start) for values in (true, measured) for choose, start in ENDS.values()
    ]


def _varies_widely(error: Array, largest: float) -> bool:
    """Whether a few of the errors differ enough, from their neighbours, to vouch for the rest."""
    probe = error[:: max(len(error) // 32, 1)]
    return int(np.count_nonzero(np.abs(np.diff(probe)) > _WIDE_ERRORS * largest)) > 16
