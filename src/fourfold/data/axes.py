"""A column as small whole codes, ready to count. Numbers that are such codes already are not copied."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fourfold.data.coded import MAX_LABELS, Array, Coded, TooManyLabels

_SAMPLE = 2048


class Axis(NamedTuple):
    """A column whose `values` are the `labels` themselves, or, if `trusted`, codes into them."""

    values: Array
    labels: Sequence[Any]
    trusted: bool


class Outside(Exception):
    """A block holds a value that the sample did not foresee."""


def trusted_axis(coded: Coded) -> Axis:
    return Axis(coded.codes, coded.labels, True)


def guess_axis(values: Any) -> Axis | None:
    """The few whole numbers that a sample suggests. Each block checks the guess as it is counted."""
    if (
        type(values) is not np.ndarray
        or values.dtype.kind not in "biuf"
        or not values.dtype.isnative
        or not len(values)
    ):
        return None
    if values.dtype.kind == "b":
        return Axis(values, (False, True), True)
    sample = values[:: len(values) // _SAMPLE | 1]
    if values.dtype.kind != "f" and not int(np.bitwise_or.reduce(sample)) >> 1:
        return Axis(values, range(2), len(sample) == len(values))
    low, high = sample.min().item(), sample.max().item()
    if not -MAX_LABELS < low <= high < MAX_LABELS or low % 1 or high % 1:
        return None
    low, high = int(low), int(high)
    if low >= 0 and high <= 1:
        return Axis(values, range(2), False)
    if high - low == 1 or (high - low == 2 and not (sample == low + 1).any()):
        return Axis(values, (low, high), False)
    spare = 0 if len(sample) == len(values) else (high - low) // 256 + 1
    return Axis(values, range(0 if 0 <= low <= high - low else low - spare, high + spare + 1), False)


def upper(axis: Axis, block: slice) -> Array:
    """Which rows hold the second of two labels."""
    values = axis.values[block]
    if axis.trusted or (axis.labels[0] == 0 and axis.labels[1] == 1 and values.dtype.kind != "f"):
        if not axis.trusted and int(np.bitwise_or.reduce(values)) >> 1:
            raise Outside
        return np.asarray(values, np.uint8 if values.itemsize > 1 else None).view(bool)
    mask: Array = values == axis.labels[1]
    if not (mask | (values == axis.labels[0])).all():
        raise Outside
    return mask


def combined(axes: Sequence[Axis], block: slice) -> Array:
    """One key for each row, with a digit for each column."""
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


def _codes(axis: Axis, block: slice) -> Array:
    values = axis.values[block]
    if axis.trusted:
        return values.view(np.int64) if values.dtype == np.uint64 else values
    if len(axis.labels) == 2:
        return upper(axis, block)
    with np.errstate(invalid="ignore"):
        codes = values.astype(np.int64, copy=False)
    if values.dtype.kind == "f" and not np.array_equal(codes, values):
        raise Outside
    if values.dtype == np.uint64 and codes.min() < 0:
        raise Outside
    codes = codes - axis.labels[0] if axis.labels[0] else codes
    if codes.view(np.uint64).max() >= len(axis.labels):  # Negative codes wrap round to huge ones.
        raise Outside
    return codes
