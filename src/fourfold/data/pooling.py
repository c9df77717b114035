"""Adding the sums of readings that are held as arrays, with a value for each key."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np

from fourfold.data.coded import Array, Coded, compacted
from fourfold.tables.moments import CENTRES, centred, shifted

SumArrays: TypeAlias = Mapping[str, Array]

ENDS = {"least_true": (np.minimum, np.inf), "most_true": (np.maximum, -np.inf)}
"""How each end of the true values is found, and what it is when there are none."""


@np.errstate(all="ignore")
def pooled(sums: SumArrays, codes: Array, size: int) -> dict[str, Array]:
    """The sums of the entries that share each code, about their own means."""
    counts = sums["n"]
    has_readings = counts > 0
    totals = np.maximum(np.bincount(codes, counts, size), 1)
    result: dict[str, Array] = {}
    steps = []
    for name in CENTRES.values():
        own = np.where(has_readings, sums[name], 0)
        result[name] = np.bincount(codes, own * counts, size) / totals
        steps.append(np.where(has_readings, result[name][codes] - own, 0))
    for name, values in shifted(sums, *steps).items():
        if name in ENDS:
            result[name] = end_by_code(name, np.where(has_readings, values, ENDS[name][1]), codes, size)
        elif name not in result:
            result[name] = np.bincount(codes, values, size)
    return centred(result)


def end_by_code(name: str, values: Array, codes: Array, size: int) -> Array:
    choose, start = ENDS[name]
    ends = np.full(size, start)
    choose.at(ends, codes, values)
    return ends


def stacked(parts: Sequence[SumArrays]) -> dict[str, Array]:
    """The entries of each in turn."""
    return {name: np.concatenate([part[name] for part in parts], dtype=float) for name in parts[0]}


def taken(sums: SumArrays, places: Array) -> dict[str, Array]:
    return {name: values[places] for name, values in sums.items()}


def distinct_rows(columns: Sequence[Coded], rows: int) -> tuple[list[Coded], Array]:
    """Each combination of labels once, and the place of each row's. No columns make one combination."""
    if not columns:
        return [], np.zeros(rows, np.intp)
    varying = [place for place, column in enumerate(columns) if len(column.labels) != 1] or [0]
    codes = np.zeros(rows, np.intp)
    for place in varying:
        column = columns[place]
        if place == varying[0]:
            is_used = np.bincount(column.codes, minlength=len(column.labels)) > 0
            codes = (np.cumsum(is_used) - 1)[column.codes]
        else:
            codes = np.unique(codes * len(column.labels) + column.codes, return_inverse=True)[1]
    examples = np.zeros(codes.max(initial=-1) + 1, np.intp)
    examples[codes] = np.arange(rows)
    return [compacted(Coded(column.labels, column.codes[examples])) for column in columns], codes
