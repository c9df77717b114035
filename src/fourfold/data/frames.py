"""Rows in a data frame, a dictionary of columns or a list of records."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

import narwhals as nw
import numpy as np

from fourfold.data import engines
from fourfold.data.clusters import default_column
from fourfold.data.columns import Columns, Wanted, find_columns
from fourfold.data.containers import library
from fourfold.data.frame_surveys import VALUES, distinct, leading, variety
from fourfold.data.harness_filters import ask_about_filters
from fourfold.data.lazy import LazySource
from fourfold.data.receipt import Receipt
from fourfold.data.records import Records, columns_of, dotted, refuse_respelt, value_at
from fourfold.data.roles import CLUSTER
from fourfold.data.sources import Arrays, Source
from fourfold.data.unused_counts import ask_about_counts
from fourfold.errors import InputError
from fourfold.options import Options

_FIRST_ROWS = 1000


def open_frame(data: Any, wanted: Wanted, options: Options) -> Source:
    data = _native(data)
    columns = frame_columns(data)
    places = find_columns(columns, wanted, options)
    whole = partial(_whole_column, data)
    ask_about_counts(columns, places, options, may_be_batch=True)
    ask_about_filters(columns.names, lambda place: distinct(whole(place)), places.values())
    if options.cluster is None:
        unit = default_column(
            columns.names,
            lambda place: leading(whole(place)),
            places,
            lambda place: variety(whole(place)),
        )
        places = places if unit is None else {**places, CLUSTER: unit}
    source: Source
    if _are_records(data):
        paths = columns_of(data)
        for place in places.values():
            refuse_respelt(paths[place], paths, data)
        source = Records(
            lambda: data, {role: paths[place] for role, place in places.items()}, options.decimal
        )
    elif engines.is_lazy(data):
        frame = engines.picked(data, {role.key: place for role, place in places.items()})
        source = LazySource(frame, list(places), options)
    else:
        _, column_at = _columns(data)
        source = Arrays({role: column_at(place) for role, place in places.items()}, options.decimal)
    source.receipts = [Receipt({role: str(columns.names[place]) for role, place in places.items()})]
    return source


def frame_columns(data: Any) -> Columns:
    """A lazy frame's values are not looked at, since that would set its engine to work."""
    data = _native(data)
    if _are_records(data):
        paths = columns_of(data)
        names = [dotted(keys) for keys in paths]
        return Columns(names, lambda place: [value_at(each, paths[place]) for each in data[:_FIRST_ROWS]])
    if engines.is_lazy(data):
        return Columns(engines.names_of(data))
    names, column_at = _columns(data)
    return Columns(names, lambda place: _first(column_at(place)))


def _whole_column(data: Any, place: int) -> Any:
    if _are_records(data):
        keys = columns_of(data)[place]
        return np.fromiter((value_at(record, keys) for record in data), object)
    if engines.is_lazy(data):
        return engines.picked(data, {VALUES: place})
    _, column_at = _columns(data)
    return column_at(place)


def _native(data: Any) -> Any:
    return data.to_native() if library(data) == "narwhals" else data


def _are_records(data: Any) -> bool:
    return isinstance(data, Sequence) and bool(data) and all(isinstance(each, Mapping) for each in data)


def _first(values: Any) -> list[Any]:
    """None of an iterator's, which would be used up."""
    return list(islice(values, _FIRST_ROWS)) if hasattr(values, "__len__") else []


def _columns(data: Any) -> tuple[list[Any], Callable[[int], Any]]:
    """The names, and a way to get the column at a place."""
    if isinstance(data, Mapping):
        names = list(data)
        return names, lambda place: data[names[place]]
    # pandas and Arrow allow two columns of one name, which narwhals refuses.
    if library(data) == "pandas" and hasattr(data, "columns"):
        return list(data.columns), lambda place: data.iloc[:, place]
    if library(data) == "pyarrow" and hasattr(data, "columns"):
        return data.column_names, data.column
    frame = nw.from_native(data, pass_through=True)
    if not isinstance(frame, nw.DataFrame):
        kinds = "a data frame, a dictionary of columns or a file's path"
        raise InputError(f"data= takes {kinds}, not {type(data).__name__}.", "data")
    return frame.columns, lambda place: frame.get_column(frame.columns[place])
