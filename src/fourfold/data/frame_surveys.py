"""What a frame's unused column holds, from its first row to its last."""

import math
from collections.abc import Mapping
from itertools import islice
from typing import Any

import narwhals as nw
import numpy as np

from fourfold.data.clusters import LEADING_ROWS, Variety, filled, only_numbers_rows
from fourfold.data.coded import encode
from fourfold.data.containers import as_list, column
from fourfold.data.lazy import collected

VALUES = "surveyed"
"""The name of the one column of a lazy frame that is surveyed."""
_NUMBERED_ROWS = 200


def leading(values: Any) -> list[Any]:
    """None of an iterator's, which would be used up."""
    if isinstance(values, nw.LazyFrame):
        return list(collected(values.head(LEADING_ROWS))[VALUES])
    if hasattr(values, "to_pylist"):  # Arrow's own scalars do not show that they are gaps.
        return as_list(values[:LEADING_ROWS])
    return list(islice(values, LEADING_ROWS)) if hasattr(values, "__len__") else []


def distinct(values: Any) -> list[Any]:
    first = leading(values)
    if _settle_it(first):
        return first
    if isinstance(values, nw.LazyFrame):
        return list(collected(values.drop_nulls().unique())[VALUES])
    labels, codes = encode(column(values, "data"), limit=math.inf)
    return [labels[code] for code in np.flatnonzero(np.bincount(codes)).tolist()]


def variety(values: Any) -> Variety:
    first = leading(values)
    if _settle_it(first):
        return Variety.of(first)
    if isinstance(values, nw.LazyFrame):
        found = collected(values.drop_nulls().select(different=nw.col(VALUES).n_unique(), rows=nw.len()))
        return Variety(int(found["different"][0]), int(found["rows"][0]))
    values = column(values, "data")
    rows = len(values)
    [last] = as_list(getattr(values, "iloc", values)[rows - 1 :])
    if only_numbers_rows(list(enumerate(first[:_NUMBERED_ROWS])), lambda: (rows - 1, last)):
        return Variety(rows, rows)
    labels, codes = encode(values, limit=math.inf)
    sizes = np.bincount(codes)
    # Only a gap that repeats could pass for a cluster, so the many values that do not are never spelt.
    gaps = [code for code in np.flatnonzero(sizes > 1).tolist() if not any(filled([labels[code]]))]
    return Variety(int(np.count_nonzero(sizes)) - len(gaps), rows - int(sizes[gaps].sum()))


def _settle_it(first: list[Any]) -> bool:
    """Whether the leading values are all that there are, or are lists or objects, which cannot be counted."""
    return len(first) < LEADING_ROWS or any(
        isinstance(each, Mapping | list | tuple | np.ndarray) for each in first
    )
