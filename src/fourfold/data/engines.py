"""Picking a lazy frame's columns by their places.

Each engine reads something into a name: Polars takes * as every column, Spark takes a dot as a path and
ignores letter case, and Dask confuses a column with an index of the same name.
"""

from collections.abc import Mapping
from typing import Any

import narwhals as nw

from fourfold.data.containers import library


def is_lazy(frame: Any) -> bool:
    """narwhals refuses to look at a frame with two columns of one name."""
    if library(frame) in ("pandas", "pyarrow"):
        return False
    if library(frame) in ("dask", "pyspark", "duckdb"):
        return hasattr(frame, "columns")
    return isinstance(nw.from_native(frame, pass_through=True), nw.LazyFrame)


def names_of(frame: Any) -> list[Any]:
    return list(frame.collect_schema().names() if library(frame) == "polars" else frame.columns)


def picked(frame: Any, places: Mapping[str, int]) -> "nw.LazyFrame[Any]":
    """The column at each place, under its new name."""
    match library(frame):
        case "polars":
            import polars as pl

            frame = frame.select(**{key: pl.nth(place) for key, place in places.items()})
        case "pyspark":
            numbered = frame.toDF(*(f"c{place}" for place in range(len(frame.columns))))
            frame = numbered.selectExpr(*(f"c{place} AS {key}" for key, place in places.items()))
        case "dask":
            frame = _from_dask(frame, places)
        case "duckdb":
            frame = frame.project(
                ", ".join(f"{_sql(frame, place)} AS {key}" for key, place in places.items())
            )
        case _:
            names = names_of(frame)
            frame = nw.from_native(frame).select(
                **{key: nw.col(names[place]) for key, place in places.items()}
            )
    lazy: nw.LazyFrame[Any] = nw.from_native(frame)
    return lazy


def _from_dask(frame: Any, places: Mapping[str, int]) -> Any:
    frame = frame.reset_index(drop=True)
    columns = {}
    for key, place in places.items():
        values = frame[frame.columns[place]]
        # pandas cannot group by 16-bit floats. As text, each is the decimal that it stands for.
        columns[key] = values.astype(str).astype(float) if values.dtype == "float16" else values
    return frame[[]].assign(**columns)


def _sql(relation: Any, place: int) -> str:
    """DuckDB hands 128-bit whole numbers to NumPy as floats."""
    is_long = relation.types[place].id in ("hugeint", "uhugeint")
    return f"#{place + 1}::VARCHAR" if is_long else f"#{place + 1}"
