"""Counting how often each combination of raw labels occurs."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fourfold.data.blocks import BLOCK, in_parallel, side_by_side
from fourfold.data.coded import (
    MAX_LABELS,
    MAX_SPELLINGS,
    Array,
    Coded,
    TooManyLabels,
    compacted,
    encode,
    joined,
    library,
)
from fourfold.errors import InputError
from fourfold.numbers.typed import MAX_COUNT

_SAMPLE = 2048
_DENSE_CELLS = 2**22
_HEAVIEST = 1e100
_SHORT_DOT = 2**8


@dataclass(frozen=True)
class Tally:
    """Each combination of labels that occurs, and its number of cases.

    With weights, `weights` has two rows: each combination's sum of weights, and of their squares.
    """

    columns: tuple[Coded, ...]
    cases: Array
    weights: Array | None = None

    def __add__(self, other: Tally) -> Tally:
        return merged([self, other])


def tally(columns: Sequence[Any], count: Array | None = None, weight: Array | None = None) -> Tally:
    """Count rows that each stand for `count` cases of the given `weight`."""
    if count is not None:
        if weight is not None:
            _check_weights(weight)
        return regrouped(
            columns, count, None if weight is None else np.stack([count * weight, count * weight**2])
        )
    # A sample suggests each column's few whole numbers, and every block checks that guess as it is counted.
    axes = side_by_side(
        lambda each: _guess(each) or _axis(encode(each)), columns, _is_slow_to_hash(columns[0])
    )
    with suppress(_Outside):
        return _count(axes, weight)
    return _count([axis if axis.trusted else _axis(encode(axis.values)) for axis in axes], weight)


def merged(tallies: Iterable[Tally]) -> Tally:
    """The sum of some tallies, in memory that follows the distinct labels."""
    held: list[Tally] = []
    for each in tallies:
        held.append(each)
        if sum(len(waiting.cases) for waiting in held[1:]) > len(held[0].cases):
            held = [_concatenated(held)]
    return held[0] if len(held) == 1 else _concatenated(held)


def regrouped(columns: Sequence[Any], cases: Array, weights: Array | None = None) -> Tally:
    """Add up rows that already carry their sums."""
    refuse_total(cases)
    axes = [_axis(encode(each)) for each in columns]
    keys, places = np.unique(_keys(axes, slice(None)), return_inverse=True)
    totals = np.zeros(len(keys), np.int64)
    np.add.at(totals, places, cases)
    sums = None if weights is None else np.array([np.bincount(places, row, len(keys)) for row in weights])
    kept = np.flatnonzero(totals)
    return _tally(axes, keys[kept], totals[kept], None if sums is None else sums[:, kept])


class _Axis(NamedTuple):
    """A column whose `values` are the `labels` themselves, or, if `trusted`, codes into them."""

    values: Array
    labels: Sequence[Any]
    trusted: bool


class _Outside(Exception):
    """A block holds a value that the sample did not foresee."""


def _axis(coded: Coded) -> _Axis:
    return _Axis(coded.codes, coded.labels, True)


def _is_slow_to_hash(values: Any) -> bool:
    """Whether it is a long column that its own engine will hash, without holding the interpreter."""
    return type(values) is not np.ndarray and library(values) in ("pandas", "pyarrow") and len(values) > BLOCK


def _guess(values: Any) -> _Axis | None:
    if (
        type(values) is not np.ndarray
        or values.dtype.kind not in "biuf"
        or not values.dtype.isnative
        or not len(values)
    ):
        return None
    if values.dtype.kind == "b":
        return _Axis(values, (False, True), True)
    sample = values[:: len(values) // _SAMPLE | 1]
    if values.dtype.kind != "f" and not int(np.bitwise_or.reduce(sample)) >> 1:
        return _Axis(values, range(2), len(sample) == len(values))
    low, high = sample.min().item(), sample.max().item()
    if not -MAX_LABELS < low <= high < MAX_LABELS or low % 1 or high % 1:
        return None
    low, high = int(low), int(high)
    if low >= 0 and high <= 1:
        return _Axis(values, range(2), False)
    if high - low == 1 or (high - low == 2 and not (sample == low + 1).any()):
        return _Axis(values, (low, high), False)
    spare = 0 if len(sample) == len(values) else (high - low) // 256 + 1
    return _Axis(values, range(0 if 0 <= low <= high - low else low - spare, high + spare + 1), False)


def _count(axes: Sequence[_Axis], weight: Array | None) -> Tally:
    rows = len(axes[0].values)
    size = math.prod(len(axis.labels) for axis in axes)
    row_bytes = sum(axis.values.itemsize for axis in axes) + (0 if weight is None else 8)
    if size > min(_DENSE_CELLS, 64 * max(rows, 64)):
        keys = _keys(axes, slice(None))
        if weight is None:
            return _tally(axes, *np.unique(keys, return_counts=True), None)
        _check_weights(weight)
        keys, places, cases = np.unique(keys, return_inverse=True, return_counts=True)
        return _tally(
            axes, keys, cases, np.array([np.bincount(places, each) for each in (weight, weight**2)])
        )
    if size == 4 and len(axes) == 2 and len(axes[0].labels) == 2:
        block = 2 * BLOCK if weight is not None else min(2**22 // row_bytes, 16 * BLOCK)
        shares = in_parallel(lambda blocks: _count_pairs(axes, weight, blocks), rows, row_bytes, block)
    else:
        shares = in_parallel(lambda blocks: _count_codes(axes, weight, size, blocks), rows, row_bytes)
    cases, sums = shares[0]
    for more_cases, more_sums in shares[1:]:
        cases += more_cases
        sums += more_sums
    keys = (cases > 0).nonzero()[0]
    return _tally(
        axes, keys, cases[keys].astype(np.int64, copy=False), None if weight is None else sums[:, keys]
    )


def _count_pairs(axes: Sequence[_Axis], weight: Array | None, blocks: Iterator[slice]) -> tuple[Array, Array]:
    """Two labels a column: compare, and count the true values."""
    rows = firsts = seconds = both = 0
    sums = np.zeros((2, 4))
    for block in blocks:
        first, second = _upper(axes[0], block), _upper(axes[1], block)
        overlap = first & second
        rows += len(first)
        firsts += int(np.count_nonzero(first))
        seconds += int(np.count_nonzero(second))
        both += int(np.count_nonzero(overlap))
        if weight is not None:
            cells = (~(first | second), second ^ overlap, first ^ overlap, overlap)
            sums += _weigh(cells, _check_weights(weight[block]))
    return np.array([rows - firsts - seconds + both, seconds - both, firsts - both, both]), sums


def _weigh(masks: Sequence[Array], weights: Array) -> Array:
    """The sum of the weights, and of their squares, under each mask."""
    # Many short dot products free the interpreter. One long one would start BLAS threads that fight ours.
    if spare := -len(weights) % _SHORT_DOT:
        weights, *masks = (np.concatenate([each, np.zeros(spare, each.dtype)]) for each in (weights, *masks))
    weights = weights.reshape(-1, _SHORT_DOT)
    squares = weights * weights
    ones = (mask.view(np.uint8).astype(float).reshape(weights.shape) for mask in masks)
    return np.array([(np.vecdot(each, weights).sum(), np.vecdot(each, squares).sum()) for each in ones]).T


def _upper(axis: _Axis, block: slice) -> Array:
    """Which rows hold the second of two labels."""
    values = axis.values[block]
    mask: Array
    if axis.trusted or (axis.labels[0] == 0 and axis.labels[1] == 1 and values.dtype.kind != "f"):
        if not axis.trusted and int(np.bitwise_or.reduce(values)) >> 1:
            raise _Outside
        return values.astype(np.uint8, copy=False).view(bool) if values.itemsize > 1 else values.view(bool)
    mask = values == axis.labels[1]
    if not (mask | (values == axis.labels[0])).all():
        raise _Outside
    return mask


def _count_codes(
    axes: Sequence[_Axis], weight: Array | None, size: int, blocks: Iterator[slice]
) -> tuple[Array, Array]:
    """Any labels: combine each row's codes into one, and count those."""
    # Narrow counts keep more of a large table in the cache.
    cases = np.zeros(size, np.int32 if len(axes[0].values) < 2**31 else np.int64)
    sums = np.zeros((2, 0 if weight is None else size))
    for block in blocks:
        keys = _keys(axes, block)
        if size <= BLOCK // 4:
            cases += np.bincount(keys, minlength=size)
        else:
            np.add.at(cases, keys, cases.dtype.type(1))
        if weight is not None:
            weights = _check_weights(weight[block])
            np.add.at(sums[0], keys, weights)
            np.add.at(sums[1], keys, weights * weights)
    return cases, sums


