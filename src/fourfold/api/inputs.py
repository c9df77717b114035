"""From what a caller passed to a source of rows."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

from fourfold.api.locations import open_table
from fourfold.data.columns import Wanted, refuse_swapped
from fourfold.data.roles import BY, CLUSTER, COUNT, WEIGHT, WHERE, Role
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
    if options.cluster is not None and not is_none(options.cluster):
        columns[CLUSTER] = options.cluster
    if options.weight is not None:
        columns[WEIGHT] = options.weight
    return columns


def open_source(wanted: Wanted, options: Options, later_models: Mapping[Role, Any] | None = None) -> Source:
    """The rows. Each role has its values or, with `data`, a column's name, which may be left to be found.

    Each of the `later_models` is a role with data of its own, whose rows pair with those of `data`.
    Unless `cluster` is given, a file or frame adds `CLUSTER` to the roles if it plainly has such a column.
    """
    if options.data is None:
        return _given_columns(wanted, options)
    for role, name in wanted.items():
        if not isinstance(name, str | Integral | None):
            raise InputError(f"With data=, {option(role.name)} is the name of one column.", role.name)
    if options.truth is not None or later_models:
        from fourfold.api.sides import open_sides

        return open_sides(wanted, options, later_models or {})
    if options.id is not None:
        raise InputError("`--id` pairs rows with those of another file. Give that with `--truth`.", "id")
    return open_table(wanted, options)


def _given_columns(wanted: Wanted, options: Options) -> Source:
    for role, values in wanted.items():
        if values is None:
            message = f"{option(role.name)} is missing. Give its values, or a file or frame as data=."
            raise InputError(message, role.name)
    refuse_swapped({role: getattr(values, "name", None) for role, values in wanted.items()})
    return Arrays(wanted, options.decimal)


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
