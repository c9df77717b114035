"""Any container of labels as a list of its distinct values and a code for each row."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.errors import InputError, option

Array: TypeAlias = NDArray[Any]

MAX_LABELS = 100_000
MAX_SPELLINGS = 2 * MAX_LABELS
"""Several spellings may be one class, so the limit on classes is applied once they are reconciled."""
_CHUNK = 2**14


class Coded(NamedTuple):
    """Row i holds `labels[codes[i]]`."""

    labels: Sequence[Any]
    codes: Array


class TooManyLabels(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"A column holds more than {MAX_LABELS:,} different values, "
            "which is the limit for classes and groups. "
            "If they are scores, use `--score`; if they are readings, use measure."
        )


def library(values: object) -> str:
    """The package that made a container, so that none has to be imported to be recognised."""
    return next(
        (name for kind in type(values).__mro__ if (name := kind.__module__.partition(".")[0]) in _OWN), ""
    )


_OWN = ("pandas", "polars", "pyarrow", "torch", "narwhals", "dask", "pyspark")


def column(values: Any, field: str) -> Any:
    """One column: a NumPy array, a list, or a pandas, Polars or Arrow column of values that are not
    numbers.
    """
    if type(values) is np.ndarray and values.ndim == 1:
        return values
    if isinstance(values, Coded):
        return values
    maker = library(values)
    if maker in ("dask", "pyspark"):
        raise InputError(
            f"{option(field)} lives on a cluster. Pass its frame as data= and name the column.", field
        )
    if maker == "narwhals":
        return column(values.to_native(), field)
    if isinstance(values, str | bytes | Mapping | Set) or not (
        isinstance(values, Iterable) or hasattr(values, "__array__")
    ):
        raise InputError(
            f"{option(field)} must hold a value for each row, as a list or an array does. "
            "To name a column, add data=.",
            field,
        )
    if maker == "torch":
        values = values.detach().cpu()
        values = (
            values.float() if values.is_floating_point() and values.element_size() < 4 else values
        ).numpy()
    elif maker and len(getattr(values, "shape", ())) < 2:
        return _engine_column(values, maker)
    elif not hasattr(values, "__array__"):
        values = values if isinstance(values, list | tuple) else list(values)
        if (
            not values
            or not (isinstance(values[0], list | tuple) or hasattr(values[0], "__array__"))
            or np.isscalar(values[0])
        ):
            return values
        values = np.array(
            [each.tolist() if hasattr(each, "tolist") else each for each in values], dtype=object
        )
    array = np.asanyarray(values).view(np.ndarray) if isinstance(values, np.matrix) else np.asanyarray(values)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise InputError(
            f"{option(field)} has shape {array.shape}, but one value for each row is needed. "
            "For probabilities or "
            "one-hot rows, pass .argmax(axis=1), or one class's column as `--score`. For images, "
            "pass .ravel().",
            field,
        )
    return array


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
        coded = _with_gaps(distinct.tolist(), codes, codes < 0)
    elif maker in ("polars", "pyarrow"):
        coded = _encode_polars(values) if maker == "polars" else _encode_arrow(values)
    elif isinstance(values, np.ma.MaskedArray):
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


def _engine_column(values: Any, maker: str) -> Any:
    if maker == "pandas":
        if isinstance(values.dtype, np.dtype):
            return values if values.dtype.kind in "OMm" else values.to_numpy()
        return values
    if maker == "polars":
        is_plain = values.dtype.is_integer() or values.dtype.is_float() or values.dtype.to_python() is bool
        return values.to_numpy() if is_plain and not values.null_count() else values
    is_plain = str(values.type).startswith(("int", "uint", "float", "double", "bool"))
    return values.to_numpy(zero_copy_only=False) if is_plain and not values.null_count else values


def _encode_polars(values: Any) -> Coded:
    import polars as pl

    if values.dtype.is_nested():
        raise _nested()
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
    encoded = values.dictionary_encode()
    if isinstance(encoded, pa.ChunkedArray):
        encoded = encoded.unify_dictionaries().combine_chunks()
    labels = [*encoded.dictionary.to_pylist(), None]
    return Coded(labels, encoded.indices.cast(pa.int32()).fill_null(len(labels) - 1).to_numpy())


def _encode_numbers(values: Array, limit: float) -> Coded:
    if values.dtype.kind == "b":
        return Coded([False, True], values.astype(np.uint8))
    if not len(values):
        return Coded([], np.zeros(0, np.uint8))
    low, high = values.min().item(), values.max().item()
    if low != low:
        return encode(np.ma.masked_array(values, np.isnan(values)), limit=limit)
    if -(2**31) < low <= high < min(low + MAX_LABELS, 2**31):
        whole = values.astype(np.uint8 if low >= 0 and high < 256 else np.int32)
        if values.dtype.kind != "f" or np.array_equal(whole, values):
            return Coded(range(int(low), int(high) + 1), whole - int(low) if low else whole)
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


def compacted(coded: Coded) -> Coded:
    """The same column without the labels that no row holds."""
    used = np.zeros(len(coded.labels), bool)
    used[coded.codes[:_CHUNK]] = True
    if np.count_nonzero(used) < len(used):
        used[coded.codes[_CHUNK:]] = True
    if np.count_nonzero(used) == len(used):
        return coded
    labels = list(itertools.compress(coded.labels, used.tolist()))
    return Coded(labels, coded.codes if used[: len(labels)].all() else (np.cumsum(used) - 1)[coded.codes])
