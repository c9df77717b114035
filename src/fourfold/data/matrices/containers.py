"""A matrix held in a frame, an array or a JSON document, as rows of cells."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from fourfold.data.containers import library
from fourfold.data.files.candidates import ask_for_part
from fourfold.data.matrices.cells import is_number
from fourfold.data.matrices.lookalikes import cell_named, refuse_report
from fourfold.data.matrices.names import role_in, shared, words_in
from fourfold.errors import InputError

Rows: TypeAlias = Sequence[Sequence[Any]]


def rows_of(table: Any, part: str | None) -> Any:
    """A table's rows, with its labels as a first row and column if it has any. An array stays one.

    `part` is the path to one of several in a document.
    """
    if library(table) == "pandas" and hasattr(table, "columns"):
        return _pandas_rows(table)
    if library(table) == "polars" and hasattr(table, "columns"):
        is_named = not all(name.startswith("column_") for name in table.columns)
        return _headed(table.columns, table.rows()) if is_named else table.rows()
    if isinstance(table, Mapping) or (isinstance(table, list) and table and _holds_more_than_cells(table[0])):
        return _chosen_table(table, part)
    return np.asarray(table) if hasattr(table, "__array__") else table


def _holds_more_than_cells(item: Any) -> bool:
    """Whether a list's item is a record or a table, not a row."""
    return isinstance(item, Mapping) or _are_all(item, list)


def _pandas_rows(frame: Any) -> Rows:
    # A default index only numbers the rows. Its 0 and 1 are no labels.
    has_side, has_top = (type(axis).__name__ != "RangeIndex" or axis.name for axis in frame.axes)
    rows: list[list[Any]] = frame.to_numpy(object).tolist()
    if not has_side:
        return _headed(list(frame.columns), rows) if has_top else rows
    rows = [[name, *row] for name, row in zip(frame.index, rows, strict=True)]
    if not has_top:
        return rows
    down, across = (role_in(str(axis.name)) or "" for axis in frame.axes)
    return [[f"{down} / {across}" if down or across else "", *frame.columns], *rows]


def _headed(names: Sequence[Any], rows: Rows) -> Rows:
    """Under a square table's names go rows of the same classes, so that numbers as names are not counts."""
    if len(names) != len(rows) or not any(is_number(str(name)) for name in names):
        return [names, *rows]
    return _labelled(names, names, rows)


def _labelled(side: Sequence[Any], top: Sequence[Any], rows: Rows) -> Rows:
    return [["", *top], *([name, *row] for name, row in zip(side, rows, strict=True))]


def _chosen_table(document: Any, part: str | None) -> Rows:
    tables = dict(_tables(document, "", {}))
    of_counts = {path: rows for path, rows in tables.items() if not any(map(_has_fraction, rows))}
    tables = of_counts or tables or dict(_named_counts(document, ""))
    if part in tables:
        return tables[part]
    if len(tables) > 1:
        raise ask_for_part("There are several matrices", tables, noun="Matrix")
    if not tables:
        refuse_report(str(document))
        raise InputError(
            "No matrix was found. Give a list of rows of counts, an object of objects, "
            'or the four counts "tp", "fp", "fn" and "tn".',
            "data",
        )
    return next(iter(tables.values()))


def _tables(value: Any, path: str, siblings: Mapping[Any, Any]) -> Iterator[tuple[str, Rows]]:
    """Each table within a value, and the dotted path to it."""
    if _are_all(value, list) and all(any(map(_is_numeric, row)) for row in value[1:]):
        yield path, _with_listed_labels(value, siblings)
    elif isinstance(value, Mapping) and _is_crossed(value):
        top = list(dict.fromkeys(name for row in value.values() for name in row))
        yield path, _labelled(list(value), top, [[row.get(name) for name in top] for row in value.values()])
    elif not path and _are_all(value, Mapping) and not any(map(_children, value[0].values())):
        top = list(value[0])
        yield path, _headed(top, [[row.get(name) for name in top] for row in value])
    else:
        for key, child in _children(value):
            yield from _tables(
                child, f"{path}.{key}".lstrip("."), value if isinstance(value, Mapping) else siblings
            )


def _named_counts(value: Any, path: str) -> Iterator[tuple[str, Rows]]:
    named = [[key, child] for key, child in _children(value) if cell_named(str(key))]
    if len(named) == 4:
        yield path, named
    for key, child in _children(value):
        yield from _named_counts(child, f"{path}.{key}".lstrip("."))


def _with_listed_labels(rows: Rows, siblings: Mapping[Any, Any]) -> Rows:
    """The rows, under the labels that a key beside them lists."""
    lists = {words_in(str(key)): value for key, value in siblings.items() if _are_all(value, str | int)}
    if len(lists.get("index", ())) == len(rows) and "columns" in lists:
        return _labelled(lists["index"], lists["columns"], rows)
    named = [
        value
        for key, value in lists.items()
        if key.endswith(("labels", "classes", "names", "categories"))
        and len(value) == len(rows) == len(rows[0])
    ]
    return _labelled(named[0], named[0], rows) if named and all(each == named[0] for each in named) else rows


def _is_crossed(value: Mapping[Any, Any]) -> bool:
    """Whether an object maps each class to an object of counts by class."""
    rows = list(value.values())
    if not _are_all(rows, Mapping) or not all(_is_numeric(cell) for row in rows for cell in row.values()):
        return False
    inner = [str(name) for row in rows for name in row]
    return bool(shared(list(map(str, value)), inner)) or all(map(role_in, inner))


def _children(value: Any) -> list[tuple[Any, Any]]:
    if isinstance(value, Mapping):
        return list(value.items())
    return list(enumerate(value)) if isinstance(value, list) else []


def _are_all(value: Any, kind: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and all(isinstance(each, kind) for each in value)


def _is_numeric(value: Any) -> bool:
    return isinstance(value, int | float | np.number) and not isinstance(value, bool)


def _has_fraction(row: Sequence[Any]) -> bool:
    return any(isinstance(cell, float) and not cell.is_integer() for cell in row)