def _keys(axes: Sequence[_Axis], block: slice) -> Array:
    if math.prod(len(axis.labels) for axis in axes) >= 2**63:
        raise TooManyLabels
    keys, size = _codes(axes[0], block), len(axes[0].labels)
    for axis in axes[1:]:
        codes, size = _codes(axis, block), size * len(axis.labels)
        kind = np.uint8 if size < 256 and keys.itemsize == codes.itemsize == 1 else np.int64
        is_ours = axis is not axes[1] and keys.dtype == kind
        keys = np.multiply(
            keys, len(axis.labels), out=keys if is_ours else None, dtype=kind, casting="unsafe"
        )
        np.add(keys, codes, out=keys, casting="unsafe")
    return keys.astype(np.int64, copy=len(axes) == 1)


def _codes(axis: _Axis, block: slice) -> Array:
    values = axis.values[block]
    if axis.trusted:
        return values.view(np.int64) if values.dtype == np.uint64 else values
    if len(axis.labels) == 2:
        return _upper(axis, block)
    with np.errstate(invalid="ignore"):
        codes = values.astype(np.int64, copy=False)
    if values.dtype.kind == "f" and not np.array_equal(codes, values):
        raise _Outside
    if values.dtype == np.uint64 and codes.min() < 0:
        raise _Outside
    codes = codes - axis.labels.start if axis.labels.start else codes
    if codes.view(np.uint64).max() >= len(axis.labels):  # Negative codes wrap round to huge ones.
        raise _Outside
    return codes


