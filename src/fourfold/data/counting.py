"""Counting how often each combination of raw labels occurs."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from fourfold.data.amounts import checked_weights, refuse_total
from fourfold.data.axes import Axis, Outside, combined, guess_axis, trusted_axis
from fourfold.data.blocks import BLOCK, in_parallel, side_by_side
from fourfold.data.coded import (
    MAX_SPELLINGS,
    Array,
    Coded,
    TooManyLabels,
    compacted,
    encode,
    encode_role,
    refuse_too_many,
)
from fourfold.data.containers import library
from fourfold.data.kernels import SMALL_TABLE, count_codes, count_pairs, count_scattered
from fourfold.data.roles import WEIGHT, Role
from fourfold.data.sums import CASES, SQUARES, WEIGHTS, case_terms
from fourfold.data.tally import Tally, end_to_end
from fourfold.formula.arithmetic import OPERATORS

_DENSE_CELLS = 2**22


def count_rows(columns: Mapping[Role, Any], count: Array | None = None, weight: Array | None = None) -> Tally:
    """The tally of rows that each stand for `count` cases of the given `weight`."""
    if count is not None:
        return regrouped(columns, sums_of_rows(count, weight if weight is None else checked_weights(weight)))
    roles = list(columns)
    axes = side_by_side(
        lambda role: guess_axis(columns[role]) or _encoded(role, columns[role]),
        roles,
        _is_slow_to_hash(columns[roles[0]]),
    )
    try:
        keys, sums = _count(axes, weight)
    except Outside:
        axes = [
            axis if axis.trusted else _encoded(role, axis.values)
            for role, axis in zip(roles, axes, strict=True)
        ]
        keys, sums = _count(axes, weight)
    return Tally(dict(zip(columns, _uncombined(axes, keys), strict=True)), sums)


def sums_of_rows(count: Array, weight: Array | None) -> dict[str, Array]:
    terms = case_terms({} if weight is None else {WEIGHT: weight}, OPERATORS)
    return {CASES: count, **{name: count * term for name, term in terms.items()}}


def regrouped(columns: Mapping[Role, Any], sums: Mapping[str, Array]) -> Tally:
    """The tally of rows that already carry their sums."""
    refuse_total(sums[CASES])
    axes = [_encoded(role, each) for role, each in columns.items()]
    keys, totals = _summed(combined(axes, slice(None)), sums)
    return Tally(dict(zip(columns, _uncombined(axes, keys), strict=True)), totals)


def merged(tallies: Iterable[Tally]) -> Tally:
    """The sum of some tallies, in memory that follows the distinct labels."""
    held: list[Tally] = []
    for each in tallies:
        held.append(each)
        if sum(map(len, held[1:])) > len(held[0]):
            held = [_added(held)]
    return held[0] if len(held) == 1 else _added(held)


def crossed(columns: Sequence[Any]) -> Coded:
    """Several columns as one, whose labels are tuples."""
    axes = [trusted_axis(encode(each)) for each in columns]
    if len(axes) == 1:
        return Coded([(label,) for label in axes[0].labels], axes[0].values)
    keys, codes = np.unique(combined(axes, slice(None)), return_inverse=True)
    if len(keys) > MAX_SPELLINGS:
        raise TooManyLabels
    parts = [[each.labels[code] for code in each.codes.tolist()] for each in _uncombined(axes, keys)]
    return Coded(list(zip(*parts, strict=True)), codes)


def _added(tallies: Sequence[Tally]) -> Tally:
    every = end_to_end(tallies)
    for role, column in every.keys.items():
        refuse_too_many(role, len(column.labels))
    return every if every.scores else regrouped(every.keys, every.sums)


def _encoded(role: Role, values: Any) -> Axis:
    return trusted_axis(encode_role(role, values))


def _is_slow_to_hash(values: Any) -> bool:
    """Whether it is a long column that its own engine will hash, without holding the interpreter."""
    return library(values) in ("pandas", "pyarrow") and len(values) > BLOCK


def _summed(keys: Array, sums: Mapping[str, Array]) -> tuple[Array, dict[str, Array]]:
    """Each key that has a case, once, with its sums."""
    distinct, places = np.unique(keys, return_inverse=True)
    totals = {name: np.zeros(len(distinct), np.int64 if name == CASES else float) for name in sums}
    for name, total in totals.items():
        np.add.at(total, places, sums[name])
    kept = np.flatnonzero(totals[CASES])
    return distinct[kept], {name: total[kept] for name, total in totals.items()}


def _count(axes: Sequence[Axis], weight: Array | None) -> tuple[Array, dict[str, Array]]:
    """The combined keys that occur, and their sums."""
    rows = len(axes[0].values)
    size = math.prod(len(axis.labels) for axis in axes)
    if size > min(_DENSE_CELLS, 64 * max(rows, 64)):
        keys = combined(axes, slice(None))
        if weight is not None:
            return _summed(keys, sums_of_rows(np.ones(rows, np.int64), checked_weights(weight)))
        keys, cases = np.unique(keys, return_counts=True)
        return keys, {CASES: cases}

    row_bytes = sum(axis.values.itemsize for axis in axes) + (0 if weight is None else 8)
    if size == 4 and len(axes) == 2 and len(axes[0].labels) == 2:
        # Each hand-over of the interpreter between threads is dear, so quick steps get long blocks.
        block = 2 * BLOCK if weight is not None else min(2**22 // row_bytes, 16 * BLOCK)
        shares = in_parallel(lambda blocks: count_pairs(axes, weight, blocks), rows, row_bytes, block)
    elif size <= SMALL_TABLE:
        shares = in_parallel(
            lambda blocks: count_codes(axes, weight, size, blocks), rows, row_bytes, 4 * BLOCK
        )
    else:
        shares = [count_scattered(axes, weight, size)]
    cases, weights = shares[0]
    for more_cases, more_weights in shares[1:]:
        cases += more_cases
        weights += more_weights
    keys = (cases > 0).nonzero()[0]
    sums = {CASES: cases[keys].astype(np.int64, copy=False)}
    if weight is not None:
        sums[WEIGHTS], sums[SQUARES] = weights[:, keys]
    return keys, sums


def _uncombined(axes: Sequence[Axis], keys: Array) -> list[Coded]:
    """The columns that combined keys stand for. The keys are used up."""
    columns = []
    for axis in axes[:0:-1]:
        rest = keys // len(axis.labels)  # Far quicker than np.divmod.
        keys -= rest * len(axis.labels)
        columns.append(Coded(axis.labels, keys))
        keys = rest
    return list(map(compacted, (Coded(axes[0].labels, keys), *columns[::-1])))
