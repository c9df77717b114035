"""From what a caller passed to a source of rows."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from numbers import Integral
from typing import Any

from fourfold.data.columns import Wanted
from fourfold.data.roles import BY, COUNT, WEIGHT, WHERE, Role
from fourfold.data.sources import Arrays, Source
from fourfold.errors import InputError, option
from fourfold.options import Options
from fourfold.options.readers import is_none


def optional_columns(options: Options) -> dict[Role, Any]:
    """The columns that are read only when an option gives them."""
    columns = {}
    if options.by is not None:
        columns.update({BY.at(place): each for place, each in enumerate(_several(options.by, options.data))})
    for place, name in enumerate(dict(options.where)):
        columns[WHERE.at(place)] = name
    if options.count is not None and not is_none(options.count):
        columns[COUNT] = options.count
    if options.weight is not None:
        columns[WEIGHT] = options.weight
    return columns


def open_source(wanted: Wanted, options: Options) -> Source:
    """The rows. Each role has its values or, with `data`, a column's name, which may be left to be found."""
    data = options.data
    if data is None:
        for role, values in wanted.items():
            if values is None:
                message = f"{option(role.name)} is missing. Give its values, or a file or frame as data=."
                raise InputError(message, role.name)
        return Arrays(wanted, options.decimal)
    for role, name in wanted.items():
        if not isinstance(name, str | Integral | None):
            raise InputError(f"With data=, {option(role.name)} is the name of one column.", role.name)
    if paths := as_paths(data):
        from fourfold.data.files import Files

        return Files(paths, wanted, options)
    from fourfold.data.frames import open_frame

    return open_frame(data, wanted, options)


def as_paths(data: Any) -> list[Any] | None:
    paths = list(data) if isinstance(data, list | tuple) else [data]
    return paths if paths and all(isinstance(each, str | os.PathLike) for each in paths) else None


@contextmanager
def kept(data: Any) -> Iterator[Any]:
    """The data in a form that can be read twice."""
    if paths := as_paths(data):
        from fourfold.data.files.opening import rereadable

        with rereadable(paths) as copies:
            yield copies
    else:
        yield data


def _several(given: Any, data: Any) -> list[Any]:
    """The columns of a role that may take several: a list of names, or a list or mapping of their values."""
    if isinstance(given, Mapping):
        return list(given.values())
    if not isinstance(given, list | tuple):
        return [given]
    holds_columns = bool(given) and _is_column(given[0])
    return list(given) if data is not None or holds_columns else [given]


def _is_column(item: Any) -> bool:
    is_sequence = isinstance(item, list) or bool(getattr(item, "shape", ()))
    return is_sequence and len(item) > 1