def _check_weights(weights: Array) -> Array:
    # As whole numbers, the bits of negative floats and of NaN exceed those of every positive float.
    if len(weights) and weights.view(np.uint64).max() > np.float64(_HEAVIEST).view(np.uint64):
        refuse_weights(weights.min(), weights.max())
    return weights


def refuse_total(cases: Array) -> None:
    if cases.sum(dtype=float) > 4 * MAX_COUNT:
        raise InputError("The counts add up to more than 4 × 10^15, which is the limit.", "count")


def refuse_weights(least: float, most: float) -> None:
    if not 0 <= least <= most <= _HEAVIEST:
        fault = (
            "missing" if least != least else f"negative ({least:g})" if least < 0 else f"too large ({most:g})"
        )
        raise InputError(
            f"`--weight`: a weight is {fault}. Give every row a weight from 0 to 10^100.", "weight"
        )


def _tally(axes: Sequence[_Axis], keys: Array, cases: Array, weights: Array | None) -> Tally:
    columns = []
    for axis in axes[:0:-1]:
        rest = keys // len(axis.labels)
        keys -= rest * len(axis.labels)
        columns.append(Coded(axis.labels, keys))
        keys = rest
    return Tally(tuple(map(compacted, (Coded(axes[0].labels, keys), *columns[::-1]))), cases, weights)


def _concatenated(tallies: Sequence[Tally]) -> Tally:
    columns = [joined(each) for each in zip(*(each.columns for each in tallies), strict=True)]
    if any(len(each.labels) > MAX_SPELLINGS for each in columns):
        raise TooManyLabels
    weights = [each.weights for each in tallies if each.weights is not None]
    return regrouped(
        columns, np.concatenate([each.cases for each in tallies]), np.hstack(weights) if weights else None
    )
