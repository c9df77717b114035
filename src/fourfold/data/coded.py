"""Any container of labels as a list of its distinct values and a code for each row."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.data.containers import has_mask, library, masked
from fourfold.data.roles import CLUSTER, Role
from fourfold.errors import InputError

Array: TypeAlias = NDArray[Any]

MAX_LABELS = 100_000
MAX_SPELLINGS = 2 * MAX_LABELS
"""Several spellings may be one class, so the limit on classes is applied once they are reconciled."""
MAX_CLUSTERS = 10**7
_CHUNK = 2**14
_NARROW_FLOATS: dict[str, Any] = {
    "float16": np.float16,
    "halffloat": np.float16,
    "float32": np.float32,
    "float": np.float32,
}


class Coded(NamedTuple):
    """Row i holds `labels[codes[i]]`."""

    labels: Sequence[Any]
    codes: Array


class TooManyLabels(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"A column holds more than {MAX_LABELS:,} different values, the limit for classes and groups. "
            "If they are scores, give them to evaluate as `--score`; if they are readings, use measure."
        )


class TooManyClusters(InputError):
    def __init__(self) -> None:
        message = f"There are more than {MAX_CLUSTERS:,} clusters, which is the limit."
        super().__init__(f"{message} Give `--cluster` a coarser column, or give `--cluster none`.", "cluster")


def most_labels(role: Role) -> int:
    """How many different values a column may hold."""
    return MAX_CLUSTERS + 1 if role == CLUSTER else MAX_SPELLINGS


def refuse_too_many(role: Role, labels: int) -> None:
    if labels > most_labels(role):
        raise TooManyClusters if role == CLUSTER else TooManyLabels


def encode_role(role: Role, values: Any) -> Coded:
    """The codes of a role's `column`, within that role's limit."""
    if role != CLUSTER:
        return encode(values)
    coded = encode(values, limit=math.inf)
    refuse_too_many(role, len(coded.labels))
    return coded


def length(values: Any) -> int:
    return len(values.codes if isinstance(values, Coded) else values)


def encode(values: Any, *, limit: float = MAX_SPELLINGS) -> Coded:
    """The codes of a `column`. Each engine hashes the values that it already holds."""
    if isinstance(values, Coded):
        return values
    maker = library(values)
    if maker == "pandas":
        try:
            codes, distinct = (
                (values.cat.codes.to_numpy(), values.cat.categories)
                if hasattr(values, "cat")
                else values.factorize()
            )
        except TypeError:
            raise _nested() from None
        coded = _with_gaps(_listed(distinct.tolist(), distinct.dtype), codes, codes < 0)
    elif maker in ("polars", "pyarrow"):
        coded = _encode_polars(values, limit) if maker == "polars" else _encode_arrow(values)
    elif has_mask(values):
        gaps = np.ma.getmaskarray(values)
        present = encode(np.ma.getdata(values)[~gaps], limit=limit)
        codes = np.full(len(values), len(present.labels))
        codes[~gaps] = present.codes
        coded = Coded([*present.labels, None], codes)
    elif isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
        coded = _encode_numbers(values, limit)
    else:
        coded = _encode_objects(values, limit)
    if len(coded.labels) > limit:
        raise TooManyLabels
    return coded


def _encode_polars(values: Any, limit: float) -> Coded:
    import polars as pl

    if values.dtype.is_nested():
        raise _nested()
    if values.dtype == pl.Float16:
        return encode(masked(values), limit=limit)
    if values.dtype in (pl.Duration, pl.Object, pl.Binary) or isinstance(values.dtype, pl.BaseExtension):
        # These do not cast to text.
        return _encode_objects(values.to_list(), limit)
    text = values if values.dtype == pl.Categorical or values.dtype == pl.Enum else values.cast(pl.String)
    if text.dtype == pl.String:
        text = text.cast(pl.Categorical(pl.Categories.random()))
    distinct = text.unique().drop_nulls()
    places = distinct.to_physical().to_list()
    labels: list[Any] = [None] * (max(places, default=0) + 2)
    for place, label in zip(places, distinct.to_list(), strict=True):
        labels[place] = label
    return Coded(labels, text.to_physical().cast(pl.Int32).fill_null(len(labels) - 1).to_numpy())


def _encode_arrow(values: Any) -> Coded:
    import pyarrow as pa

    if pa.types.is_nested(values.type):
        raise _nested()
    if values.null_count == len(values):
        return Coded([None], np.zeros(len(values), np.uint8))
    if isinstance(values, pa.ChunkedArray):
        if pa.types.is_dictionary(values.type):  # Arrow cannot unify dictionaries that hold a null.
            return joined([_encode_arrow(chunk) for chunk in values.chunks])
        encoded = values.dictionary_encode().combine_chunks()
    else:
        encoded = values.dictionary_encode()
    labels = [*_listed(encoded.dictionary.to_pylist(), encoded.dictionary.type), None]
    return Coded(labels, encoded.indices.cast(pa.int32()).fill_null(len(labels) - 1).to_numpy())


def _encode_numbers(values: Array, limit: float) -> Coded:
    if values.dtype.kind == "b":
        return Coded([False, True], values.astype(np.uint8))
    if not len(values):
        return Coded([], np.zeros(0, np.uint8))
    low, high = values.min().item(), values.max().item()
    if low != low:
        return encode(np.ma.masked_array(values, np.isnan(values)), limit=limit)
    if -(2**31) < low <= high < min(low + (len(values) if limit == math.inf else 0) + MAX_LABELS, 2**31):
        whole = values.astype(np.uint8 if low >= 0 and high < 256 else np.int32)
        if values.dtype.kind != "f" or np.array_equal(whole, values):
            return Coded(range(int(low), int(high) + 1), whole - int(low) if low else whole)
    if limit == math.inf:
        distinct, codes = np.unique(values, return_inverse=True)
        return Coded(distinct.tolist() if values.dtype.kind != "f" else list(distinct), codes)
    # Sparse numbers: look each row up among those in a sample, and add any that the sample missed.
    seen = np.unique(values[: 32 * _CHUNK])
    while len(seen) <= limit:
        codes = np.searchsorted(seen[:-1], values)
        unseen = values[seen[codes] != values]
        if not len(unseen):
            return Coded(list(seen), codes)
        seen = np.union1d(seen, unseen)
    raise TooManyLabels


def _encode_objects(values: Any, limit: float) -> Coded:
    index: dict[Any, int] = defaultdict(itertools.count().__next__)
    parts = [np.zeros(0, np.uint8)]
    strays = 0
    for start in range(0, len(values), _CHUNK):
        chunk = values[start : start + _CHUNK]
        if isinstance(chunk, np.ndarray):
            chunk = chunk.astype(str).tolist() if chunk.dtype.kind in "Mm" else chunk.tolist()
        before = len(index)
        try:
            codes = itemgetter(*chunk)(index) if len(chunk) > 1 else (index[chunk[0]],)
        except TypeError:
            raise _nested() from None
        parts.append(np.frombuffer(bytes(codes), np.uint8) if len(index) < 256 else np.array(codes, np.int32))
        # Every NaN is a key of its own, and none is a class.
        strays += sum(
            isinstance(key, float) and key != key
            for key in itertools.islice(reversed(index), len(index) - before)
        )
        if len(index) - strays > limit:
            raise TooManyLabels
    labels, codes = list(index), np.concatenate(parts)
    if strays > 1:
        merged = _encode_objects(
            [None if isinstance(key, float) and key != key else key for key in labels], limit
        )
        return Coded(merged.labels, merged.codes[codes])
    return Coded(labels, codes)


def _listed(labels: list[Any], kind: object) -> list[Any]:
    """A 32-bit 0.2 is to stay 0.2, which as a Python float it does not."""
    narrow = _NARROW_FLOATS.get(str(kind).lower())
    return [label and narrow(label) for label in labels] if narrow else labels


def _with_gaps(labels: list[Any], codes: Array, gaps: Array) -> Coded:
    return (
        Coded([*labels, None], np.where(gaps, np.intp(len(labels)), codes))
        if gaps.any()
        else Coded(labels, codes)
    )


def _nested() -> InputError:
    return InputError("A row holds a list where one label is needed. Give each row a single label.")


def joined(columns: Sequence[Coded]) -> Coded:
    """Columns end to end, with one code for each label. The codes are a copy."""
    index: dict[Any, int] = {}
    # The type is part of the key, as True and 1 are equal but are spelt differently.
    maps = [[index.setdefault((type(label), label), len(index)) for label in each.labels] for each in columns]
    kind = np.min_scalar_type(len(index))
    codes = [recoded(each, new, kind) for new, each in zip(maps, columns, strict=True)]
    return Coded([label for _, label in index], np.concatenate(codes, dtype=kind, casting="unsafe"))


def recoded(column: Coded, places: Sequence[int], kind: Any = np.intp) -> Array:
    """The place of each row's label. Often the codes are in that order already."""
    if len(column.codes) > _CHUNK and list(places) == list(range(len(places))):
        return column.codes.astype(kind, copy=False)
    return np.array(places, kind)[column.codes]


def sizes_of(column: Coded, cases: Array | int = 1) -> list[int]:
    """How many cases hold each label."""
    totals = np.zeros(len(column.labels), np.int64)
    np.add.at(totals, column.codes, cases)
    sizes: list[int] = totals.tolist()
    return sizes


def compacted(coded: Coded) -> Coded:
    """The same column without the labels that no row holds."""
    if len(set(coded.codes[:64].tolist())) == len(coded.labels):
        return coded
    used = np.zeros(len(coded.labels), bool)
    used[coded.codes[:_CHUNK]] = True
    if np.count_nonzero(used) < len(used):
        used[coded.codes[_CHUNK:]] = True
    if np.count_nonzero(used) == len(used):
        return coded
    labels = list(itertools.compress(coded.labels, used.tolist()))
    return Coded(labels, coded.codes if used[: len(labels)].all() else (np.cumsum(used) - 1)[coded.codes])
