"""Rows in a data frame, a dictionary of columns or a list of records."""

from collections.abc import Mapping, Sequence
from typing import Any

import narwhals as nw

from fourfold.data.columns import Wanted, find_columns
from fourfold.data.containers import library
from fourfold.data.lazy import LazySource
from fourfold.data.receipt import Receipt
from fourfold.data.sources import Arrays, Source
from fourfold.errors import InputError
from fourfold.options import Options


def open_frame(data: Any, wanted: Wanted, options: Options) -> Source:
    if isinstance(data, Sequence) and data and isinstance(data[0], Mapping):
        data = {
            name: [record.get(name) for record in data]
            for name in dict.fromkeys(k for each in data for k in each)
        }
    source: Source
    if library(data) in ("pandas", "pyarrow") and hasattr(data, "columns"):
        # These allow two columns of one name, which narwhals refuses.
        is_arrow = library(data) == "pyarrow"
        names = list(data.column_names if is_arrow else data.columns)
        places = find_columns(names, wanted)
        source = Arrays(
            {role: data.column(at) if is_arrow else data.iloc[:, at] for role, at in places.items()},
            options.decimal,
        )
    else:
        frame = data if isinstance(data, Mapping) else nw.from_native(data, pass_through=True)
        if not isinstance(frame, Mapping | nw.DataFrame | nw.LazyFrame):
            kinds = "a data frame, a dictionary of columns or a file's path"
            raise InputError(f"data= takes {kinds}, not {type(data).__name__}.", "data")
        names = list(frame if isinstance(frame, Mapping) else frame.collect_schema().names())
        places = find_columns(names, wanted)
        if isinstance(frame, nw.LazyFrame):
            source = LazySource(
                frame.select(**{role.key: nw.col(names[at]) for role, at in places.items()}),
                list(places),
                options,
            )
        else:
            source = Arrays({role: frame[names[at]] for role, at in places.items()}, options.decimal)
    source.receipts = [Receipt({role: str(names[at]) for role, at in places.items()})]
    return source
