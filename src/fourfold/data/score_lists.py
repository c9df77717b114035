"""One column that holds, in each row, a list with a score for each class."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from fourfold.data.amounts import as_numbers
from fourfold.data.coded import Array
from fourfold.data.containers import as_list, head, library
from fourfold.data.roles import PROBABILITY, SCORE, Role
from fourfold.errors import InputError, option

_LISTS = (list, tuple, np.ndarray)
_LOOKED_AT = 1000


def may_hold_lists(role: Role) -> bool:
    return role in (SCORE, PROBABILITY)


def stacked(values: Any, role: Role, decimal: str | None) -> Array | None:
    """A row for each case and a column for each class, or None unless the column holds such lists."""
    if not may_hold_lists(role):
        return None
    if type(values) is np.ndarray and values.ndim == 2 and values.dtype.kind == "f":
        return values if width_of(values) > 1 else None
    if not any(map(_is_list, _leading(values))):
        return None
    rows = as_list(values)
    is_given = np.array([_is_list(row) for row in rows])
    lists = [row for row, given in zip(rows, is_given, strict=True) if given]
    singles = [row for row, given in zip(rows, is_given, strict=True) if not given]
    lengths = set(map(len, lists))
    if not np.isnan(as_numbers(_first_cells(singles), role.name, decimal=decimal)).all():
        lengths.add(1)
    refuse_uneven(lengths, role)
    are_arrays = all(isinstance(row, np.ndarray) and row.ndim == 1 for row in lists)
    cells = np.concatenate(lists) if are_arrays else _objects(cell for row in lists for cell in row)
    if cells.dtype == object and any(isinstance(cell, (*_LISTS, Mapping)) for cell in cells):
        raise InputError(
            f"{option(role.name)}: the lists hold lists or objects. Keep just a number for each class.",
            role.name,
        )
    numbers = as_numbers(cells, role.name, decimal=decimal).reshape(len(lists), -1)
    table = np.full((len(rows), numbers.shape[1]), np.nan, numbers.dtype)
    table[is_given] = numbers
    return table


def refuse_uneven(lengths: Collection[int], role: Role) -> None:
    if len(lengths) > 1:
        raise InputError(
            f"{option(role.name)}: the rows differ in length, from {min(lengths):,} to {max(lengths):,}. "
            "Give each a value for every class.",
            role.name,
        )


def width_of(values: Array) -> int:
    """How many scores each row has."""
    return 1 if values.ndim == 1 else int(values.shape[1])


def spread(batches: Iterable[Mapping[Role, Any]], role: Role, width: int) -> Iterator[Mapping[Role, Any]]:
    """The batches with a column for each place in the role's lists."""
    for batch in batches:
        values = batch[role]
        if values.ndim == 1 and np.isnan(values).all():
            values = np.full((len(values), width), np.nan)
        refuse_uneven({width, width_of(values)}, role)
        yield {**batch, **{role.at(place): values[:, place] for place in range(width)}}


def without_lists(batches: Iterable[Mapping[Role, Any]], role: Role) -> Iterator[Mapping[Role, Any]]:
    """The batches, where the role's first column must have one score in each row."""
    for batch in batches:
        if width_of(batch[role]) > 1:
            raise InputError(
                f"{option(role.name)}: each row has several values, where one number is needed. "
                "Give one class's score or, for a score for each class, give evaluate that column alone.",
                role.name,
            )
        yield batch


def _is_list(row: Any) -> bool:
    return isinstance(row, _LISTS) and getattr(row, "ndim", 1) > 0 and len(row) > 1


def _leading(values: Any) -> list[Any]:
    if library(values) == "narwhals":
        values = values.to_native()
    is_column = isinstance(values, _LISTS) or library(values) in ("pandas", "polars", "pyarrow")
    if not is_column or len(getattr(values, "shape", (0,))) != 1:
        return []
    return head(values, _LOOKED_AT)


def _first_cells(rows: Iterable[Any]) -> Array:
    """A list of one value is that value, and an empty list is a gap."""
    return _objects(next(iter(row), None) if isinstance(row, _LISTS) else row for row in rows)


def _objects(cells: Iterable[Any]) -> Array:
    return np.fromiter(cells, object)
