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
    are_numbers = type(values) is np.ndarray and values.dtype.kind in "biuf" and values.dtype.isnative
    if not are_numbers or not len(values):
        return None
    if values.dtype.kind == "b":
        return Axis(values, (False, True), True)
    step = len(values) // _SAMPLE | 1  # An odd step sees both of two labels that alternate.
    sample, is_all = values[::step], step == 1
    if values.dtype.kind != "f" and _are_bits(sample):
        return Axis(values, range(2), is_all)
    low, high = sample.min().item(), sample.max().item()
    if not -MAX_LABELS < low <= high < MAX_LABELS or low % 1 or high % 1:
        return None
    low, high = int(low), int(high)
    if low >= 0 and high <= 1:
        return Axis(values, range(2), False)
    if high - low == 1 or (high - low == 2 and not (sample == low + 1).any()):
        return Axis(values, (low, high), False)
    spare = 0 if is_all else (high - low) // 256 + 1  # Room for rare labels that the sample lacks.
    start = 0 if 0 <= low <= high - low else low - spare  # From 0, values need no subtraction to be codes.
    return Axis(values, range(start, high + spare + 1), False)


def upper(axis: Axis, block: slice) -> Array:
    """Which rows hold the second of two labels."""
    values = axis.values[block]
    if axis.trusted or (tuple(axis.labels) == (0, 1) and values.dtype.kind != "f"):
        if not axis.trusted and not _are_bits(values):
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
        # The first column's codes may be the caller's own array, which must not be written over.
        room = keys if axis is not axes[1] and keys.dtype == kind else None
        keys = np.multiply(keys, len(axis.labels), out=room, dtype=kind, casting="unsafe")
        np.add(keys, codes, out=keys, casting="unsafe")
    return keys.astype(np.int64, copy=len(axes) == 1)


def _are_bits(whole_numbers: Array) -> bool:
    return int(np.bitwise_or.reduce(whole_numbers)) in (0, 1)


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
