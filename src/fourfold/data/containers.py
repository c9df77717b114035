"""Taking whatever a caller passes as one column, without importing the library that made it."""

from collections.abc import Iterable, Mapping, Set
from functools import cache
from typing import Any

import numpy as np

from fourfold.errors import InputError, option

_LIBRARIES = ("pandas", "polars", "pyarrow", "torch", "narwhals", "dask", "pyspark")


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
    if type(values) is np.ndarray and values.ndim == 1:
        return values
    match library(values):
        case "dask" | "pyspark":
            raise InputError(
                f"{option(field)} lives on a cluster. Pass its frame as data= and name the column.", field
            )
        case "narwhals":
            return column(values.to_native(), field)
        case "torch":
            is_narrow = values.is_floating_point() and values.element_size() < 4
            return _flat((values.float() if is_narrow else values).numpy(force=True), field)
        case "pandas" | "polars" | "pyarrow" if len(getattr(values, "shape", ())) < 2:
            return values.to_numpy(**_TO_NUMPY.get(library(values), {})) if _is_plain(values) else values
    if hasattr(values, "__array__"):
        return _flat(np.asarray(values) if isinstance(values, np.matrix) else np.asanyarray(values), field)
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise InputError(
            f"{option(field)} must hold a value for each row, as a list or an array does. "
            "To name a column, add data=.",
            field,
        )
    rows = values if isinstance(values, list | tuple) else list(values)
    if (
        rows
        and not np.isscalar(rows[0])
        and (isinstance(rows[0], list | tuple) or hasattr(rows[0], "__array__"))
    ):
        return _flat(
            np.array([each.tolist() if hasattr(each, "tolist") else each for each in rows], object), field
        )
    return rows


_TO_NUMPY = {"pyarrow": {"zero_copy_only": False}}


def _is_plain(values: Any) -> bool:
    """Whether NumPy can hold a column as it is."""
    match library(values):
        case "pandas":
            return isinstance(values.dtype, np.dtype) and values.dtype.kind not in "OMm"
        case "polars":
            is_number = (
                values.dtype.is_integer() or values.dtype.is_float() or values.dtype.to_python() is bool
            )
            return is_number and not values.null_count()
    return str(values.type).startswith(("int", "uint", "float", "double", "bool")) and not values.null_count


def _flat(array: Any, field: str) -> Any:
    if array.ndim == 2 and array.shape[1] == 1:
        return array[:, 0]
    if array.ndim != 1:
        raise InputError(
            f"{option(field)} has shape {array.shape}, but one value for each row is needed. "
            "For probabilities or one-hot rows, pass .argmax(axis=1), or one class's column as `--score`. "
            "For images, pass .ravel().",
            field,
        )
    return array
