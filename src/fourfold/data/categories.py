"""The order that a column's own type gives to its labels."""

from typing import Any

from fourfold.data.containers import library
from fourfold.data.roles import Role
from fourfold.data.sources import Arrays, Source


def categories_in(source: Source, role: Role) -> list[Any]:
    """The categories of an ordered categorical, from the lowest. Any other column has none."""
    if isinstance(source, Arrays):
        return _categories(source.batch[role])
    # A lazy frame's schema shows an ordered categorical as an Enum, and only that has categories.
    kind = getattr(source, "schema", {}).get(role.key)
    return list(getattr(kind, "categories", ()))


def _categories(values: Any) -> list[Any]:
    match library(values):
        case "pandas" if hasattr(values.dtype, "pyarrow_dtype"):
            return _categories(values.array.__arrow_array__())
        case "pandas" if getattr(values.dtype, "ordered", False):
            return list(values.dtype.categories)
        case "polars" if type(values.dtype).__name__ == "Enum":
            return list(values.dtype.categories)
        case "pyarrow" if getattr(values.type, "ordered", False):
            whole = values.combine_chunks() if hasattr(values, "chunks") else values
            return list(whole.dictionary.to_pylist())
    return []
