"""The loops that count. Each gives the cases in every cell, and any sums of weights and their squares."""

from collections.abc import Iterator, Sequence

import numpy as np

from fourfold.data.amounts import checked_weights
from fourfold.data.axes import Axis, combined, upper
from fourfold.data.blocks import BLOCK, blocks_of
from fourfold.data.coded import Array

SMALL_TABLE = BLOCK
"""So many cells are quick to make afresh for each block."""
_SHORT_DOT = 2**8


def count_pairs(axes: Sequence[Axis], weight: Array | None, blocks: Iterator[slice]) -> tuple[Array, Array]:
    """Two labels a column: compare, and count the true values."""
    rows = firsts = seconds = both = 0
    sums = np.zeros((2, 4))
    for block in blocks:
        first, second = upper(axes[0], block), upper(axes[1], block)
        in_first, in_second, in_both = _count_true(first, second)
        rows, firsts, seconds, both = (
            rows + len(first),
            firsts + in_first,
            seconds + in_second,
            both + in_both,
        )
        if weight is not None:
            overlap = first & second
            cells = (~(first | second), second ^ overlap, first ^ overlap, overlap)
            sums += _weigh(cells, checked_weights(weight[block]))
    return np.array([rows - firsts - seconds + both, seconds - both, firsts - both, both]), sums


def count_codes(
    axes: Sequence[Axis], weight: Array | None, size: int, blocks: Iterator[slice]
) -> tuple[Array, Array]:
    """Any labels: combine each row's codes into one, and count those."""
    cases, sums = np.zeros(size, np.int64), np.zeros((2, 0 if weight is None else size))
    for block in blocks:
        keys = combined(axes, block)
        cases += np.bincount(keys, minlength=size)
        if weight is not None:
            weights = checked_weights(weight[block])
            sums += [np.bincount(keys, each, size) for each in (weights, weights * weights)]
    return cases, sums


def count_scattered(axes: Sequence[Axis], weight: Array | None, size: int) -> tuple[Array, Array]:
    """The same in a large table. `np.add.at` holds the interpreter, so a second thread would only slow it."""
    rows = len(axes[0].values)
    # Narrow counts keep more of the table in the cache.
    cases: Array = np.zeros(size, np.int32 if rows < 2**31 else np.int64)
    sums = np.zeros((2, 0 if weight is None else size))
    for block in blocks_of(rows, BLOCK // 2):
        keys = combined(axes, block)
        np.add.at(cases, keys, cases.dtype.type(1))
        if weight is not None:
            weights = checked_weights(weight[block])
            np.add.at(sums[0], keys, weights)
            np.add.at(sums[1], keys, weights * weights)
    return cases, sums


def _count_true(first: Array, second: Array) -> list[int]:
    """How many are true in each mask, and in both. Packed into bits, long masks are read only once."""
    if len(first) < BLOCK or len(first) % 64:
        return [int(np.count_nonzero(each)) for each in (first, second, first & second)]
    first, second = np.packbits(first).view(np.uint64), np.packbits(second).view(np.uint64)
    return list(map(int, np.bitwise_count([first, second, first & second]).sum(axis=1, dtype=np.uint32)))


def _weigh(masks: Sequence[Array], weights: Array) -> Array:
    """The sum of the weights, and of their squares, under each mask."""
    # Many short dot products free the interpreter. One long one would start BLAS threads that fight ours.
    if spare := -len(weights) % _SHORT_DOT:
        weights, *masks = (np.concatenate([each, np.zeros(spare, each.dtype)]) for each in (weights, *masks))
    weights = weights.reshape(-1, _SHORT_DOT)
    squares = weights * weights
    ones = (mask.view(np.uint8).astype(float).reshape(weights.shape) for mask in masks)
    return np.array([(np.vecdot(each, weights).sum(), np.vecdot(each, squares).sum()) for each in ones]).T
