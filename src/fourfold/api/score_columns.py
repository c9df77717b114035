"""From what a caller gave as scores or probabilities to their columns."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

import numpy as np

from fourfold.api.locations import columns_in
from fourfold.data.columns import ColumnQuestion, Wanted, find_columns, named
from fourfold.data.containers import library
from fourfold.data.roles import ACTUAL, Role
from fourfold.errors import InputError, option
from fourfold.options import Options
from fourfold.spelling import spelt
from fourfold.words import listed, quoted


class ScoreColumns(NamedTuple):
    """Each column's values or, with `data`, its name. `names` is empty if the columns go by their places."""

    columns: Sequence[Any]
    names: tuple[str, ...] = ()


def has_pattern(given: Any) -> bool:
    return any(isinstance(each, str) and "*" in each for each in _listed(given))


def columns_named(given: Any, role: Role, others: Wanted, options: Options) -> ScoreColumns:
    """In a name, * stands for any text. It passes over the columns of the `others`."""
    names = _listed(given)
    if has_pattern(given):
        on_offer, taken = _on_offer(others, options)
        names = [each for name in names for each in _matching(name, on_offer, taken, role)]
    if not names:
        raise InputError(f"{option(role.name)} names no column. Give at least one.", role.name)
    return ScoreColumns(names, tuple(map(spelt, names)))


def columns_given(given: Any, role: Role) -> ScoreColumns:
    """A mapping or frame of columns, rows of a value for each class, or just one column."""
    found = columns_in_table(given) or _in_rows(given, role) or ScoreColumns([given])
    if not found.columns:
        raise InputError(f"{option(role.name)} holds no column. Give at least one.", role.name)
    return found


def _listed(given: Any) -> list[Any]:
    is_several = isinstance(given, list | tuple | range) or getattr(given, "ndim", 0) == 1
    return list(given) if is_several else [given]


def _on_offer(others: Wanted, options: Options) -> tuple[list[str], set[int]]:
    """The columns' names, and the places of those that have another use."""
    wanted = {role: name for role, name in others.items() if role != ACTUAL or options.truth is None}
    columns = columns_in(wanted, options)
    names = [spelt(name) for name in columns.names]
    used = [name for name in (*wanted.values(), options.id) if name is not None]
    taken = {place for name in used for place in named(names, spelt(name))}
    with suppress(ColumnQuestion):  # It is asked when the rows are read.
        taken.update(find_columns(columns, wanted, options).values())
    return names, taken


def _matching(name: Any, on_offer: Sequence[str], taken: set[int], role: Role) -> list[Any]:
    if not has_pattern(name) or name in on_offer:
        return [name]
    found = [each for at, each in enumerate(on_offer) if each and at not in taken and _fits(each, name)]
    if not found:
        message = (
            f"{option(role.name)}: no column fits {quoted(name)}. The columns are {listed(on_offer, 20)}."
        )
        raise InputError(message, role.name)
    return found


def _fits(name: str, pattern: str) -> bool:
    """Only * is special, since brackets and question marks are common in names."""
    return fnmatchcase(name, re.sub(r"[\[?]", r"[\g<0>]", pattern))


def columns_in_table(given: Any) -> ScoreColumns | None:
    if isinstance(given, Mapping):
        return ScoreColumns(list(given.values()), tuple(map(spelt, given)))
    maker = library(given)
    if maker not in ("pandas", "polars", "pyarrow", "narwhals") or len(getattr(given, "shape", ())) != 2:
        return None
    if maker == "pandas":
        return ScoreColumns([values for _, values in given.items()], tuple(map(spelt, given.columns)))
    names = given.column_names if maker == "pyarrow" else given.columns
    return ScoreColumns([given[name] for name in names], tuple(names))


def _in_rows(given: Any, role: Role) -> ScoreColumns | None:
    if _holds_lists(given):
        given = given.to_pylist() if library(given) == "pyarrow" else given.to_list()
    if isinstance(given, list | tuple) and given and np.ndim(_as_array(given[0])):
        rows = [_as_array(row) for row in given]
        if len({np.shape(row) for row in rows}) > 1:
            message = f"{option(role.name)}: the rows differ in length. Give each a value for every class."
            raise InputError(message, role.name)
        given = np.array(rows)
    if len(getattr(given, "shape", ())) < 2 or library(given) in ("dask", "pyspark"):
        return None
    array = np.asanyarray(_as_array(given))
    if array.ndim != 2:
        raise InputError(
            f"{option(role.name)} has shape {tuple(given.shape)}, but it must be a dense array "
            "with a row for each case and a column for each class. "
            "With the classes last, pass .reshape(-1, classes); with one value for each cell, .reshape(-1). "
            "Pass the labels as .reshape(-1), and name each cell's image or sentence with `--cluster`.",
            role.name,
        )
    return ScoreColumns(list(array.T))


def _holds_lists(given: Any) -> bool:
    """Whether it is a frame's column with a list in each row."""
    match library(given):
        case "pandas":
            return bool(np.ndim(next(iter(given), 0)))
        case "polars":
            return bool(given.dtype.is_nested())
        case "pyarrow":
            return "list" in str(given.type)
    return False


def _as_array(values: Any) -> Any:
    if library(values) != "torch":
        return np.asarray(values) if isinstance(values, np.matrix) else values
    is_narrow = values.is_floating_point() and values.element_size() < 4
    return (values.float() if is_narrow else values).numpy(force=True)
