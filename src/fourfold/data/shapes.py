"""Values with more than one axis, such as masks or lists of tokens, as one run of cells."""

from collections.abc import Sequence
from itertools import chain
from math import prod
from typing import Any, NamedTuple

import numpy as np

from fourfold.data.containers import as_array, as_list, column, head, library
from fourfold.errors import InputError, option

Shape = tuple[int, ...]

_OF_FRAMES = ("pandas", "polars", "pyarrow", "narwhals")
_FEWEST_ONE_HOT = 32
"""Fewer cells may be one-hot by chance."""


class Unrolled(NamedTuple):
    """The `cells` of each item in turn, and each item's shape. An item is a place on the first axis."""

    cells: Any
    shapes: Sequence[Shape]

    @property
    def sizes(self) -> list[int]:
        return list(map(prod, self.shapes))

    @property
    def are_images(self) -> bool:
        return any(sum(side > 1 for side in shape) > 1 for shape in set(self.shapes))

    @property
    def shape(self) -> Shape | None:
        """That of every item, if they have one shape."""
        shapes = set(self.shapes)
        return shapes.pop() if len(shapes) == 1 else None

    @property
    def one_hot_axes(self) -> set[int]:
        """For cells of 0 and 1, the axes along which every line has a single 1."""
        is_numeric = isinstance(self.cells, np.ndarray) and self.cells.dtype.kind in "biuf"
        if not is_numeric or self.shape is None or len(self.cells) < _FEWEST_ONE_HOT:
            return set()
        whole = self.cells.reshape(-1, *self.shape)
        axes = (axis for axis in range(1, whole.ndim) if whole.shape[axis] > 1)
        # The first item settles most arrays, and is far quicker to sum.
        return {axis for axis in axes if all((part.sum(axis) == 1).all() for part in (whole[:1], whole))}


def unrolled(values: Any, field: str) -> Unrolled | None:
    """None unless the values are items with cells of their own."""
    items = _items(values)
    if items is None:
        return None
    if not isinstance(items, list | tuple):
        return Unrolled(column(items.reshape(-1), field), [tuple(items.shape[1:])] * len(items))
    parts = [_unrolled_item(item, field) for item in items]
    return Unrolled(_end_to_end([cells for cells, _ in parts]), [shape for _, shape in parts])


def refuse_other_shapes(first: Unrolled, second: Unrolled, fields: tuple[str, str]) -> None:
    if first.shapes == second.shapes:
        return
    ours, theirs = map(option, fields)
    found = f"{ours} has {len(first.shapes):,} items but {theirs} has {len(second.shapes):,}."
    for place, (one, other) in enumerate(zip(first.shapes, second.shapes, strict=False)):
        if one != other:
            found = f"Item {place} has shape {one} in {ours} but {other} in {theirs}."
            break
    raise InputError(
        f"{found} They are scored cell by cell, so give both one shape. "
        "If one has an axis for the classes, take .argmax() along it.",
        fields[1],
    )


def _items(values: Any) -> Any:
    """An array of several axes, a list of lists or arrays, or else None."""
    if library(values) in ("dask", "pyspark"):
        return None
    if library(values) in _OF_FRAMES:
        is_of_lists = len(getattr(values, "shape", ())) < 2 and _starts_with_list(values)
        return as_list(values) if is_of_lists else None
    if library(values) != "torch" and hasattr(values, "__array__"):
        values = as_array(values)
    if getattr(values, "ndim", 0) > 1:
        return values
    is_run = isinstance(values, list | tuple) or (isinstance(values, np.ndarray) and values.ndim == 1)
    return list(values) if is_run and len(values) and _has_cells(values[0]) else None


def _starts_with_list(series: Any) -> bool:
    return hasattr(series, "__len__") and any(map(_has_cells, head(series, 1)))


def _has_cells(item: Any) -> bool:
    return isinstance(item, list | tuple) or bool(getattr(item, "shape", ()))


def _unrolled_item(item: Any, field: str) -> tuple[Any, Shape]:
    if not _has_cells(item):
        raise InputError(
            f"{option(field)} holds both lists and single values. Give every item as a list.", field
        )
    inner = unrolled(item, field)
    if inner is None:
        return column(item, field), (len(item),)
    if len(set(inner.shapes)) > 1:
        raise InputError(
            f"{option(field)} has an item whose rows differ in length. Make each one list.", field
        )
    return inner.cells, (len(inner.shapes), *(inner.shapes[0] if inner.shapes else ()))


def _end_to_end(parts: Sequence[Any]) -> Any:
    if all(type(each) is np.ndarray and each.dtype == parts[0].dtype for each in parts):
        return np.concatenate(parts)
    lists = (each.tolist() if isinstance(each, np.ndarray) else as_list(each) for each in parts)
    return list(chain.from_iterable(lists))
