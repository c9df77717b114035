"""Columns of numbers: scores, weights, counts and readings."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from fourfold.data.coded import Array, Coded, compacted, encode
from fourfold.data.containers import has_mask, library, masked
from fourfold.data.precision import LARGEST_EXACT, refuse_rounded, widened
from fourfold.errors import Choice, InputError, option
from fourfold.numbers import typed
from fourfold.numbers.typed import MAX_COUNT, MAX_LENGTH, Mark
from fourfold.spelling import MISSING, spelt
from fourfold.words import quoted

_HEAVIEST = 1e100
_PLAIN = {float, bool, int, np.float64, type(None)}
_LONG_WHOLE = re.compile(r"[+-]?[0-9]{16,300}")


class Marks(NamedTuple):
    """The decimal mark of a column, and whether it is `sure` enough to read 1.234 as over a thousand."""

    decimal: Mark | None = None
    sure: bool = False

    @staticmethod
    def of(sample: Iterable[Any], given: str | None) -> "Marks":
        """What the user said, or else what the unambiguous numbers in the sample show."""
        if given:
            return Marks("," if given == "comma" else ".", sure=True)
        texts = [
            text for each in sample if isinstance(each, str) and not typed.either_way(text := each.strip())
        ]
        found = {max(".,", key=text.rfind) for text in texts if text.count(max(".,", key=text.rfind)) == 1}
        if found == {","}:
            return Marks(",", sure=any("." in text and "," in text for text in texts))
        return Marks("." if found == {"."} else None)


def as_numbers(values: Any, field: str, marks: Marks | None = None, decimal: str | None = None) -> Array:
    """A `column` as floats, with NaN where a value is missing. 32-bit floats stay as they are."""
    if library(values):
        numbers = masked(values)
        values = encode(values, limit=math.inf) if numbers is None else numbers
    if isinstance(values, Coded):
        return _decoded(values, field, marks, decimal)
    if not isinstance(values, np.ndarray):
        values = np.array(values, dtype=object)
    if has_mask(values):
        gaps = np.ma.getmaskarray(values)
        present = as_numbers(np.ma.getdata(values)[~gaps], field, marks, decimal)
        numbers = np.full(len(values), np.nan, present.dtype)
        numbers[~gaps] = present
        return numbers
    if values.dtype.kind == "f":
        values = values.astype(values.dtype.newbyteorder("="), copy=False)
        return values if values.dtype == np.float32 else np.asarray(widened(values), float)
    if values.dtype.kind in "biu" or (values.dtype == object and {*map(type, values.tolist())} <= _PLAIN):
        with suppress(OverflowError):
            return _exact_floats(values, field)
    return _decoded(encode(values, limit=math.inf), field, marks, decimal)


def _exact_floats(values: Array, field: str) -> Array:
    floats = np.asarray(values, float)
    for value in values[np.abs(floats) >= LARGEST_EXACT].tolist():
        if isinstance(value, int):
            refuse_rounded(value, field)
    return floats


def _decoded(coded: Coded, field: str, marks: Marks | None, decimal: str | None) -> Array:
    coded = compacted(coded)
    marks = marks or Marks.of(coded.labels[:5000], decimal)
    return np.array([_number(label, field, marks) for label in coded.labels], float)[coded.codes]


def as_counts(values: Any) -> Array:
    """A `column` of whole numbers of cases."""
    if type(values) is np.ndarray and values.dtype.kind in "biuf":
        with np.errstate(invalid="ignore"):
            counts: Array = values.astype(np.int64)
        for bad in values[(counts != values) | (counts < 0) | (counts > MAX_COUNT)][:1]:
            typed.count(bad, "count")
        return counts
    coded = encode(values, limit=math.inf)
    used = set(np.unique(coded.codes).tolist())
    parsed = [typed.count(label, "count") if place in used else 0 for place, label in enumerate(coded.labels)]
    return np.array(parsed, np.int64)[coded.codes]


def _number(label: Any, field: str, marks: Marks) -> float:
    if isinstance(label, float | bool | np.bool_):
        return float(label)
    text = typed.plain_digits(label if isinstance(label, str) else spelt(label))
    if _LONG_WHOLE.fullmatch(text):
        refuse_rounded(int(text), field)
    if text.lower() in MISSING:
        return math.nan
    if isinstance(label, str) and typed.either_way(text):
        if (marks.decimal == "," and "." in text and not marks.sure) or (
            marks.decimal is None and "," in text
        ):
            raise InputError(
                f"{option(field)}: {quoted(text)} is ambiguous, "
                "since its mark may stand for thousands or for decimals. "
                "Say which the decimal mark is with `--decimal comma` or `--decimal point`.",
                "decimal",
                [Choice(f"The decimal mark is a {mark}", {"decimal": mark}) for mark in ("comma", "point")],
            )
    elif "_" not in text:
        try:
            return float(text.replace(",", "."))
        except ValueError:
            pass
    takes_scores = field in ("score", "probability")
    digits = text.removesuffix("%").strip() if takes_scores else text
    mark = marks.decimal if typed.either_way(digits) and digits == text else None
    found = typed.read_decimal(digits, field, mark) if len(digits) <= MAX_LENGTH else None
    if found is None and takes_scores and text.startswith("["):
        raise InputError(
            f"{option(field)}: {quoted(text)} is a list written as text. "
            "Save the rows as JSON Lines or Parquet, which keep lists, or give each class a column.",
            field,
        )
    if found is None:
        raise InputError(
            f"{option(field)}: {quoted(text)} is not a number. Mend that cell, "
            "or empty it to leave its row out.",
            field,
        )
    return float(found.value if digits == text else found.value / 100)


def checked_weights(weights: Array) -> Array:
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
