"""Counting how often each combination of raw labels occurs."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fourfold.data.amounts import checked_weights, refuse_total
from fourfold.data.axes import Axis, Outside, combined, guess_axis, trusted_axis
from fourfold.data.blocks import BLOCK, in_parallel, side_by_side
from fourfold.data.coded import MAX_SPELLINGS, Array, Coded, TooManyLabels, compacted, encode, joined
from fourfold.data.containers import library
from fourfold.data.kernels import count_codes, count_pairs

_DENSE_CELLS = 2**22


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
            checked_weights(weight)
        return regrouped(
            columns, count, None if weight is None else np.stack([count * weight, count * weight**2])
        )
    axes = side_by_side(
        lambda each: guess_axis(each) or trusted_axis(encode(each)), columns, _is_slow_to_hash(columns[0])
    )
    try:
        return _count(axes, weight)
    except Outside:
        return _count([axis if axis.trusted else trusted_axis(encode(axis.values)) for axis in axes], weight)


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
    axes = [trusted_axis(encode(each)) for each in columns]
    keys, places = np.unique(combined(axes, slice(None)), return_inverse=True)
    totals = np.zeros(len(keys), np.int64)
    np.add.at(totals, places, cases)
    sums = None if weights is None else np.array([np.bincount(places, row, len(keys)) for row in weights])
    kept = np.flatnonzero(totals)
    return _tally(axes, keys[kept], totals[kept], None if sums is None else sums[:, kept])


def _is_slow_to_hash(values: Any) -> bool:
    """Whether it is a long column that its own engine will hash, without holding the interpreter."""
    return library(values) in ("pandas", "pyarrow") and len(values) > BLOCK


def _count(axes: Sequence[Axis], weight: Array | None) -> Tally:
    rows = len(axes[0].values)
    size = math.prod(len(axis.labels) for axis in axes)
    row_bytes = sum(axis.values.itemsize for axis in axes) + (0 if weight is None else 8)
    if size > min(_DENSE_CELLS, 64 * max(rows, 64)):
        keys = combined(axes, slice(None))
        if weight is None:
            return _tally(axes, *np.unique(keys, return_counts=True), None)
        checked_weights(weight)
        keys, places, cases = np.unique(keys, return_inverse=True, return_counts=True)
        return _tally(
            axes, keys, cases, np.array([np.bincount(places, each) for each in (weight, weight**2)])
        )
    if size == 4 and len(axes) == 2 and len(axes[0].labels) == 2:
        # Each hand-over of the interpreter between threads is dear, so quick steps get long blocks.
        block = 2 * BLOCK if weight is not None else min(2**22 // row_bytes, 16 * BLOCK)
        shares = in_parallel(lambda blocks: count_pairs(axes, weight, blocks), rows, row_bytes, block)
    else:
        block = 2 * BLOCK if size < BLOCK else BLOCK
        shares = in_parallel(lambda blocks: count_codes(axes, weight, size, blocks), rows, row_bytes, block)
    cases, sums = shares[0]
    for more_cases, more_sums in shares[1:]:
        cases += more_cases
        sums += more_sums
    keys = (cases > 0).nonzero()[0]
    return _tally(
        axes, keys, cases[keys].astype(np.int64, copy=False), None if weight is None else sums[:, keys]
    )


def _tally(axes: Sequence[Axis], keys: Array, cases: Array, weights: Array | None) -> Tally:
    columns = []
    for axis in axes[:0:-1]:
        keys, codes = np.divmod(keys, len(axis.labels), out=(keys, np.empty_like(keys)))
        columns.append(Coded(axis.labels, codes))
    return Tally(tuple(map(compacted, (Coded(axes[0].labels, keys), *columns[::-1]))), cases, weights)


def _concatenated(tallies: Sequence[Tally]) -> Tally:
    columns = [joined(each) for each in zip(*(each.columns for each in tallies), strict=True)]
    if any(len(each.labels) > MAX_SPELLINGS for each in columns):
        raise TooManyLabels
    weights = [each.weights for each in tallies if each.weights is not None]
    return regrouped(
        columns, np.concatenate([each.cases for each in tallies]), np.hstack(weights) if weights else None
    )
