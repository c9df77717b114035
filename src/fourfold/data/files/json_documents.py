"""The tables anywhere inside a JSON document, whichever way each is laid out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from fourfold.data.records import DEEPEST, Keys, unwrapped

_MOST_BRANCHES = 200
"""An object with more objects than this in it is a table of them, and is not searched further."""


class RecordList(NamedTuple):
    """A table as records, and the keys that lead to it. If it came as columns, `lengths` are theirs.

    Unless it `is_list`, a list in a record may be a table of its own, and so is no column of this one.
    """

    keys: Keys
    records: Sequence[Any]
    lengths: Mapping[str, int] = {}
    is_list: bool = False


def record_lists_in(value: Any, keys: Keys = ()) -> Iterator[RecordList]:
    yield from record_lists_at(value, keys)
    value = unwrapped(value)
    if not isinstance(value, dict) or len(keys) >= DEEPEST or _split(value):
        return
    branches = {key: inner for key, inner in value.items() if isinstance(inner, dict | list)}
    for key, inner in branches.items() if len(branches) <= _MOST_BRANCHES else ():
        if not _is_column(inner):
            yield from record_lists_in(inner, (*keys, key))


def record_lists_at(value: Any, keys: Keys) -> Iterator[RecordList]:
    """Each way to read this very value as a table. The columns wanted tell them apart."""
    value, is_wrapped = unwrapped(value), isinstance(value, list)
    if isinstance(value, list):
        yield RecordList(keys, _records(value), is_list=True)
    elif is_wrapped and value is not None:
        yield RecordList(keys, _records([value]))
    if not isinstance(value, dict):
        return
    if split := _split(value):
        yield RecordList(keys, split)
        return
    if columns := {name: values for name, values in value.items() if _is_column(values) and len(values) > 1}:
        by_row = {name: dict(enumerate(values)) for name, values in columns.items()}
        yield RecordList(keys, _transposed(by_row), {name: len(values) for name, values in columns.items()})
    if _is_grid(value):
        # These are pandas' "columns" and "index" layouts. Keys that are all numbers stand for rows.
        first = next(iter(value.values()))
        if not _are_numbers(value) or _are_numbers(first):
            yield RecordList(keys, _transposed(value, keyed=True))
        if not _are_numbers(first):
            yield RecordList(keys, [{"key": key, **record} for key, record in value.items()])


def followed(value: Any, path: str) -> Any:
    """What a dotted path leads to, or None. A number picks from a list, counting from 0."""
    if not path:
        return value
    inner = unwrapped(value)
    branches = list(inner.items()) if isinstance(inner, dict) else []
    if isinstance(value, list):
        branches += [(str(place), each) for place, each in enumerate(value)]
    for key, branch in sorted(branches, key=lambda pair: -len(pair[0])):
        if f"{path}.".startswith(f"{key}."):
            return followed(branch, path[len(key) + 1 :])
    return None


def _is_column(value: Any) -> bool:
    """Whether it is a list of plain values, with no records or rows in it."""
    if not isinstance(value, list):
        return False
    return not any(isinstance(unwrapped(each), dict | list) for each in value)


def _is_grid(value: dict[str, Any]) -> bool:
    """Whether it holds two or more objects and nothing else, and the first two have a key in common."""
    inner = list(value.values())
    if len(inner) < 2 or not all(isinstance(each, dict) for each in inner):
        return False
    return not inner[0].keys().isdisjoint(inner[1])


def _are_numbers(keys: Mapping[str, Any]) -> bool:
    return all(key.isdigit() for key in keys)


def _transposed(columns: Mapping[str, Mapping[Any, Any]], *, keyed: bool = False) -> list[dict[str, Any]]:
    records: dict[Any, dict[str, Any]] = {}
    for name, values in columns.items():
        for key, value in values.items():
            records.setdefault(key, {"key": key} if keyed else {})[name] = value
    return list(records.values())


def _split(value: dict[str, Any]) -> list[Any]:
    """The records of pandas' "split" layout, in which the names are beside the rows."""
    names, rows = value.get("columns"), value.get("data")
    if not isinstance(names, list) or not isinstance(rows, list) or len(set(map(str, names))) < len(names):
        return []
    if not all(isinstance(row, list) and len(row) == len(names) for row in rows):
        return []
    return [dict(zip(map(str, names), row, strict=True)) for row in rows]


def _records(items: list[Any]) -> list[Any]:
    """Records stay as they are. Plain values are one column, and lists are rows, with columns from 0."""
    if any(isinstance(unwrapped(item), dict) for item in items):
        return items
    rows = [item if isinstance(item, list) else [item] for item in items]
    if len({len(row) for row in rows}) > 1 or any(isinstance(cell, dict) for cell in rows[0]):
        return []
    names = [str(place) for place in range(len(rows[0]))]
    if isinstance(items[0], list) and _has_header(rows):
        names, *rows = rows
    return [dict(zip(names, row, strict=True)) for row in rows]


def _has_header(rows: list[list[Any]]) -> bool:
    """Whether the first row is of different words, none of which comes again."""
    first = rows[0]
    if len(first) < 2 or not all(isinstance(cell, str) for cell in first) or len(set(first)) < len(first):
        return False
    return not any(cell in first for row in rows[1:] for cell in row)
