"""Taking whatever a caller passes as one column, without importing the library that made it."""

from collections.abc import Iterable, Mapping, Set
from functools import cache
from typing import Any

import numpy as np

from fourfold.data.precision import from_bfloat16
from fourfold.errors import InputError, option

_LIBRARIES = ("pandas", "polars", "pyarrow", "torch", "narwhals", "dask", "pyspark", "duckdb")
_NUMPY_TYPES: dict[str, np.dtype[Any]] = {np.dtype(code).name: np.dtype(code) for code in "?bhiqBHIQefd"}
_NUMPY_TYPES.update(boolean=np.dtype("?"), halffloat=np.dtype("e"), float=np.dtype("f"), double=np.dtype("d"))


def library(values: object) -> str:
    """The package that a container's class, or one of its bases, comes from."""
    kind: type = type(values)
    return _library_of(kind)


@cache
def _library_of(kind: type) -> str:
    packages = (each.__module__.partition(".")[0] for each in kind.__mro__)
    return next((name for name in packages if name in _LIBRARIES), "")


def column(values: Any, field: str) -> Any:
    """A NumPy array or a list; or a pandas, Polars or Arrow column, if it is more than plain numbers."""
    if type(values) is np.ndarray and values.ndim == 1 and values.dtype.kind != "V":
        return values
    match library(values):
        case "dask" | "pyspark":
            raise InputError(
                f"{option(field)} is distributed. Pass its frame as data= and name the column.", field
            )
        case "narwhals":
            return column(values.to_native(), field)
        case "torch":
            return _flat(_from_tensor(values), field)
        case "pandas" | "polars" | "pyarrow" if len(getattr(values, "shape", ())) < 2:
            values = _unwrapped(values)
            return np.asarray(values) if library(values) and _is_plain(values) else values
    if hasattr(values, "__array__"):
        return _flat(as_array(values), field)
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise InputError(
            f"{option(field)} must hold a value for each row, as a list or an array does. "
            "To name a column, add data=.",
            field,
        )
    rows = values if isinstance(values, list | tuple) else list(values)
    if not rows or not _is_nested(rows[0]):
        return rows
    lists = [each.tolist() if hasattr(each, "tolist") else each for each in rows]
    return _flat(np.array(lists, object), field)


def as_array(values: Any) -> Any:
    """A masked array keeps its mask. A matrix becomes a plain array, since it cannot lose an axis."""
    return np.asarray(values) if isinstance(values, np.matrix) else np.asanyarray(values)


def as_list(series: Any) -> list[Any]:
    if hasattr(series, "to_pylist"):
        return list(series.to_pylist())
    return list(series.to_list() if hasattr(series, "to_list") else series)


def head(series: Any, rows: int) -> list[Any]:
    """The first values of a list, an array or a library's column."""
    return as_list(getattr(series, "iloc", series)[:rows])


def has_mask(values: Any) -> bool:
    """A plain array is told without loading NumPy's masked ones, which is slow."""
    return (
        isinstance(values, np.ndarray)
        and type(values) is not np.ndarray
        and isinstance(values, np.ma.MaskedArray)
    )


def masked(values: Any) -> Any:
    """A pandas, Polars or Arrow column of numbers as a masked array of the same type. Otherwise None."""
    kind = _numpy_type(values)
    if kind is None:
        return None
    match library(values):
        case "pandas":
            return np.ma.masked_array(values.to_numpy(kind, na_value=0), values.isna())
        case "polars":
            filled = values.fill_null(strategy="zero")
            return np.ma.masked_array(filled.to_numpy(), values.is_null().to_numpy())
    gaps = np.asarray(values.is_null())
    numbers = np.zeros(len(values), kind)
    numbers[~gaps] = np.asarray(values.drop_null())
    return np.ma.masked_array(numbers, gaps)


def _is_nested(row: Any) -> bool:
    return isinstance(row, list | tuple) or (hasattr(row, "__array__") and not np.isscalar(row))


def _numpy_type(values: Any) -> np.dtype[Any] | None:
    """The type of a library's column, if it holds numbers or booleans that NumPy has a type for."""
    match library(values):
        case "pandas":
            name = getattr(values.dtype, "numpy_dtype", values.dtype)
        case "polars":
            name = values.dtype
        case _:
            name = values.type
    return _NUMPY_TYPES.get(str(name).lower())


def _is_plain(values: Any) -> bool:
    """Whether NumPy can hold a column as it is."""
    if library(values) == "pandas":
        return isinstance(values.dtype, np.dtype) and values.dtype.kind not in "OMm"
    nulls = values.null_count() if library(values) == "polars" else values.null_count
    return not nulls and _numpy_type(values) is not None


def _unwrapped(values: Any) -> Any:
    """A column without the forms of storage that hide its values: sparse, run-length and extension types."""
    if library(values) == "pandas":
        if hasattr(values.dtype, "subtype") and hasattr(values.dtype, "fill_value"):
            return np.asarray(values, values.dtype.subtype if values.dtype.kind == "f" else None)
        if not hasattr(values.dtype, "pyarrow_dtype"):
            return values
        values = getattr(values, "array", values).__arrow_array__()
    if library(values) == "pyarrow":
        import pyarrow.compute as pc

        if hasattr(values.type, "run_end_type"):
            return _unwrapped(pc.run_end_decode(values))
        if hasattr(values.type, "extension_name"):
            return values.to_pylist()
    return values


def _from_tensor(tensor: Any) -> Any:
    if str(tensor.dtype).endswith("bfloat16"):
        return from_bfloat16(tensor.float().numpy(force=True))
    is_tiny = tensor.is_floating_point() and tensor.element_size() < 2
    return (tensor.float() if is_tiny else tensor).numpy(force=True)


def _flat(array: Any, field: str) -> Any:
    if array.dtype.kind == "V" and array.dtype.name == "bfloat16":
        array = from_bfloat16(array.astype(np.float32))
    if array.ndim == 2 and array.shape[1] == 1:
        return array[:, 0]
    if array.ndim != 1:
        raise InputError(
            f"{option(field)} has shape {array.shape}, but one value for each row is needed. "
            "For probabilities or one-hot rows, pass .argmax(axis=1), or one class's column as `--score`. "
            "For masks or tokens, give the actual labels and the predictions one shape.",
            field,
        )
    return array
