"""Rows in a data frame, a dictionary of columns or a list of records."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import narwhals as nw

from fourfold.data import engines
from fourfold.data.columns import Wanted, find_columns
from fourfold.data.containers import library
from fourfold.data.lazy import LazySource
from fourfold.data.receipt import Receipt
from fourfold.data.records import Records, columns_of, dotted, refuse_respelt
from fourfold.data.sources import Arrays, Source
from fourfold.errors import InputError
from fourfold.options import Options


def open_frame(data: Any, wanted: Wanted, options: Options) -> Source:
    if library(data) == "narwhals":
        data = data.to_native()
    source: Source
    if isinstance(data, Sequence) and data and all(isinstance(each, Mapping) for each in data):
        paths = columns_of(data)
        names = [dotted(keys) for keys in paths]
        places = find_columns(names, wanted)
        for place in places.values():
            refuse_respelt(paths[place], paths, data)
        source = Records(
            lambda: data, {role: paths[place] for role, place in places.items()}, options.decimal
        )
    elif engines.is_lazy(data):
        names = engines.names_of(data)
        places = find_columns(names, wanted)
        frame = engines.picked(data, {role.key: place for role, place in places.items()})
        source = LazySource(frame, list(places), options)
    else:
        names, column_at = _columns(data)
        places = find_columns(names, wanted)
        source = Arrays({role: column_at(place) for role, place in places.items()}, options.decimal)
    source.receipts = [Receipt({role: str(names[place]) for role, place in places.items()})]
    return source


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
